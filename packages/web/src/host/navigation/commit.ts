import { headerValue, type ResponseHead } from '@lb/net';
import type { NetworkEvent } from '../embedder.js';
import { allowsEmbedding, parsePolicies } from '../html/csp.js';
import { advance, advanceSoon, receiveDocument, startLoading } from '../loading/document-loader.js';
import { declareRefresh } from '../loading/refresh.js';
import { contentTypeOf } from '../network/request-init.js';
import type { InFlight, Purpose } from '../network/requests.js';
import { Page } from '../page.js';
import { ERROR_PAGE, type Frame, sandboxAllows, type WindowRecord } from '../scope.js';
import { followRedirect } from '../service-workers/interception.js';
import { runsServiceWorkerOf, setController, takeController } from '../service-workers/registry.js';
import { isAttachment, startDownload } from './download.js';
import { createWindow, discardScope, opaqueOrigin, unloadWindow } from './frames.js';
import { commitEntry } from './history.js';
import { cancelNavigation, type Navigation } from './navigate.js';
import { receivePdf, showsAsPdf, startPdf } from './pdf.js';

const SHOWN_IMAGE = /^image\/(a?png|jpeg|gif|webp|avif|bmp|x-icon|vnd\.microsoft\.icon)$/;

/** https://html.spec.whatwg.org/#loading-a-document; null for a type that lb cannot show. */
function kindOf(essence: string): 'html' | 'xml' | 'text' | null {
  if (essence === 'text/html' || essence === '') return 'html';
  if (/^(text|application)\/xml$|\+xml$/.test(essence)) return 'xml';
  return /^text\/|[/+]json$|^application\/(x-)?(java|ecma)script$/.test(essence) ? 'text' : null;
}

export function originOfUrl(page: Page, url: string): string {
  const origin = URL.parse(url)?.origin ?? 'null';
  return origin === 'null' ? opaqueOrigin(page) : origin;
}

export function receiveNavigation(
  page: Page,
  request: InFlight,
  purpose: Extract<Purpose, { kind: 'navigation' }>,
  event: NetworkEvent,
): void {
  const { frame: frameId, navigation, sent, redirect } = purpose;
  const frame = page.frames.get(frameId);
  if (!frame) return;
  if (purpose.pdf) return void showPdf(page, frame, request, purpose, event);
  if (event.kind === 'error') fail(page, frame, navigation, event.code, event.message);
  if (event.kind === 'end' && sent && redirect) followRedirect(page, event.request, request, sent, redirect);
  if (event.kind !== 'head') return;
  const { head } = event;
  // The network leaves a redirect into a service worker's scope to the tab, whose request must end before it starts again.
  purpose.redirect = head.hop && head;
  if (head.hop) return;
  const { essence, charset } = contentTypeOf(head);
  const kind = kindOf(essence) ?? (page.tab.options.isDriven && SHOWN_IMAGE.test(essence) ? 'image' : null);
  // A browser shows these in a frame, whose element then fires `load`.
  const isFramedMedia = frame.parent !== null && /^(image|audio|video)\//.test(essence);
  const isFile = (!kind && !isFramedMedia) || isAttachment(head) || navigation.download !== undefined;
  if (head.status === 204 || head.status === 205) {
    cancelNavigation(page, frame);
    if (frame.parent) advanceSoon(page, frame.parent.window);
  } else if (showsAsPdf(page, frame, navigation, head)) startPdf(page, frame, event.request, purpose, head);
  else if (isFile && mayDownload(page, navigation)) {
    startDownload(page, frame, event.request, head, navigation.download);
    if (frame.parent) advanceSoon(page, frame.parent.window);
  } else if (!kind) fail(page, frame, navigation, 'UNSUPPORTED_TYPE', `cannot read content of type ${essence}`, head);
  else if (!allowsEmbedding(page, frame, head)) fail(page, frame, navigation, 'CSP', 'it may not be framed');
  else {
    // Out of the old window's reach, or its end would take the request along.
    request.scope = 0;
    const [next, window] = commit(page, frame, navigation, head, kind === 'xml');
    Object.assign(request, { scope: window.id, purpose: { kind: 'document' } });
    joinServiceWorker(next, window, purpose.clientId);
    startLoading(next, window, kind, charset);
    next.tab.tell({ kind: 'committed', frame: frame.id, request: event.request, url: next.urlOf(window) });
    const refresh = headerValue(head.headers, 'refresh');
    if (refresh) declareRefresh(next, window, refresh);
  }
}

