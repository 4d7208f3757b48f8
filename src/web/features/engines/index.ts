export { StarterPackBanner } from './components/StarterPackBanner';
export { VerdictHistory } from './components/VerdictHistory';
export * from './selectors';
export { enginesReducer } from './slice';
export { enginesSaga } from './sagas';
