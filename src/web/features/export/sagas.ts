import { call, select, type SagaGenerator } from 'typed-redux-saga';
import type { ExportFormat } from '../../../contract/schemas/export';
import { endingWith, onLeading } from '../../core';
import { saveFile } from '../../services/saveFile';
import { selectHashesIn, selectOpenGroup } from '../lookup';
import { selectParsedQuery } from '../search';
import * as api from './api';
import { exportEnded, exportRequested } from './slice';

function* saveSearch(format: ExportFormat): SagaGenerator<void> {
  const query = yield* select(selectParsedQuery);
  if (query.kind !== 'valid') return;
  yield* call(saveFile, yield* api.exportSearch(query.filters, format), `assay-search.${format}`);
}

function* saveLookup(format: ExportFormat): SagaGenerator<void> {
  const group = yield* select(selectOpenGroup);
  const content = yield* api.exportLookup(yield* select(selectHashesIn, group), format);
  yield* call(saveFile, content, `assay-lookup-${group}.${format}`);
}

/** An export goes on when the user leaves the screen. */
export function* exportSaga(): SagaGenerator<void> {
  yield* onLeading(exportRequested, ({ payload: { subject, format } }) =>
    endingWith(exportEnded(), () => (subject === 'search' ? saveSearch(format) : saveLookup(format))),
  );
}
