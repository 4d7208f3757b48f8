import { HashParams, Page, PageQuery } from '../../../contract/schemas/common';
import { SimilarRow } from '../../../contract/schemas/similar';
import type { Api } from '../../platform/http/api';
import type { SimilarService } from './service';

export function similarRoutes(api: Api, { similar }: { similar: SimilarService }): void {
  api.get('/dashboard/files/:hash/similar/', {
    schema: {
      summary: 'Files with a near TLSH, a near ssdeep or the same imphash, nearest first',
      'x-access': 'viewer',
      params: HashParams,
      querystring: PageQuery,
      response: { 200: Page(SimilarRow) },
    },
    handler: ({ actor, params, query }) => similar.list(actor, params.hash, query),
  });
}
