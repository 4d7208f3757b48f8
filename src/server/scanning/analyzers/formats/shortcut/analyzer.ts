// Windows shortcuts (MS-SHLLINK).
import { MIB } from '../../../../../contract/limits';
import { decodedPart, toFields, type Analyzer } from '../../analyzer';
import { decodeCodePage } from '../codePage';
import { Cursor, wideText } from '../cursor';
import { pathOfItems } from './itemList';

const SIGNATURE = 'L\0\0\0\x01\x14\x02\0\0\0\0\0\xc0\0\0\0\0\0\0F';
const HEADER_BYTES = 76;
const FLAG = { items: 1, location: 2, firstString: 4, isWide: 0x80 };
const STRINGS = ['description', 'relativePath', 'workingFolder', 'arguments', 'icon'] as const;
const MAX_PATH = 260;
const BLOCK = { environment: 0xa0000001, tracker: 0xa0000003 };
const WINDOWS: Record<number, string> = { 3: 'Maximised', 7: 'Minimised' };

const textAt = (bytes: Buffer, offset: number): string =>
  decodeCodePage(new Cursor(bytes, offset).terminated());

function pathOfLocation(location: Buffer): string {
  const isLocal = location.readUInt32LE(8) & 1;
  const share = location.subarray(location.readUInt32LE(20));
  const base = isLocal
    ? textAt(location, location.readUInt32LE(16))
    : `${textAt(share, share.readUInt32LE(8))}\\`;
  return base + textAt(location, location.readUInt32LE(24));
}

function readStrings(cursor: Cursor, flags: number): Partial<Record<(typeof STRINGS)[number], string>> {
  const present = STRINGS.filter((_, index) => flags & (FLAG.firstString << index));
  return Object.fromEntries(
    present.map((name) => {
      // Windows stops reading the first three at a path's length, whatever they state, and droppers hide behind that.
      const length = Math.min(cursor.integer(2), STRINGS.indexOf(name) < 3 ? MAX_PATH : Infinity);
      return [
        name,
        flags & FLAG.isWide ? wideText(cursor.take(2 * length)) : decodeCodePage(cursor.take(length)),
      ];
    }),
  );
}

/** The blocks that end the file, by signature, each without its size and signature. */
function readBlocks(bytes: Buffer): Map<number, Buffer> {
  const blocks = new Map<number, Buffer>();
  for (let at = 0; at + 8 <= bytes.length && bytes.readUInt32LE(at) >= 8;) {
    blocks.set(bytes.readUInt32LE(at + 4), bytes.subarray(at + 8, (at += bytes.readUInt32LE(at))));
  }
  return blocks;
}

export const shortcutAnalyzer: Analyzer = {
  noun: 'shortcut',
  read(source) {
    if (!source.startsWith(SIGNATURE)) return null;
    const bytes = source.read(0, MIB);
    const flags = bytes.readUInt32LE(20);
    const cursor = new Cursor(bytes, HEADER_BYTES);
    const listed = flags & FLAG.items ? pathOfItems(cursor.take(cursor.integer(2))) : '';
    const located =
      flags & FLAG.location ? pathOfLocation(cursor.take(bytes.readUInt32LE(cursor.position))) : '';
    const strings = readStrings(cursor, flags);
    const blocks = readBlocks(cursor.take(MIB));
    const environment = blocks.get(BLOCK.environment);
    const tracker = blocks.get(BLOCK.tracker);
    const expanded = environment && (wideText(environment.subarray(MAX_PATH)) || textAt(environment, 0));
    // A shortcut names its target in up to four places, and a hostile one may make them differ.
    const [target = '', ...others] = new Set(
      [listed, expanded, located, strings.relativePath].filter(Boolean),
    );
    const given = strings.arguments ?? '';
    const commandLine = `${target} ${given.replace(/\s{2,}/g, ' ').trim()}`.trim();
    const header = toFields({
      Target: target,
      'Also named': others.join(', '),
      'Blank padding': Math.max(0, ...Array.from(given.matchAll(/\s{32,}/g), ([run]) => run.length)) || null,
      'Working folder': strings.workingFolder,
      Description: strings.description,
      Icon: strings.icon,
      Window: WINDOWS[bytes.readUInt32LE(60)] ?? 'Normal',
      'Made on': tracker && textAt(tracker.subarray(0, 24), 8),
    });
    const lines = [...header, { name: 'Arguments', value: given }].map(
      ({ name, value }) => `${name}: ${value.replace(/\s+/g, ' ')}`,
    );
    return {
      view: { shortcut: { command_line: commandLine, header } },
      texts: lines,
      parts: () => decodedPart('shortcut', lines),
    };
  },
};
