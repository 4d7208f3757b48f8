import { severityOf } from '../../../../src/server/scanning/yara/severity';

it.each([
  ['Win32_Ransomware_Demo', {}, 'malicious'],
  ['Win32_Info_Stealer', {}, 'malicious'],
  ['INFO_STEALER_Demo', {}, 'malicious'],
  ['MAL_Demo', { score: 75 }, 'malicious'],
  ['MAL_Demo', { score: '50' }, 'suspicious'],
  ['MAL_Demo', { score: 0 }, 'info'],
  ['SUSP_Demo', { score: 75 }, 'suspicious'],
  ['SIGNATURE_BASE_SUSP_Demo', {}, 'suspicious'],
  ['PUA_Demo', {}, 'suspicious'],
  ['INFO_Demo', {}, 'info'],
  ['SUSP_Demo', { severity: 'High' }, 'malicious'],
  ['Demo', { severity: 'medium' }, 'suspicious'],
  ['Demo', { severity: 'informational' }, 'info'],
  ['Demo', { severity: 100 }, 'malicious'],
  ['Demo', { severity: 9 }, 'malicious'],
  ['Demo', { severity: 1 }, 'suspicious'],
  ['Demo', { severity: 'whatever' }, 'malicious'],
])('%s with %j is %s', (rule, meta, severity) => {
  expect(severityOf({ rule, meta })).toBe(severity);
});
