import { readFacts } from '../../../src/server/scanning/analyzers/facts';
import { withSaved } from './withSaved';

export const factsOf = (bytes) => withSaved(bytes, (path) => readFacts({ path }));
