import type { Migration } from 'kysely';
import * as jobs from './001-jobs';
import * as accounts from './002-accounts';
import * as files from './003-files';
import * as subscriptions from './004-subscriptions-and-downloads';
import * as engines from './005-engines';
import * as indicators from './006-indicators';
import * as search from './007-search';
import * as huntsAndNotes from './008-hunts-and-notes';

/** In order. A released migration is never edited: a change is a new one at the end. */
export const MIGRATIONS: Record<string, Migration> = {
  '001-jobs': jobs,
  '002-accounts': accounts,
  '003-files': files,
  '004-subscriptions-and-downloads': subscriptions,
  '005-engines': engines,
  '006-indicators': indicators,
  '007-search': search,
  '008-hunts-and-notes': huntsAndNotes,
};
