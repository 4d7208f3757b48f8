import { AuditEntry, AuditQuery } from '../../../contract/schemas/admin';
import { Page } from '../../../contract/schemas/common';
import type { Api } from '../../platform/http/api';
import type { AuditService } from './service';

export function auditRoutes(api: Api, { audit }: { audit: AuditService }): void {
  api.get('/dashboard/admin/audit/', {
    schema: {
      summary: 'Read the audit record, newest first',
      'x-access': 'admin',
      querystring: AuditQuery,
      response: { 200: Page(AuditEntry) },
    },
    handler: ({ query }) => audit.list(query),
  });
}
