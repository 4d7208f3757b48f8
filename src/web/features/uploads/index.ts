export * from './selectors';
export { uploadsReducer } from './slice';
