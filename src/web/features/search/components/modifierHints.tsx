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
];

export const MODIFIER_OPTIONS: Option<ModifierHint>[] = HINTS.map((hint) => ({
  value: hint,
  label: (
    <span className={styles.hint}>
      <code>{hint.name}:</code> <span>{hint.meaning}</span>{' '}
      <code>
        {hint.name}:{hint.example}
      </code>
    </span>
  ),
}));
