import { fileTypeFromBuffer, fileTypeFromFile } from 'file-type';
import { WASMagic, WASMagicFlags } from 'wasmagic';
import { KIB, MIB } from '../../../../contract/limits';
import type { FileFacts } from '../../types';
import { attempt } from '../attempt';
import { ElfFile, isElf } from '../formats/elf/file';
import { isMime } from '../formats/mail/mime';
import type { Source } from '../source';
import { labelByDescription, labelBySignature, type TypeLabel } from './typeLabels';

export type TypeFacts = Pick<FileFacts, 'fileType' | 'magicType' | 'mimeType' | 'typeGuesses'>;

const HEAD_BYTES = MIB;
// libmagic tries its slow patterns on text, and the first lines tell all that they can.
const TEXT_HEAD_BYTES = 2 * KIB;
const UNKNOWN: TypeLabel = { label: 'Data', mime: 'application/octet-stream' };

// An instance holds 26 MB, so there is one, for descriptions; MIME types come from the labels.
let libmagic: Promise<WASMagic> | undefined;

function headForLibmagic(head: Buffer): Buffer {
  const lastLineEnd = head.lastIndexOf('\n', TEXT_HEAD_BYTES);
  const isLongText = head.length > TEXT_HEAD_BYTES && !head.includes(0);
  return isLongText ? head.subarray(0, lastLineEnd > 0 ? lastLineEnd + 1 : TEXT_HEAD_BYTES) : head;
}

async function describe(source: Source, head: Buffer): Promise<string> {
  libmagic ??= WASMagic.create({ flags: WASMagicFlags.NONE });
  const magic = await libmagic;
  let description: string;
  try {
    description = magic.detect(headForLibmagic(head));
  } catch (error) {
    // A trap leaves the instance's memory in an unknown state.
    libmagic = undefined;
    throw error;
  }
  const isProgram =
    isElf(source) && (await attempt(() => new ElfFile(source).isPositionIndependentProgram()));
  return isProgram ? description.replace('shared object', 'pie executable') : description;
}

export async function readFileType(source: Source, path: string): Promise<TypeFacts> {
  const head = source.read(0, HEAD_BYTES);
  const description = await attempt(() => describe(source, head));
  const signature = await attempt(() =>
    head.length === source.size ? fileTypeFromBuffer(head) : fileTypeFromFile(path),
  );
  const described = description ? labelByDescription(description) : null;
  const signed = signature ? labelBySignature(signature) : null;
  // Many formats are text to libmagic, which says less than a signature does.
  const ranked = described?.label === 'Text' ? [signed, described] : [described, signed];
  // libmagic knows a mail only by a few first headers, and takes the others for their HTML or for text.
  const mail =
    isMime(source) && described?.mime.startsWith('text/') ? labelByDescription('RFC 822 mail') : null;
  const guesses = [mail, ...ranked].filter((guess) => guess !== null);
  const best = guesses[0] ?? (description ? unlabelled(description) : null);
  return {
    fileType: best?.label ?? null,
    magicType: description || null,
    mimeType: best?.mime ?? null,
    typeGuesses: [...new Set(guesses.map(({ label, mime }) => `${label} (${mime})`))],
  };
}

const unlabelled = (description: string): TypeLabel =>
  description === 'data'
    ? UNKNOWN
    : { ...UNKNOWN, label: description.replace(/\s*[,(:].*/s, '').slice(0, 40) };
