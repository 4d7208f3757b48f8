import { HashParams, JobCreated, JobParams } from '../../../contract/schemas/common';
import { Detections, RescanJob, RescanRequest } from '../../../contract/schemas/scans';
import type { Api } from '../../platform/http/api';
import type { FileService } from '../files/service';
import type { ScanService } from './service';

export function scanRoutes(api: Api, { scans, files }: { scans: ScanService; files: FileService }): void {
  api.get('/dashboard/detections/:hash/', {
    schema: {
      summary: 'What each engine found in a file',
      'x-access': 'viewer',
      params: HashParams,
      response: { 200: Detections },
    },
    handler: async ({ actor, params }) => ({
      scan_results: await scans.resultsOf(await files.get(actor, params.hash)),
    }),
  });

  api.post('/dashboard/rescans/', {
    schema: {
      summary: 'Scan a file again',
      'x-access': 'analyst',
      body: RescanRequest,
      response: { 200: JobCreated },
    },
    handler: async ({ actor, body }) => ({ job_uuid: await scans.rescan(actor, body.hash, body.password) }),
  });

  api.get('/dashboard/rescans/:job/', {
    schema: {
      summary: 'The state of your rescan',
      'x-access': 'viewer',
      params: JobParams,
      response: { 200: RescanJob },
    },
    handler: ({ actor, params }) => scans.job(actor, params.job),
  });
}
