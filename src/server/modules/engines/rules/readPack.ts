import { readFile, stat } from 'node:fs/promises';
import { decodeText } from '../../../../contract/text';
import type { Platform } from '../../../platform/platform';
import { MAX_PACK_BYTES, readRuleFolder, readRuleZip } from '../../../scanning/yara/packFiles';
import type { RuleFile } from '../../../scanning/yara/statements';
import { readSource } from '../readSource';

/** The rule files of a file, a folder, a zip, or the URL of a file or zip. */
export const readPack = (platform: Platform, source: string): Promise<RuleFile[]> =>
  readSource(platform, { source, maxBytes: MAX_PACK_BYTES }, async (path, name) => {
    if ((await stat(path)).isDirectory()) return readRuleFolder(path);
    const bytes = await readFile(path);
    const magic = bytes.toString('latin1', 0, 4);
    if (magic === 'PK\x03\x04') return readRuleZip(bytes);
    if (magic === 'YARA') throw new Error('these are compiled rules, and Assay needs their source');
    return [{ path: name, text: decodeText(bytes) }];
  });
