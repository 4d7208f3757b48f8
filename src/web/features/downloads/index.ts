export * from './selectors';
export { downloadRequested, downloadsReducer } from './slice';
