import { SECOND } from '../platform/time';
import { say } from './output';

/** Shows how far long work has come: on one line in a terminal, and now and then in a log. Quick work shows nothing. */
export class Progress {
  private shownAt = Date.now();
  private isOnScreen = false;

  show(text: string): void {
    const { isTTY } = process.stderr;
    if (Date.now() - this.shownAt < (isTTY ? SECOND / 5 : 5 * SECOND)) return;
    this.shownAt = Date.now();
    if (!isTTY) return say(text);
    this.clear();
    process.stderr.write(text);
    this.isOnScreen = true;
  }

  /** Call it before saying anything else. */
  clear(): void {
    if (this.isOnScreen) process.stderr.write('\r\x1b[K');
    this.isOnScreen = false;
  }
}
