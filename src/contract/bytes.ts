import { KIB } from './limits';

const UNITS = ['KiB', 'MiB', 'GiB', 'TiB'];

/** A size as people read it: `68 bytes`, `1.5 MiB`, `1 GiB`. */
export function formatBytes(bytes: number): string {
  if (bytes < KIB) return bytes === 1 ? '1 byte' : `${bytes} bytes`;
  const power = Math.min(Math.floor(Math.log2(bytes) / Math.log2(KIB)), UNITS.length);
  return `${Number((bytes / KIB ** power).toFixed(2))} ${UNITS[power - 1]}`;
}
