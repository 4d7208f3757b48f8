import type { FastifyReply } from 'fastify';
import { ExportQuery, SearchExportQuery, type ExportFormat } from '../../../contract/schemas/export';
import { LookupRequest } from '../../../contract/schemas/lookup';
import type { Api } from '../../platform/http/api';
import { acceptTextFiles } from '../lookup/textBody';
import { filesCsv, lookupCsv } from './csv';
import type { ExportService } from './service';

const MEDIA_TYPES: Record<ExportFormat, string> = { csv: 'text/csv', json: 'application/json' };

const attachment = (reply: FastifyReply, name: string, format: ExportFormat): FastifyReply =>
  reply
    .type(`${MEDIA_TYPES[format]}; charset=utf-8`)
    .header('content-disposition', `attachment; filename="assay-${name}.${format}"`);

export function exportRoutes(api: Api, { exporter }: { exporter: ExportService }): void {
  acceptTextFiles(api);

  api.get('/dashboard/search/export/', {
    schema: {
      summary: 'All the matches of a search as CSV or JSON, with the engines that scanned each',
      'x-access': 'viewer',
      querystring: SearchExportQuery,
    },
    handler: async ({ actor, query: { format, ...filters } }, reply) => {
      const results = await exporter.ofSearch(actor, filters);
      return attachment(reply, 'search', format).send(format === 'csv' ? filesCsv(results) : { results });
    },
  });

  api.post('/dashboard/lookup/export/', {
    schema: {
      summary: 'A lookup as CSV or JSON, with the engines that scanned each file',
      'x-access': 'viewer',
      querystring: ExportQuery,
      body: LookupRequest,
    },
    handler: async ({ actor, query: { format }, body }, reply) => {
      const results = await exporter.ofLookup(actor, body.text);
      return attachment(reply, 'lookup', format).send(format === 'csv' ? lookupCsv(results) : { results });
    },
  });
}
