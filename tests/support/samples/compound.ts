import CFB from 'cfb';

/** A compound file with these streams, written by another implementation than the one under test. */
export function compoundFile(streams: Record<string, Buffer | string>) {
  const file = CFB.utils.cfb_new();
  for (const [path, bytes] of Object.entries(streams)) CFB.utils.cfb_add(file, path, Buffer.from(bytes));
  return Buffer.from(CFB.write(file, { type: 'buffer' }));
}
