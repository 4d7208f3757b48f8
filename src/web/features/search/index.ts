export * from './selectors';
export { searchReducer } from './slice';
