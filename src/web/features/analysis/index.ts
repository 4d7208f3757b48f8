export { AnalysisTab } from './components/AnalysisTab';
export { PasswordPrompt } from './components/contents/PasswordPrompt';
export { WorstMember } from './components/contents/WorstMember';
export { analysisSaga } from './sagas';
export { analysisReducer } from './slice';
