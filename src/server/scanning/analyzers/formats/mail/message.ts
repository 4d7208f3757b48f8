import type { Source } from '../../source';
import { Budget } from '../budget';
import { isCompound, readCompound } from '../compound';
import type { Mail } from './mail';
import { isMime, readMime } from './mime';
import { isOutlookMessage, readOutlook } from './outlook';

function isMail(source: Source): boolean {
  if (!isCompound(source)) return isMime(source);
  try {
    return isOutlookMessage(readCompound(source));
  } catch {
    // The Office analyzer reports a compound file that is too damaged to tell.
    return false;
  }
}

/** An .eml or .msg file; null for any other. Throws rather than leave a part out. */
export async function readMail(source: Source): Promise<Mail | null> {
  if (!isMail(source)) return null;
  if (isCompound(source)) return readOutlook(readCompound(source));
  new Budget().spend(source.size);
  return readMime(source.read(0, source.size));
}
