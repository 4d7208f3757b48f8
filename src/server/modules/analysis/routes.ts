import { Analysis } from '../../../contract/schemas/analysis';
import { HashParams } from '../../../contract/schemas/common';
import type { Api } from '../../platform/http/api';
import type { AnalysisService } from './service';

export function analysisRoutes(api: Api, { analysis }: { analysis: AnalysisService }): void {
  api.get('/dashboard/files/:hash/analysis/', {
    schema: {
      summary: "A file's structure, entropy, strings and indicators",
      'x-access': 'viewer',
      params: HashParams,
      response: { 200: Analysis },
    },
    handler: ({ actor, params }) => analysis.analyze(actor, params.hash),
  });
}
