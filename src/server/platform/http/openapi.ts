import swagger from '@fastify/swagger';
import { VERSION } from '../installation';
import { API_PREFIX, type Api } from './api';

/** Describes the routes that are added after this call, from their schemas. */
export async function describeRoutes(api: Api, publicUrl: string): Promise<void> {
  await api.register(swagger, {
    stripBasePath: false,
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Assay',
        version: VERSION,
        description: '`x-access` is the least role that may call a route.',
      },
      servers: [{ url: publicUrl }],
      components: {
        securitySchemes: {
          token: {
            type: 'apiKey',
            in: 'header',
            name: 'Authorization',
            description: '`Token`, a space, and an API key',
          },
        },
      },
    },
    transform: ({ url, schema, route }) => ({
      url,
      schema: {
        ...schema,
        ...route.config?.documentedAs,
        security: schema['x-access'] === 'public' ? [] : [{ token: [] }],
      },
    }),
  });
  api.get(`${API_PREFIX}/openapi.json`, { schema: { summary: 'This document', 'x-access': 'public' } }, () =>
    api.swagger(),
  );
}
