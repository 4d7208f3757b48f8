// Reading and comparing digests, for callers that have no need of a scanner.
export { SSDEEP_WINDOW } from './analyzers/identity/ssdeep';
export { parseSsdeep, ssdeepScore } from './analyzers/identity/ssdeepScore';
export { parseTlsh, tlshDistance, tlshLength } from './analyzers/identity/tlshDistance';
