import type { NodeId } from '@lb/dom';
import type { Page } from '../page.js';

/** Without a realm only a handler attribute can be listening, and only that is worth starting one for. */
function mayBeHeard(page: Page, target: NodeId, type: string): boolean {
  const { dom } = page;
  if (page.windowOf(target)?.context) return true;
  return dom.isElement(target) && dom.document(target).scripting && dom.hasAttribute(target, `on${type}`);
}

export function fireEvent(page: Page, target: NodeId, type: string): void {
  if (mayBeHeard(page, target, type)) page.guest.call('fireEvent', target, type, false);
}

export function queueEvent(page: Page, target: NodeId, type: string): void {
  const window = page.windowOf(target);
  if (window && mayBeHeard(page, target, type)) page.tab.loop.queue({ kind: 'event', scope: window.id, target, type });
}
