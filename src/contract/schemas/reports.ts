import { Type, type Static } from '@sinclair/typebox';

export const ReportRequest = Type.Object({
  email: Type.Optional(Type.String()),
  subject: Type.String({ maxLength: 300 }),
  message: Type.String(),
});
export type ReportRequest = Static<typeof ReportRequest>;
