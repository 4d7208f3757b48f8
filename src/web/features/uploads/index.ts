export { PreviousUploads } from './components/PreviousUploads';
export { UploadPanel } from './components/UploadPanel';
export * from './selectors';
export { uploadsReducer } from './slice';
export { uploadsSaga } from './sagas';
