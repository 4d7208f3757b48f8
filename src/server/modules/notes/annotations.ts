import type { Note } from '../../../contract/schemas/notes';
import type { Actor } from '../../platform/actor';
import type { Annotation } from '../../platform/database/tables/notes';
import { now } from '../../platform/time';
import { EVERYONE, type VisibleFile } from '../files/visibility';

export type Authored<Row> = Row & { author_name: string | null; author_email: string };

/** What is said of a private file stays with its author for good: its date would give the upload away. */
export const annotationBy = (actor: Actor, file: VisibleFile): Annotation => ({
  file_id: file.id,
  account_id: actor.id,
  audience: file.is_private ? actor.id : EVERYONE.id,
  created_at: now(),
});

export const isPrivate = ({ audience }: Pick<Annotation, 'audience'>): boolean => audience !== EVERYONE.id;

export const authorshipOf = (
  actor: Actor,
  row: Authored<Annotation>,
): Pick<Note, 'author' | 'created' | 'is_own' | 'is_private'> => ({
  author: row.author_name ?? row.author_email,
  created: row.created_at,
  is_own: row.account_id === actor.id,
  is_private: isPrivate(row),
});
