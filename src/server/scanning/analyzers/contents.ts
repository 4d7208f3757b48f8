import type { Gap } from '../../../contract/schemas/files';
import type { DocumentPart } from './analyzer';
import { DOCUMENT_ANALYZERS, obstacleOf, reasonOf, runAnalyzers } from './analyzers';
import type { Source } from './source';

export interface DocumentContents {
  parts: DocumentPart[];
  gaps: Gap[];
  isEncrypted: boolean;
}

export const ENCRYPTED_REMEDY = 'Have it saved without its password or restrictions, and upload that copy.';
const UNREADABLE_REMEDY = 'Ask the sender for another copy, or examine it in an isolated machine.';

/** What an Office file, RTF, PDF or shortcut holds, decoded for the engines. Null for any other file. */
export async function openDocument(source: Source): Promise<DocumentContents | null> {
  const outcomes = await runAnalyzers(DOCUMENT_ANALYZERS, source);
  if (outcomes.length === 0) return null;
  const contents: DocumentContents = {
    parts: [],
    gaps: [],
    isEncrypted: outcomes.some((one) => one.isEncrypted),
  };
  for (const outcome of outcomes) {
    try {
      for (const part of outcome.parts?.() ?? []) contents.parts.push(part);
    } catch (error) {
      outcome.failure = reasonOf(error);
    }
    const reason = obstacleOf(outcome);
    const remedy = outcome.isEncrypted ? ENCRYPTED_REMEDY : UNREADABLE_REMEDY;
    if (reason) contents.gaps.push({ engine: null, reason, remedy });
  }
  return contents;
}
