export { FileScreen } from './components/FileScreen';
export { FileTable } from './components/table/FileTable';
export { useSelection } from './components/table/selection';
export { SelectionActions } from './components/table/SelectionActions';
export * from './selectors';
export { fileReducer } from './slice';
export type { FileDetails, ScanResult } from './types';
export { fileSaga } from './sagas';
