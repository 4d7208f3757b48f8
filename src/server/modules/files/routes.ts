import { HashParams } from '../../../contract/schemas/common';
import { FileDetails } from '../../../contract/schemas/files';
import type { Api } from '../../platform/http/api';
import type { HistoryService } from '../history/service';
import type { FileService } from './service';

export function fileRoutes(
  api: Api,
  { files, history }: { files: FileService; history: HistoryService },
): void {
  const schema = { 'x-access': 'viewer', params: HashParams, response: { 200: FileDetails } } as const;

  api.get('/files/details/:hash/', {
    schema: { ...schema, summary: "A file's details and verdict" },
    handler: async ({ actor, params }) => files.details(actor, await files.get(actor, params.hash)),
  });

  api.get('/dashboard/files/details/:hash/', {
    schema: { ...schema, summary: "A file's details and verdict; also adds it to your recent searches" },
    handler: async ({ actor, params }) => {
      const file = await files.get(actor, params.hash);
      await history.remember(actor, [file]);
      return files.details(actor, file);
    },
  });
}
