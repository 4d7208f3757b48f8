export { StarterPackBanner } from './components/StarterPackBanner';
export * from './selectors';
export { enginesReducer } from './slice';
export { enginesSaga } from './sagas';
