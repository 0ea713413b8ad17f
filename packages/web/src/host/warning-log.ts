import type { Warning } from './embedder.js';
import { MAX_WARNINGS } from './limits.js';

const MAX_LENGTH = 500;
/** These tell of something that the user would otherwise miss, and not of the document that was on show. */
const OUTLASTING = new Set(['DIALOG', 'DOWNLOAD', 'POPUP']);

/** `serial` goes up whenever the warning is given again. */
export interface NumberedWarning extends Warning {
  readonly serial: number;
}

/** What has gone wrong in a tab. Each code has its own limit, so that a flood of one cannot crowd out another. */
export class WarningLog {
  /** Of the latest warning. */
  serial = 0;
  private readonly byCode = new Map<string, Map<string, number>>();

  get all(): NumberedWarning[] {
    return [...this.byCode].flatMap(([code, messages]) =>
      Array.from(messages, ([message, serial]) => ({ code, message, serial })),
    );
  }

  add(code: string, text: string): void {
    const message = text.slice(0, MAX_LENGTH);
    const messages = this.byCode.get(code) ?? new Map<string, number>();
    this.byCode.set(code, messages.set(message, ++this.serial));
    // The first often names the cause, and the latest what the last action did.
    if (messages.size > MAX_WARNINGS + 1) messages.delete([...messages.keys()][MAX_WARNINGS / 2]);
  }

  /** Takes back those of one code. */
  retract(code: string): void {
    if (this.byCode.delete(code)) this.serial++;
  }

  clear(): void {
    this.byCode.clear();
  }

  /** Forgets what was about a top document that has gone. */
  leaveDocument(): void {
    for (const code of this.byCode.keys()) if (!OUTLASTING.has(code)) this.byCode.delete(code);
  }
}
