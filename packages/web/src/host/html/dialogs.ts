import { oneOf, op, string, window } from '../bridge/op.js';
import type { Page } from '../page.js';
import type { Dialog } from '../page-event.js';

/** Gives the user's answer, or null for a dialog that was dismissed. */
export function showDialog({ tab }: Page, dialog: Dialog): string | null {
  if (tab.embedder.dialog) {
    const started = performance.now();
    const answer = tab.embedder.dialog(dialog);
    tab.deadline += performance.now() - started;
    return answer;
  }
  tab.warn(
    'DIALOG',
    `the page opened a dialog, which was dismissed: ${dialog.type}(${JSON.stringify(dialog.message)})`,
  );
  return null;
}

export const dialogOps = {
  dialog: op(
    [window, oneOf('alert', 'confirm', 'prompt'), string, string],
    (page, owner, type, message, defaultText) =>
      owner ? showDialog(page, { frame: owner.frame.id, type, message, defaultText }) : null,
  ),
};
