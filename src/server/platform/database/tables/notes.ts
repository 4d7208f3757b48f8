import type { VerdictRequest } from '../../../../contract/schemas/notes';

/** What an analyst says of a file. */
export interface Annotation {
  file_id: number;
  account_id: number;
  /** As in `listings`: everyone (0), or the author alone if the file was private to them then. */
  audience: number;
  created_at: string;
}

export interface NoteTables {
  notes: Annotation & { id: string; text: string; edited_at: string | null };
  analyst_tags: Annotation & { tag: string };
  analyst_verdicts: Annotation & VerdictRequest;
}
