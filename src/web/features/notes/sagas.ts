import { all, call, put, select, type SagaGenerator } from 'typed-redux-saga';
import { PAGE_SIZE } from '../../../contract/limits';
import type { RootState } from '../../app/rootState';
import {
  endingWith,
  fieldErrorsOf,
  follow,
  isAbout,
  keepFresh,
  load,
  loadPage,
  onEvery,
  publish,
  selectPageAt,
  showError,
  type Saga,
} from '../../core';
import { PATHS } from '../../lib/paths';
import { selectFile } from '../file';
import * as api from './api';
import { selectDialog, selectIsPending } from './selectors';
import {
  changeRefused,
  changeRequested,
  changeSaved,
  changeStarted,
  fileLeft,
  notesFailed,
  notesLoaded,
  requestKey,
  tagsFailed,
  tagsLoaded,
  verdictsFailed,
  verdictsLoaded,
} from './slice';

const selectSha1 = (state: RootState): string | null => selectFile(state)?.sha1 ?? null;

/** On the file's other tabs it is 0: they show only the count, and the page in the address is not ours. */
const selectNotesPage = (state: RootState): number => selectPageAt(`${PATHS.file}/notes`)(state) ?? 0;

function* showAnnotations(sha1: string): SagaGenerator<void> {
  const fresh = (loadNow: Saga): SagaGenerator<void> =>
    keepFresh(loadNow, { about: (change) => isAbout(change, sha1) });

  function* showNotes(page: number): SagaGenerator<void> {
    yield* fresh(() =>
      page > 0
        ? loadPage((query) => api.fetchNotes(sha1, query), notesLoaded, notesFailed)
        : load(() => api.fetchNotes(sha1, { limit: PAGE_SIZE, offset: 0 }), notesLoaded, notesFailed),
    );
  }

  yield* endingWith(fileLeft(), function* () {
    yield* all([
      call(fresh, () => load(() => api.fetchVerdicts(sha1), verdictsLoaded, verdictsFailed)),
      call(fresh, () => load(() => api.fetchTags(sha1), tagsLoaded, tagsFailed)),
      call(follow<number>, selectNotesPage, showNotes),
    ]);
  });
}

/** Leaving the page does not abort it: the analyst has said it, and expects it to be there. */
function* save({ payload: request }: ReturnType<typeof changeRequested>): SagaGenerator<void> {
  if (yield* select(selectIsPending, requestKey(request))) return;
  yield* put(changeStarted(request));
  try {
    yield* api.send(request);
  } catch (error) {
    const hasForm = (yield* select(selectDialog))?.waitsFor === requestKey(request);
    const fieldErrors = hasForm ? fieldErrorsOf(error, ['text', 'reason']) : undefined;
    yield* put(changeRefused({ ...request, fieldErrors }));
    if (!fieldErrors) yield* showError(error);
    return;
  }
  yield* put(changeSaved(request));
  yield* publish({ type: 'fileChanged', sha1: request.sha1, cause: 'server' });
}

export function* notesSaga(): SagaGenerator<void> {
  yield* follow(selectSha1, showAnnotations);
  yield* onEvery(changeRequested, save);
}
