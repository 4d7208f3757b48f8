export { IgnoredTerms } from './components/IgnoredTerms';
export { ListedHashes } from './components/ListedHashes';
export { SearchBox } from './components/SearchBox';
export { SearchResults } from './components/SearchResults';
export * from './selectors';
export { longListEntered, searchReducer } from './slice';
export { searchSaga } from './sagas';
