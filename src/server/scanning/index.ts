export { yaraEngine } from './engines/yara';
export { createScanner, type Scanner, type ScannerOptions } from './scanner';
export type * from './types';
export { decideVerdict, threatName } from './verdict';
export { cachePack, readRuleFolder } from './yara/packFiles';
