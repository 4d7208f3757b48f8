import type { SagaGenerator } from 'typed-redux-saga';
import type { LookupResults } from '../../../contract/schemas/lookup';
import { post, readFileRow } from '../../core';
import type { LookupRow } from './types';

/** Only the hashes are sent. The report around them may be confidential, and larger than a request may be. */
export const lookupBody = (hashes: string[]): { text: string } => ({ text: hashes.join('\n') });

export function* lookUp(hashes: string[]): SagaGenerator<LookupRow[]> {
  const { results } = yield* post<LookupResults>('/dashboard/lookup/', lookupBody(hashes));
  // A missing answer must not pass for 'nothing is known'.
  if (results?.length !== hashes.length) throw new Error('The server did not answer for every hash.');
  return results.map(({ hash, file, lists }) => ({
    hash: hash ?? '',
    file: file ? readFileRow(file) : null,
    lists: (lists ?? []) as LookupRow['lists'],
  }));
}

export function* subscribeToAll(hashes: string[]): SagaGenerator<void> {
  yield* post('/dashboard/lookup/subscribe/', lookupBody(hashes));
}
