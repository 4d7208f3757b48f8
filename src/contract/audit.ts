export const AUDIT_ACTIONS = [
  'signed_in',
  'sign_in_refused',
  'signed_out',
  'key_renewed',
  'uploaded',
  'downloaded',
  'upload_changed',
  'upload_deleted',
  'file_deleted',
  'bytes_deleted',
  'account_added',
  'account_changed',
  'link_issued',
  'key_printed',
  'engine_changed',
  'report_changed',
] as const;
export type AuditAction = (typeof AUDIT_ACTIONS)[number];
