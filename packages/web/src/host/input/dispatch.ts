import type { Input } from '../../bridge/input.js';
import type { Page } from '../page.js';
import type { Frame } from '../scope.js';

/** Gives input to a tab or popup. The guest fires the events and keeps what the pointer and keys hold. */
export function dispatchInput(page: Page, top: Frame, input: Input): void {
  if ('element' in input && !(page.dom.isElement(input.element) && page.windowOf(input.element))) return;
  const sent: Input<string> =
    input.kind === 'files'
      ? { ...input, files: input.files.map((file) => ({ ...file, bytes: Buffer.from(file.bytes).toString('latin1') })) }
      : input;
  page.timeline.inputAt = page.tab.loop.now;
  page.guest.call('input', top.window.id, JSON.stringify(sent));
}
