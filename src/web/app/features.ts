import type { UnknownAction } from 'redux';
import type { Feature } from '../../contract/config';
import type { Saga } from '../core';
import { accountReducer, ownAccountSaga } from '../features/account';
import { adminReducer, adminSaga } from '../features/admin';
import { analysisReducer, analysisSaga } from '../features/analysis';
import { accountSaga, authReducer } from '../features/auth';
import { downloadsReducer, downloadsSaga } from '../features/downloads';
import { enginesReducer, enginesSaga } from '../features/engines';
import { eventsSaga } from '../features/events';
import { exportReducer, exportSaga } from '../features/export';
import { fileReducer, fileSaga } from '../features/file';
import { huntsReducer, huntsSaga } from '../features/hunts';
import { lookupReducer, lookupSaga } from '../features/lookup';
import { notesReducer, notesSaga } from '../features/notes';
import { precheckReducer, precheckSaga } from '../features/precheck';
import { searchReducer, searchSaga } from '../features/search';
import { similarReducer, similarSaga } from '../features/similar';
import { subscriptionsReducer, subscriptionsSaga } from '../features/subscriptions';
import { uploadsReducer, uploadsSaga } from '../features/uploads';

export interface FeatureEntry {
  /** Its state is at the entry's key, and is reset at sign-out. A feature may have none. */
  reducer?: (state: never, action: UnknownAction) => unknown;
  /** Runs from sign-in to sign-out. */
  saga: Saga;
  /** The saga runs only where config.json lists this among its `features`. */
  needs?: Feature;
}

export const features = {
  auth: { reducer: authReducer, saga: accountSaga },
  downloads: { reducer: downloadsReducer, saga: downloadsSaga },
  subscriptions: { reducer: subscriptionsReducer, saga: subscriptionsSaga },
  file: { reducer: fileReducer, saga: fileSaga },
  search: { reducer: searchReducer, saga: searchSaga },
  uploads: { reducer: uploadsReducer, saga: uploadsSaga },
  engines: { reducer: enginesReducer, saga: enginesSaga, needs: 'engines' },
  events: { saga: eventsSaga, needs: 'events' },
  hunts: { reducer: huntsReducer, saga: huntsSaga, needs: 'hunts' },
  notes: { reducer: notesReducer, saga: notesSaga, needs: 'notes' },
  account: { reducer: accountReducer, saga: ownAccountSaga, needs: 'account' },
  admin: { reducer: adminReducer, saga: adminSaga, needs: 'admin' },
  analysis: { reducer: analysisReducer, saga: analysisSaga, needs: 'analysis' },
  lookup: { reducer: lookupReducer, saga: lookupSaga, needs: 'lookup' },
  precheck: { reducer: precheckReducer, saga: precheckSaga, needs: 'lookup' },
  similar: { reducer: similarReducer, saga: similarSaga, needs: 'similar' },
  export: { reducer: exportReducer, saga: exportSaga, needs: 'export' },
} satisfies Record<string, FeatureEntry>;
