export { PrecheckNotice } from './components/PrecheckNotice';
export { precheckSaga } from './sagas';
export { precheckReducer } from './slice';
