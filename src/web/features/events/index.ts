export { newsArrived } from './actions';
export { eventsSaga } from './sagas';
