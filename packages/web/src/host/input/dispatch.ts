import type { FileContent, Input } from '../../bridge/input.js';
import { holdFile, LEAST_HELD_BYTES } from '../file/held-files.js';
import type { Page } from '../page.js';
import type { Frame } from '../scope.js';

/** Gives input to a tab or popup. The guest fires the events and keeps what the pointer and keys hold. */
export function dispatchInput(page: Page, top: Frame, input: Input): void {
  if ('element' in input && !(page.dom.isElement(input.element) && page.windowOf(input.element))) return;
  const forGuest = (bytes: Uint8Array): FileContent =>
    bytes.length < LEAST_HELD_BYTES ? Buffer.from(bytes).toString('latin1') : [holdFile(page, bytes), 0, bytes.length];
  const sent: Input<FileContent> =
    'files' in input
      ? { ...input, files: input.files.map((file) => ({ ...file, bytes: forGuest(file.bytes) })) }
      : input;
  page.timeline.inputAt = page.tab.loop.now;
  page.guest.call('input', top.window.id, JSON.stringify(sent));
}
