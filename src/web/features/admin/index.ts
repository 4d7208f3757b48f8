export { AccountsTab } from './components/AccountsTab';
export { AuditTab } from './components/AuditTab';
export { DeleteFile } from './components/DeleteFile';
export { EnginesTab } from './components/EnginesTab';
export { QueueTab } from './components/QueueTab';
export { ReportsTab } from './components/ReportsTab';
export { adminSaga } from './sagas';
export { adminReducer } from './slice';
