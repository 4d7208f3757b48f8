export { PreviousUploads } from './components/PreviousUploads';
export { UploadPanel } from './components/UploadPanel';
export { registeredFile } from './fileRegistry';
export * from './selectors';
export { uploadChanged, uploadDeleted, uploadsReducer } from './slice';
export type { Upload } from './types';
export { uploadsSaga } from './sagas';
