import { createHash, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { cachePack, createScanner, yaraEngine, type ScannerOptions } from '../../src/server/scanning';

export const digest = (algorithm: string, content: Buffer | string) =>
  createHash(algorithm).update(content).digest('hex');

/** Never ends on a file that starts with `H`. */
export const HANGING_RULE = `rule hang {
  condition: uint8(0) == 0x48 and for all i in (0..9999999999999): (uint8(i % filesize) != 300)
}`;

/** A scanner and a folder for its samples and packs, both gone after the file's tests. */
export function useScanner(options?: ScannerOptions) {
  const folder = mkdtempSync(path.join(tmpdir(), 'assay-scanning-'));
  const scanner = createScanner(options);
  afterAll(async () => {
    await scanner.close();
    rmSync(folder, { recursive: true, force: true });
  });

  function sample(content: Buffer | string, name = 'sample') {
    const file = path.join(folder, randomUUID());
    writeFileSync(file, content);
    const [md5, sha1, sha256] = ['md5', 'sha1', 'sha256'].map((algorithm) => digest(algorithm, content));
    return { path: file, name, size: Buffer.byteLength(content), md5, sha1, sha256 };
  }

  async function pack(rules: string | Record<string, string>, { name = 'pack', portable = false } = {}) {
    const texts = typeof rules === 'string' ? { 'rules.yar': rules } : rules;
    const files = Object.entries(texts).map(([file, text]) => ({ path: file, text }));
    const ref = { name, path: await cachePack(folder, files), portable };
    return { ref, engine: yaraEngine({ name, signatureCount: null, defTime: null }, ref) };
  }

  return { scanner, folder, sample, pack };
}
