import { isDiskFull } from '../../platform/errors';
import { reasonOf } from '../analyzers/analyzers';
import { openDocument } from '../analyzers/contents';
import { Source } from '../analyzers/source';
import type { Sample } from '../types';
import { openArchive } from './archive';
import { openBuried } from './buried';
import { openEncoded } from './encoded';
import { limitGap, LimitReached, type Allowance } from './limits';
import { openMail } from './mail';
import { Output, type Unpacked } from './output';
import { recognise } from './recognise';

export interface UnpackRequest {
  /** Made only when something comes out. */
  folder: string;
  passwords: string[];
  allowance: Allowance;
  /** Nothing may come out, and contents are a gap. */
  isTooDeep: boolean;
}

const UNPACK_IT = 'Open it in an isolated machine, and upload the files that it holds.';

async function openContainers(
  source: Source,
  name: string,
  passwords: string[],
  output: Output,
): Promise<void> {
  const containers = await recognise(source);
  if (containers.length === 0) openBuried(source, output);
  for (const container of containers) {
    if ('format' in container) await openArchive({ source, ...container }, name, passwords, output);
    else output.addGap(`This is ${container.unopened}, which Assay does not open.`, UNPACK_IT);
  }
}

async function decodeDocument(source: Source, output: Output): Promise<void> {
  const document = await openDocument(source);
  if (!document) return;
  output.result.gaps.push(...document.gaps);
  output.result.isEncrypted ||= document.isEncrypted;
  for (const { path, bytes, isAttachment } of document.parts)
    output.add(isAttachment ? 'member' : 'decoded', path, [bytes]);
}

/** Takes out what a file holds, one level deep. What it could not take out is a gap. */
export const unpack = ({ path, name }: Sample, request: UnpackRequest): Promise<Unpacked> =>
  Source.withFile(path, async (source) => {
    const output = new Output(request.folder, request.allowance, request.isTooDeep);
    const openers = [
      () => decodeDocument(source, output),
      // A mail's base64 is its attachments.
      async () => (await openMail(source, output)) || openEncoded(source, output),
      () => openContainers(source, name, request.passwords, output),
    ];
    for (const open of openers) {
      await open().catch((error: unknown) => {
        if (error instanceof LimitReached) output.result.gaps.push(limitGap(error.limit));
        else if (isDiskFull(error))
          output.addGap(
            "The server's disk filled up while it was unpacked.",
            'Make room, then rescan the file.',
          );
        else output.addGap(`Its contents could not be read through. ${reasonOf(error)}`, UNPACK_IT);
      });
    }
    return output.result;
  });
