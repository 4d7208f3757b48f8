import type { Field } from '../../../../../contract/schemas/analysis';

export interface Mail {
  /** In the message's order, decoded. */
  headers: Field[];
  subject: string;
  text: string;
  html: string;
  /** Outlook's own form of the body. */
  rtf?: Buffer;
  attachments: { name: string; bytes: Buffer }[];
}
