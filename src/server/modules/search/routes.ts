import { SEARCH_COUNT_CAP } from '../../../contract/limits';
import { SearchQuery, SearchResults } from '../../../contract/schemas/search';
import type { Api } from '../../platform/http/api';
import type { SearchService } from './service';

export function searchRoutes(api: Api, { search }: { search: SearchService }): void {
  api.get('/dashboard/search/', {
    schema: {
      summary: `Find files, newest first; the count stops at ${SEARCH_COUNT_CAP}`,
      'x-access': 'viewer',
      querystring: SearchQuery,
      response: { 200: SearchResults },
    },
    handler: ({ actor, query }) => search.search(actor, query),
  });
}
