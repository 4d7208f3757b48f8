import { Page, PageQuery } from '../../../contract/schemas/common';
import { HistoryItem } from '../../../contract/schemas/search';
import type { Api } from '../../platform/http/api';
import type { HistoryService } from './service';

export function historyRoutes(api: Api, { history }: { history: HistoryService }): void {
  api.get('/dashboard/search/history/', {
    schema: {
      summary: 'The files that you found by hash or opened, newest first',
      'x-access': 'viewer',
      querystring: PageQuery,
      response: { 200: Page(HistoryItem) },
    },
    handler: ({ actor, query }) => history.list(actor, query),
  });
}
