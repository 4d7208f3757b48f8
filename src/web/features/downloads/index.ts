export { ArchiveModal } from './components/ArchiveModal';
export * from './selectors';
export { downloadRequested, downloadsReducer } from './slice';
export { downloadsSaga } from './sagas';
