export { ForAnalysts } from './components/ForAnalysts';
export { HuntList } from './components/HuntList';
export { HuntScreen } from './components/HuntScreen';
export { huntsSaga } from './sagas';
export { huntsReducer } from './slice';