function showPdf(
  page: Page,
  frame: Frame,
  request: InFlight,
  purpose: Extract<Purpose, { kind: 'navigation' }>,
  event: NetworkEvent,
): void {
  const { navigation, pdf } = purpose;
  const outcome = receivePdf(page, request, purpose, event);
  if (outcome && 'code' in outcome) fail(page, frame, navigation, outcome.code, outcome.message);
  if (!outcome || 'code' in outcome || !pdf) return;
  // The file's own policies are not for this markup, which has no script and fetches nothing.
  const head: ResponseHead = { ...pdf.head, headers: [['content-type', 'application/pdf']] };
  const [next, window] = commit(page, frame, navigation, head, false);
  startLoading(next, window, 'html', 'utf-8');
  next.tab.tell({ kind: 'committed', frame: frame.id, request: event.request, url: next.urlOf(window) });
  for (const { code, message } of outcome.warnings) next.tab.warn(code, message);
  receiveDocument(next, window, { kind: 'data', request: event.request, bytes: Buffer.from(outcome.markup) });
  receiveDocument(next, window, event);
}

/** A navigation has a client's id only if it was put to a service worker. */
function joinServiceWorker(page: Page, window: WindowRecord, clientId: string | undefined): void {
  if (window.controller) setController(page, window, '');
  if (!clientId) return;
  window.clientId = clientId;
  takeController(page, window);
}

function mayDownload({ tab: { options } }: Page, navigation: Navigation): boolean {
  return options.downloads === 'all' || (options.downloads === 'page' && navigation.source !== null);
}

/**
 * A tab keeps its page and says why. A frame gets an empty document, and its element still fires `load`. Drivers expect
 * Chrome's error page in either.
 */
function fail(page: Page, frame: Frame, navigation: Navigation, code: string, message: string, head?: ResponseHead) {
  const { tab } = page;
  const request = frame.navigation?.request ?? 0;
  cancelNavigation(page, frame, { code, message });
  if (navigation.source === null) frame.failure = { code, message };
  else tab.warn('NAVIGATION_FAILED', `${navigation.url} did not load: ${message}`);
  const isAborted = /^(ABORTED|BAD_URL)$/.test(code) || message === 'net::ERR_ABORTED';
  const showsError = tab.options.isDriven && !head && !isAborted;
  if (!frame.parent && !showsError) return;
  const nothing = { url: navigation.url, status: 0, statusText: '', headers: [], redirected: false };
  const [next, window] = commit(page, frame, navigation, head ?? { ...nothing, type: 'opaque' }, false);
  if (showsError) next.dom.document(window.document).url = ERROR_PAGE;
  startLoading(next, window, showsError ? 'text' : 'html', 'utf-8');
  tab.tell({
    kind: 'committed',
    frame: frame.id,
    request: showsError ? request : tab.nextId(),
    url: next.urlOf(window),
  });
  if (showsError)
    receiveDocument(next, window, {
      kind: 'data',
      request: 0,
      bytes: Buffer.from(`${navigation.url} did not load: ${message}`),
    });
  receiveDocument(next, window, { kind: 'end', request: 0 });
  advance(next, window);
}

