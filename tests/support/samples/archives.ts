import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';

/** Deflated; with a password AES-256, unless `zipCrypto` is set. An entry may be `[content, options]`. */
export async function zipOf(entries, options = {}) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, entry] of Object.entries(entries)) {
    const [content, own] = [entry].flat();
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))), own);
  }
  return Buffer.from(await zip.close());
}
