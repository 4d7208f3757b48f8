export { ExportButtons } from './components/ExportButtons';
export { OutsideLinks, OutsideLinksCard } from './components/OutsideLinks';
export { exportSaga } from './sagas';
export { selectOutsideLinks } from './selectors';
export { exportReducer } from './slice';
