import { HashParams } from '../../../contract/schemas/common';
import { FileDetails } from '../../../contract/schemas/files';
import type { Api } from '../../platform/http/api';
import type { EngineService } from '../engines/service';
import type { HistoryService } from '../history/service';
import type { FileService } from './service';
import type { Viewer, VisibleFile } from './visibility';

export function fileRoutes(
  api: Api,
  { files, history, engines }: { files: FileService; history: HistoryService; engines: EngineService },
): void {
  const schema = { 'x-access': 'viewer', params: HashParams, response: { 200: FileDetails } } as const;

  async function fileOf(viewer: Viewer, hash: string): Promise<VisibleFile> {
    const file = await files.find(viewer, hash);
    if (!file) throw await engines.hashes.unknownFile(hash);
    return file;
  }

  api.get('/files/details/:hash/', {
    schema: { ...schema, summary: "A file's details and verdict" },
    handler: async ({ actor, params }) => files.details(actor, await fileOf(actor, params.hash)),
  });

  api.get('/dashboard/files/details/:hash/', {
    schema: { ...schema, summary: "A file's details and verdict; also adds it to your recent searches" },
    handler: async ({ actor, params }) => {
      const file = await fileOf(actor, params.hash);
      await history.remember(actor, [file]);
      return files.details(actor, file);
    },
  });
}
