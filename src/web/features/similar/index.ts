export { SimilarFiles } from './components/SimilarFiles';
export { similarSaga } from './sagas';
export { similarReducer } from './slice';
