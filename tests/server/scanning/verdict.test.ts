import fc from 'fast-check';
import { decideVerdict, threatName } from '../../../src/server/scanning';

const finding = (severity, tags = []) => ({ name: `a ${severity} rule`, severity, tags });
const detected = (...findings) => ({ name: 'a', state: 'detected', findings });
const NOTHING = { name: 'b', state: 'undetected', findings: [] };
const DOWN = { name: 'ClamAV', state: 'failed', reason: 'It is down.', remedy: 'Start it.' };
const UNOPENED = { engine: null, reason: 'Not opened.', remedy: 'Open it.' };

it('counts only the engines that finished, and names the one that did not', () => {
  const results = [detected(finding('suspicious', ['z']), finding('malicious', ['a', 'z'])), NOTHING, DOWN];
  expect(decideVerdict({ results, gaps: [] })).toEqual({
    status: 'malicious',
    enginesDetected: 1,
    enginesFinished: 2,
    tags: ['a', 'z'],
    gaps: [{ engine: 'ClamAV', reason: 'It is down.', remedy: 'Start it.' }],
    worstMember: null,
  });
  expect(results.map(threatName)).toEqual(['a malicious rule', '', '']);
});

it('is suspicious when only heuristics matched', () => {
  expect(decideVerdict({ results: [detected(finding('suspicious'))], gaps: [] }).status).toBe('suspicious');
});

it('is not clean with no engine at all', () => {
  expect(decideVerdict({ results: [], gaps: [] })).toMatchObject({
    status: 'none',
    gaps: [{ reason: 'No engine is enabled.' }],
  });
});

it('is clean exactly when every engine saw everything and found nothing', () => {
  const results = fc.array(fc.constantFrom(NOTHING, NOTHING, DOWN, detected(finding('malicious'))), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(results, fc.subarray([UNOPENED]), (results, gaps) => {
      const isClean = gaps.length === 0 && results.every((result) => result === NOTHING);
      expect(decideVerdict({ results, gaps }).status === 'clean').toBe(isClean);
    }),
    { seed: 1 },
  );
});
