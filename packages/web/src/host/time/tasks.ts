import { allowsInline } from '../html/csp.js';
import { fireEvent } from '../html/fire-event.js';
import { advance } from '../loading/document-loader.js';
import { traverse } from '../navigation/history.js';
import { navigate } from '../navigation/navigate.js';
import { deliver } from '../network/deliver.js';
import type { Page } from '../page.js';
import type { Scope, WindowRecord } from '../scope.js';
import type { Tab } from '../tab.js';
import { act } from './actions.js';
import { render, renderIfChanged } from './rendering.js';
import type { Task } from './task.js';

/** Does work, and then what its changes to the page have made due. */
export function asTask<T>(tab: Tab, work: () => T): T {
  const { page, loop } = tab;
  const { version } = page.timeline;
  loop.realStart = tab.readsRealTime ? performance.now() - loop.now : null;
  const result = work();
  tab.page.flush();
  page.timeline.endTask();
  if (tab.page === page && page.timeline.version !== version) {
    loop.changedAt = loop.now;
    if (loop.chain.isRepeating) loop.animatedAt = loop.now;
    renderIfChanged(page);
  }
  loop.realStart = null;
  return result;
}

export function runTask(tab: Tab, task: Task): void {
  const { page } = tab;
  asTask(tab, () => {
    if (task.kind === 'action') {
      const frame = page.frames.get(task.frame);
      if (frame) act(page, frame, task.action);
    } else if (task.kind === 'network') deliver(tab, task.event);
    else {
      const scope = page.scopes.get(task.scope);
      if (scope) runInScope(page, scope, task);
    }
  });
}

function runInScope(page: Page, scope: Scope, task: Extract<Task, { scope: number }>): void {
  switch (task.kind) {
    case 'callback':
      page.guest.call('runCallback', task.callback, ...(task.args ?? []));
      break;
    case 'event':
      fireEvent(page, task.target, task.type);
      break;
    case 'emulation':
      page.guest.call('emulationChanged', scope.id);
      break;
    case 'storage':
      page.guest.call('storageChanged', scope.id, task.init);
      break;
    case 'registry':
      page.guest.call('registryNews', scope.id, task.news);
      break;
    case 'advance':
      advance(page, scope);
      break;
    case 'traverse':
      traverse(page, page.frameOfScope(scope), task.delta);
      break;
    default:
      if (scope.kind === 'window') runInWindow(page, scope, task);
  }
}

function runInWindow(page: Page, window: WindowRecord, task: Task): void {
  if (task.kind === 'render') render(page, window);
  else if (task.kind === 'refresh') navigate(page, window.frame, { url: task.url, source: window, history: 'reload' });
  else if (task.kind === 'javascript-url') {
    // `document.open()` has called this navigation off.
    if (task.isFirst && !window.isInitial) return;
    const source = percentDecode(task.url.slice('javascript:'.length));
    if (!page.dom.document(window.document).scripting || !allowsInline(page, window, source, null)) return;
    const markup = page.guest.call('runUrlScript', window.id, source, page.urlOf(window));
    // Its value becomes the document, unless the script has started a navigation of its own.
    if (typeof markup !== 'string' || !page.isActive(window) || window.frame.navigation) return;
    navigate(page, window.frame, { url: page.urlOf(window), source: window, history: 'reload', srcdoc: markup });
  }
}

function percentDecode(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}
