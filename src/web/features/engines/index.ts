export * from './selectors';
export { enginesReducer } from './slice';
