import { type DocumentRecord, NONE, type NodeId, resolveUrl, rootOf, splitOnWhitespace } from '@lb/dom';
import { fireEvent } from '../html/fire-event.js';
import { advanceDatabases } from '../indexeddb/database.js';
import { MAX_FRAME_DEPTH, MAX_FRAMES } from '../limits.js';
import { advanceSoon, newLoad } from '../loading/document-loader.js';
import type { Page } from '../page.js';
import { type Frame, newSettings, type Scope, sandboxAllows, topOf, type WindowRecord } from '../scope.js';
import { tellRegistry } from '../service-workers/registry.js';
import { requestRendering } from '../time/rendering.js';
import { cancelNavigation, navigate } from './navigate.js';

/** How near the viewport a lazy frame is loaded, as in Chromium. */
const LAZY_MARGIN = 2500;

export function opaqueOrigin(page: Page): string {
  return `null ${page.tab.nextId()}`;
}

/** Gives a frame a new, empty document. With `reused`, the document takes over that window. */
export function createWindow(
  page: Page,
  frame: Frame,
  origin: string,
  init: Partial<DocumentRecord>,
  reused?: WindowRecord,
): WindowRecord {
  const scripting = page.tab.options.scripts && sandboxAllows(frame, 'scripts');
  const ofDocument = {
    document: page.dom.createDocument({ ...init, scripting }),
    response: null,
    referrer: '',
    isInitial: false,
    load: newLoad('complete'),
    styles: null,
    layout: null,
    focused: NONE,
    target: NONE,
  };
  const window: WindowRecord = reused
    ? Object.assign(reused, ofDocument)
    : {
        ...newSettings(page.tab.nextId(), sandboxAllows(frame, 'same-origin') ? origin : opaqueOrigin(page)),
        ...ofDocument,
        kind: 'window',
        frame,
        definitions: new Map(),
        foreignSheets: new Set(),
        watchesNavigations: false,
        watchesGeometry: false,
        unseenObserved: 0,
        names: null,
        followsStyles: false,
        styleChanges: null,
        animationNews: null,
      };
  frame.window = window;
  page.scopes.set(window.id, window);
  page.windowsByDocument.set(window.document, window);
  return window;
}

/** https://html.spec.whatwg.org/#creating-a-new-browsing-context */
export function createFrame(
  page: Page,
  parent: Frame | null,
  element: NodeId,
  opener: Frame | null,
  id = page.tab.nextId(),
): Frame {
  const { dom } = page;
  const creator = (parent ?? opener)?.window;
  const entry = {
    url: 'about:blank',
    step: parent?.entry.step ?? 0,
    state: null,
    navigationState: null,
    key: 1,
    id: 1,
    document: 0,
  };
  const name = element ? (dom.attribute(element, 'name') ?? '') : '';
  const partial = { id, parent, element, opener, name, entries: [entry], entry, historyStep: 0, navigation: null };
  const frame = { ...partial, failure: null, sandbox: sandboxOf(page, element, parent ?? opener) } as Frame;
  page.frames.set(frame.id, frame);
  const init = { mode: 'quirks', aboutBaseUrl: creator ? page.baseUrlOf(creator) : null } as const;
  const window = createWindow(page, frame, creator?.origin ?? opaqueOrigin(page), init);
  window.isInitial = true;
  window.policies = [...(creator?.policies ?? [])];
  const html = dom.createElement(window.document, 'html');
  for (const tag of ['head', 'body']) dom.insert(html, dom.createElement(window.document, tag));
  dom.insert(window.document, html);
  return frame;
}

function sandboxOf({ dom }: Page, element: NodeId, creator: Frame | null): readonly string[] | null {
  const attribute = element ? dom.attribute(element, 'sandbox') : null;
  const inherited = creator?.sandbox ?? null;
  if (attribute === null) return inherited;
  return splitOnWhitespace(attribute.toLowerCase()).filter((token) => inherited?.includes(token) ?? true);
}

export function ancestorsOf(frame: Frame): Frame[] {
  return frame.parent ? [frame.parent, ...ancestorsOf(frame.parent)] : [];
}

export function childFrames(page: Page, frame: Frame): Frame[] {
  return page.frames.size === 1 ? [] : [...page.frames.values()].filter((other) => other.parent === frame);
}

export function hasRoomForFrame(page: Page, creator: Frame): boolean {
  const hasRoom = page.frames.size <= MAX_FRAMES && ancestorsOf(creator).length < MAX_FRAME_DEPTH;
  if (!hasRoom) page.tab.warn('FRAME_LIMIT', `frames past ${MAX_FRAMES}, or ${MAX_FRAME_DEPTH} deep, are not loaded`);
  return hasRoom;
}

