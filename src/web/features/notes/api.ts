import type { SagaGenerator } from 'typed-redux-saga';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type * as Wire from '../../../contract/schemas/notes';
import { del, get, patch, post, readListing } from '../../core';
import type { Listing } from '../../lib/loadable';
import type { AnalystTag, AnalystVerdict, ChangeRequest, FileNote } from './types';

const pathOf = (sha1: string, part: string): string => `/dashboard/files/${sha1}/${part}/`;

export function* fetchNotes(sha1: string, page: PageQuery): SagaGenerator<Listing<FileNote>> {
  return readListing(yield* get<Page<Wire.Note>>(pathOf(sha1, 'notes'), page), (note) => note as FileNote);
}

export function* fetchTags(sha1: string): SagaGenerator<AnalystTag[]> {
  return ((yield* get<Wire.AnalystTags>(pathOf(sha1, 'tags'))).results ?? []) as AnalystTag[];
}

export function* fetchVerdicts(sha1: string): SagaGenerator<AnalystVerdict[]> {
  return ((yield* get<Wire.AnalystVerdicts>(pathOf(sha1, 'verdicts'))).results ?? []) as AnalystVerdict[];
}

export function send({ sha1, change }: ChangeRequest): SagaGenerator<unknown> {
  switch (change.kind) {
    case 'addNote':
      return post(pathOf(sha1, 'notes'), { text: change.text });
    case 'editNote':
      return patch(pathOf(sha1, `notes/${change.id}`), { text: change.text });
    case 'deleteNote':
      return del(pathOf(sha1, `notes/${change.id}`));
    case 'addTags':
      // At commas and spaces, as search splits them.
      return post(pathOf(sha1, 'tags'), { tags: change.text.split(/[\s,]+/).filter(Boolean) });
    case 'removeTag':
      return del(pathOf(sha1, 'tags'), { tags: [change.tag] });
    case 'giveVerdict':
      return post(pathOf(sha1, 'verdicts'), { verdict: change.verdict, reason: change.reason });
    case 'withdrawVerdict':
      return del(pathOf(sha1, 'verdicts'));
  }
}
