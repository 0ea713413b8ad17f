import { elementById, findElement, NONE, type NodeId, State } from '@lb/dom';
import { scrollTo, scrollWithinFrame } from '../cssom/geometry-ops.js';
import type { Page } from '../page.js';
import type { Frame, WindowRecord } from '../scope.js';
import { addEntry } from './history.js';
import { navigationCommitted } from './navigation-api.js';

/** https://html.spec.whatwg.org/#navigate-fragid */
export function navigateToFragment(
  page: Page,
  frame: Frame,
  url: string,
  push: boolean,
  navigationState: string | null,
): void {
  if (url === page.urlOf(frame.window)) {
    scrollToFragment(page, frame.window);
    page.tab.tell({ kind: 'movedWithinDocument', frame: frame.id, url, by: 'fragment' });
    navigationCommitted(page, frame.window);
  } else {
    addEntry(page, frame, { url, state: null, navigationState, document: frame.entry.document }, push);
    moveWithinDocument(page, frame.window, url);
  }
}

export function moveWithinDocument(page: Page, window: WindowRecord, url: string): void {
  const oldUrl = page.urlOf(window);
  page.dom.document(window.document).url = url;
  scrollToFragment(page, window);
  page.tab.tell({ kind: 'movedWithinDocument', frame: window.frame.id, url, by: 'fragment' });
  navigationCommitted(page, window);
  if (window.context) page.guest.call('historyMoved', window.id, oldUrl, url);
}

/** https://html.spec.whatwg.org/#the-indicated-part-of-the-document */
function indicatedElement({ dom }: Page, document: NodeId, fragment: string): NodeId {
  const find = (name: string) =>
    elementById(dom, document, name) ||
    findElement(dom, document, (element) => dom.tag(element) === 'a' && dom.attribute(element, 'name') === name);
  const decoded = new URLSearchParams(`a=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get('a') as string;
  return fragment === '' ? NONE : find(fragment) || find(decoded);
}

/** https://html.spec.whatwg.org/#scroll-to-the-fragment-identifier */
export function scrollToFragment(page: Page, window: WindowRecord): void {
  const { dom } = page;
  const fragment = /#(.*)/s.exec(page.urlOf(window))?.[1];
  if (window.target) dom.setState(window.target, State.Target, false);
  window.target = indicatedElement(page, window.document, fragment ?? '');
  if (window.target) dom.setState(window.target, State.Target, true);
  if (fragment === undefined || !page.layoutOf(window).hasGeometry) return;
  if (window.target) scrollWithinFrame(page, window.target, 'start', 'nearest');
  else if (/^(top)?$/i.test(fragment)) scrollTo(page, window.document, 0, 0);
}
