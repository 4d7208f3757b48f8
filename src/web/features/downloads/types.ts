export interface Archive {
  hashes: string[];
  /** The saved archive's name, without `.zip`. For a single file, its name. */
  name?: string;
}

export interface Protection {
  password: string;
  /** Stronger than the default, but Windows Explorer cannot open it. */
  usesAes?: boolean;
}

export type DownloadFlow =
  | { step: 'closed' }
  | { step: 'askingPassword'; archive: Archive }
  | { step: 'preparing'; archive: Archive }
  | { step: 'ready'; archive: Archive }
  | { step: 'downloading'; archive: Archive; percent: number };