/** Whether an `<object>` or `<embed>` names a document, as far as its markup tells, rather than media or a plugin's data. */
export function embedsDocument({ dom }: Page, element: NodeId): boolean {
  const url = dom.attribute(element, dom.tag(element) === 'object' ? 'data' : 'src')?.trim();
  const type = dom.attribute(element, 'type');
  if (!url || url.startsWith('javascript:') || dom.tag(dom.parent(element)) === 'object') return false;
  return type
    ? /^text\/|xml/i.test(type)
    : /^data:(text|image\/svg)|^(?!data:)[^?#]*(\.(x?html?|svg|xml|txt|php|aspx?)|(^|\/)[^./?#]*)([?#]|$)/i.test(url);
}

/** Without a driver, a page is read whole, and so has all its frames loaded. */
function isLazy({ dom, tab }: Page, element: NodeId, url: string): boolean {
  const isAsked = dom.attribute(element, 'loading')?.toLowerCase() === 'lazy' && dom.document(element).scripting;
  return isAsked && !!tab.options.isDriven && url.startsWith('http');
}

export function loadLazyFramesInView(page: Page, window: WindowRecord): void {
  for (const frame of childFrames(page, window.frame)) {
    const { lazyUrl: url, element } = frame;
    if (!url) continue;
    const layout = page.layoutOf(window);
    const box = layout.hasGeometry ? layout.boundingRect(element) : null;
    if (box && (box.y > page.viewportOf(window).height + LAZY_MARGIN || box.y + box.height < -LAZY_MARGIN)) continue;
    frame.lazyUrl = undefined;
    navigate(page, frame, { url, source: window });
  }
}

/** https://html.spec.whatwg.org/#process-the-iframe-attributes, making the frame first if the element has none. */
export function processFrameElement(page: Page, window: WindowRecord, element: NodeId): void {
  const { dom } = page;
  let frame = page.frameOf(element);
  const isNew = !frame;
  if (!frame) {
    if (!hasRoomForFrame(page, window.frame)) return;
    frame = createFrame(page, window.frame, element, null);
    page.framesByElement.set(element, frame);
    page.names.framesChanged(window);
    page.tab.tell({ kind: 'frameAttached', frame: frame.id, parent: window.frame.id });
  }
  frame.sandbox = sandboxOf(page, element, window.frame);
  const srcdoc = dom.tag(element) === 'iframe' ? dom.attribute(element, 'srcdoc') : null;
  const src = dom.attribute(element, dom.tag(element) === 'object' ? 'data' : 'src')?.trim();
  const url = srcdoc === null ? (src && resolveUrl(dom, element, src)) || 'about:blank' : 'about:srcdoc';
  const showsIt = (ancestor: Frame) => page.urlOf(ancestor.window).split('#')[0] === url.split('#')[0];
  if (!url.startsWith('about:') && ancestorsOf(frame).filter(showsIt).length > 1) return;
  if (!page.tab.options.external && /^(https?|file):/.test(url)) return;
  frame.lazyUrl = isLazy(page, element, url) ? url : undefined;
  if (frame.lazyUrl) requestRendering(page, window);
  else if (!isNew || url !== 'about:blank') navigate(page, frame, { url, source: window, srcdoc: srcdoc ?? undefined });
  if (isNew && (url === 'about:blank' || url.startsWith('javascript:'))) {
    page.flush();
    page.tab.tell({ kind: 'committed', frame: frame.id, request: page.tab.nextId(), url: 'about:blank' });
    for (const kind of ['contentLoaded', 'loaded'] as const) page.tab.tell({ kind, frame: frame.id });
    fireEvent(page, element, 'load');
  }
}

/** Ends a window's document, with its frames. The window itself ends too, unless the next document takes it over. */
export function unloadWindow(page: Page, window: WindowRecord, keepWindow = false): void {
  if (window.context && !window.isInitial) page.guest.call('lifecycle', window.id, 'unload');
  for (const child of childFrames(page, window.frame)) destroyFrame(page, child);
  page.windowsByDocument.delete(window.document);
  page.dom.document(window.document).scripting = false;
  window.styles?.dispose();
  window.load.parser = null;
  if (!keepWindow) discardScope(page, window);
}

export function discardScope(page: Page, scope: Scope): void {
  const { loop, requests } = page.tab;
  if (!page.scopes.delete(scope.id)) return;
  if (page.registries.get(scope.origin) === scope) page.registries.delete(scope.origin);
  else if (scope.kind === 'window' || !scope.service) tellRegistry(page, scope.origin, ['clientGone']);
  if (scope.kind === 'worker')
    page.tab.tell({ kind: 'workerEnded', frame: page.frameOfScope(scope).id, scope: scope.id });
  requests.abortAll((request) => request.scope === scope.id);
  loop.dropTimers((task) => 'scope' in task && task.scope === scope.id);
  for (const other of page.scopes.values()) {
    if (other.kind !== 'worker' || other.owner !== scope.id) continue;
    const heir = [...(other.sharers ?? [])].find((id) => page.scopes.has(id));
    if (heir) other.owner = heir;
    else discardScope(page, other);
  }
  advanceDatabases(page.tab);
  if (scope.context) page.guest.call('lifecycle', scope.id, 'discard');
}

export function destroyFrame(page: Page, frame: Frame): void {
  if (!page.frames.delete(frame.id)) return;
  cancelNavigation(page, frame);
  page.framesByElement.delete(frame.element);
  unloadWindow(page, frame.window);
  page.tab.tell({ kind: 'frameDetached', frame: frame.id });
  if (frame.parent && page.isActive(frame.parent.window)) {
    page.names.framesChanged(frame.parent.window);
    advanceSoon(page, frame.parent.window);
  }
}

/** Closes a tab or popup. The last one stays as the page's `topFrame`, closed, until the group is. */
export function closeTop(page: Page, frame: Frame): void {
  page.tab.failEvaluations('the page was closed before the script gave its value', frame.id);
  destroyFrame(page, frame);
  for (const other of page.frames.values()) if (other.opener && topOf(other.opener) === frame) other.opener = null;
  page.topFrame = page.tops[0] ?? page.topFrame;
}

/** The frames of a window that `window[0]` and `window.length` count: those outside shadow trees, oldest first. */
export function indexedFrames(page: Page, window: WindowRecord): Frame[] {
  return childFrames(page, window.frame).filter(({ element }) => rootOf(page.dom, element) === window.document);
}
