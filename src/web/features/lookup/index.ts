export { lookUp, lookupBody } from './api';
export { LookupScreen } from './components/LookupScreen';
export { lookupSaga } from './sagas';
export { selectHashesIn, selectOpenGroup } from './selectors';
export { lookupReducer } from './slice';
export type { LookupRow } from './types';
