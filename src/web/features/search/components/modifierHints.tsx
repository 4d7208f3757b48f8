import { createSelector } from 'reselect';
import { selectConfig } from '../../../core';
import { findModifier } from '../../../lib/query/modifiers';
import type { Option } from '../../../ui';
import styles from './SearchBox.module.scss';

export interface ModifierHint {
  name: string;
  meaning: string;
  example: string;
  /** Its value comes from the date picker. */
  isDate?: boolean;
}

const HINTS: ModifierHint[] = [
  { name: 'detections', meaning: 'Engines that detected it: exactly, + at least, - at most', example: '+5' },
  { name: 'family', meaning: 'Malware family', example: 'emotet' },
  { name: 'hash', meaning: 'Any of these MD5, SHA1 or SHA256 hashes', example: '44d88612fea8…' },
  { name: 'tag', meaning: 'All of these tags', example: 'pdf,macro' },
  { name: 'identity', meaning: "Part of a threat's name", example: 'eicar' },
  {
    name: 'date_after',
    meaning: 'First seen on or after a day, in UTC',
    example: '2025-01-31',
    isDate: true,
  },
  {
    name: 'date_before',
    meaning: 'First seen on or before a day, in UTC',
    example: '2025-12-31',
    isDate: true,
  },
  { name: 'name', meaning: "Part of a file's name", example: 'invoice' },
  { name: 'type', meaning: 'A word of the file type, or a MIME type', example: 'pdf' },
  { name: 'size', meaning: 'Size: exactly, + at least, - at most', example: '+2mb' },
  { name: 'status', meaning: 'Any of malicious, suspicious, clean and none', example: 'suspicious' },
  { name: 'domain', meaning: 'A domain in the file, with its subdomains', example: 'example.org' },
  { name: 'url', meaning: 'Part of a URL in the file', example: '/gate.php' },
  { name: 'ip', meaning: 'An IP address in the file', example: '203.0.113.9' },
  { name: 'imphash', meaning: 'Programs with the same imports', example: 'f34d5f2d4577…' },
  { name: 'tlsh', meaning: 'This TLSH digest, or one near it', example: 'T141A022003B…' },
  { name: 'ssdeep', meaning: 'This ssdeep digest, or one near it', example: '3:a+JraNvs…' },
];

const toOption = (hint: ModifierHint): Option<ModifierHint> => ({
  value: hint,
  label: (
    <span className={styles.hint}>
      <code>{hint.name}:</code> <span>{hint.meaning}</span>{' '}
      <code>
        {hint.name}:{hint.example}
      </code>
    </span>
  ),
});

export const selectModifierOptions = createSelector([selectConfig], ({ features }) =>
  HINTS.filter(({ name }) => findModifier(name, features)).map(toOption),
);
