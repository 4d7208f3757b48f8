export { RenewKey } from './components/RenewKey';
export { SingleSignOn } from './components/SingleSignOn';
export { DeleteUploadDialog, UploadActions } from './components/UploadActions';
export { ownAccountSaga } from './sagas';
export { accountReducer } from './slice';
