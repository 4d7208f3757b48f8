import { HashParams, JobCreated, JobParams, Page, PageQuery } from '../../../contract/schemas/common';
import { Detections, PastVerdict, RescanJob, RescanRequest } from '../../../contract/schemas/scans';
import type { Api } from '../../platform/http/api';
import type { FileService } from '../files/service';
import type { ScanService } from './service';

interface Needs {
  scans: ScanService;
  files: FileService;
}

export function scanRoutes(api: Api, { scans, files }: Needs): void {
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

export function verdictHistoryRoutes(api: Api, { scans, files }: Needs): void {
  api.get('/dashboard/files/:hash/history/', {
    schema: {
      summary: "Each change of the engines' verdict on a file, newest first",
      'x-access': 'viewer',
      params: HashParams,
      querystring: PageQuery,
      response: { 200: Page(PastVerdict) },
    },
    handler: async ({ actor, params, query }) => scans.historyOf(await files.get(actor, params.hash), query),
  });
}
