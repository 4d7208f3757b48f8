import { readFileSync } from 'node:fs';

export const mebibytesIn = (file: string, field: string): number =>
  Number(new RegExp(`^${field}:\\s+(\\d+) kB`, 'm').exec(readFileSync(file, 'utf8'))?.[1]) / 1024;

/** Of a process and all that it started. */
export function proportionalMemory(pid: number): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  return children.reduce(
    (sum, child) => sum + proportionalMemory(Number(child)),
    mebibytesIn(`/proc/${pid}/smaps_rollup`, 'Pss'),
  );
}
