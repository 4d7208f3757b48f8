import { useState } from 'react';
import { MAX_ARCHIVE_FILES } from '../../../../../contract/limits';

export interface Selection {
  hashes: string[];
  remaining: number;
  toggle: (hash: string) => void;
  clear: () => void;
}

/** The files picked for one archive. They stay picked from page to page, until `resetKey` changes. */
export function useSelection(resetKey: string): Selection {
  const [held, setHeld] = useState({ resetKey, hashes: [] as string[] });
  const pick = (hashes: string[]): void => setHeld({ resetKey, hashes });
  if (held.resetKey !== resetKey) pick([]);

  const { hashes } = held;
  return {
    hashes,
    remaining: MAX_ARCHIVE_FILES - hashes.length,
    toggle: (hash) =>
      pick(
        hashes.includes(hash)
          ? hashes.filter((other) => other !== hash)
          : [...hashes, hash].slice(0, MAX_ARCHIVE_FILES),
      ),
    clear: () => pick([]),
  };
}
