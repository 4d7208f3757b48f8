export * from './selectors';
export { fileReducer } from './slice';
export type { FileDetails, ScanResult } from './types';
