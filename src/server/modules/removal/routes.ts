import { Done, HashParams, JobParams } from '../../../contract/schemas/common';
import { Upload, UploadChanges } from '../../../contract/schemas/uploads';
import type { Api } from '../../platform/http/api';
import type { UploadService } from '../uploads/service';
import type { RemovalService } from './service';

interface Needs {
  removal: RemovalService;
  uploads: UploadService;
}

export function uploadRemovalRoutes(api: Api, { removal, uploads }: Needs): void {
  api.patch('/dashboard/uploads/:job/', {
    schema: {
      summary: 'Withhold your upload from download, or share it again',
      'x-access': 'analyst',
      params: JobParams,
      body: UploadChanges,
      response: { 200: Upload },
    },
    handler: async ({ actor, params, body }) => {
      await removal.setWithheld(actor, params.job, body.is_withheld);
      return uploads.get(actor, params.job);
    },
  });

  api.delete('/dashboard/uploads/:job/', {
    schema: {
      summary: 'Delete your upload, and each file of it that no other upload holds',
      'x-access': 'analyst',
      params: JobParams,
      response: { 200: Done },
    },
    handler: async ({ actor, params }) => {
      await removal.deleteUpload(actor, params.job);
      return { detail: 'The upload was deleted.' };
    },
  });
}

export function fileRemovalRoutes(api: Api, { removal }: Needs): void {
  const schema = { 'x-access': 'admin', params: HashParams, response: { 200: Done } } as const;

  api.delete('/dashboard/admin/files/:hash/', {
    schema: { ...schema, summary: 'Delete a file for everyone, with what only it held' },
    handler: async ({ actor, params }) => {
      await removal.deleteFile(actor, params.hash);
      return { detail: 'The file was deleted.' };
    },
  });

  api.delete('/dashboard/admin/files/:hash/bytes/', {
    schema: { ...schema, summary: "Delete a file's bytes and keep its record" },
    handler: async ({ actor, params }) => {
      await removal.deleteBytes(actor, params.hash);
      return { detail: 'The bytes were deleted.' };
    },
  });
}