/** Ends what belonged to a tab's last document, but for the service workers of the origin that it stays with. */
function leaveDocument(page: Page, staysWith?: string): void {
  const { tab } = page;
  for (const [origin, registry] of page.registries) if (origin !== staysWith) discardScope(page, registry);
  tab.loop.dropTimers(({ kind }) => kind === 'action');
  tab.warnings.leaveDocument();
  if (tab.isAnchored) tab.loop.epoch = tab.embedder.beginDocument?.() ?? tab.loop.epoch;
  page.blobUrls.clear();
  page.sources.texts.clear();
  Object.assign(page, { blobBytes: 0, isLayoutCutOff: false });
}

/**
 * A top document gets a page of its own, so that the last one's nodes and heap go all at once, unless popups or its own
 * service worker share them.
 */
function replacePage(old: Page): Page {
  const { tab, topFrame } = old;
  unloadWindow(old, old.top);
  leaveDocument(old);
  tab.requests.abortAll(({ scope }) => scope !== 0);
  tab.loop.dropTimers(() => true);
  old.guest.dispose();
  tab.random.nextStream();
  tab.page = new Page(tab, topFrame.id);
  tab.page.dom.refs.count = old.dom.refs.count;
  const { name, entries, entry, historyStep } = topFrame;
  Object.assign(tab.page.topFrame, { name, entries, entry, historyStep });
  return tab.page;
}

/** https://html.spec.whatwg.org/#initialise-the-document-object */
function commit(
  oldPage: Page,
  oldFrame: Frame,
  navigation: Navigation,
  head: ResponseHead,
  isXml: boolean,
): [Page, WindowRecord] {
  oldFrame.navigation = null;
  const { tab } = oldPage;
  if (!oldFrame.window.isInitial)
    tab.failEvaluations('the page navigated before the script gave its value', oldFrame.id);
  const isAlone = !oldFrame.parent && oldPage.tops.length === 1;
  const keepsWorker = isAlone && runsServiceWorkerOf(oldPage, URL.parse(head.url)?.origin ?? '');
  const page = isAlone && !keepsWorker ? replacePage(oldPage) : oldPage;
  if (!oldFrame.parent) tab.loop.noteLoad();
  const frame = page === oldPage ? oldFrame : page.topFrame;
  const { source } = navigation;
  const fragment = head.url.includes('#') ? '' : (/#.*/s.exec(navigation.url)?.[0] ?? '');
  const url = head.url + fragment;
  const inherited = url.startsWith('about:') ? source : null;
  const origin = head.status === 0 ? opaqueOrigin(page) : (inherited?.origin ?? originOfUrl(page, url));
  const old = frame.window;
  const keepWindow = old.isInitial && old.origin === origin && sandboxAllows(frame, 'same-origin');
  unloadWindow(page, old, keepWindow);
  if (keepsWorker) leaveDocument(page, origin);

  const contentType = contentTypeOf(head).essence || 'text/html';
  const init = { url, contentType, isHtml: !isXml, aboutBaseUrl: inherited?.base ?? null };
  const window = createWindow(page, frame, origin, init, keepWindow ? old : undefined);
  window.response = head;
  window.referrer = referrerOf(source, origin);
  window.referrerPolicy =
    headerValue(head.headers, 'referrer-policy')
      ?.split(/\s*,\s*/)
      .at(-1) ?? '';
  const isLocal = /^(about|data|blob):/.test(url);
  const header = tab.options.bypassesCsp ? null : headerValue(head.headers, 'content-security-policy');
  window.policies = isLocal ? [...(frame.parent?.window.policies ?? [])] : parsePolicies(header ?? '', url);
  commitEntry(page, frame, url, navigation);
  if (keepWindow && window.context) {
    page.names.start(window);
    page.guest.call('lifecycle', window.id, 'newDocument');
  }
  return [page, window];
}

/** What `document.referrer` gives under the default policy. */
function referrerOf(source: Navigation['source'], origin: string): string {
  if (!source?.url.startsWith('http')) return '';
  return source.origin === origin ? source.url.split('#')[0] : `${new URL(source.url).origin}/`;
}
