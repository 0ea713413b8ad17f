import type { NetRequest } from '@lb/net';
import type { NavigationVerdict } from '../../bridge/navigation.js';
import type { Warning } from '../embedder.js';
import { allowsUrl } from '../html/csp.js';
import { showDialog } from '../html/dialogs.js';
import { MAX_NAVIGATIONS } from '../limits.js';
import { requestFrom } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { Frame, WindowRecord } from '../scope.js';
import type { Tab } from '../tab.js';
import { navigateToFragment } from './fragment.js';
import { childFrames } from './frames.js';
import { type HistoryEntry, rewriteUrl } from './history.js';
import { announceNavigation, navigationCommitted } from './navigation-api.js';

export interface NavigationInit {
  readonly url: string;
  /** The window that asks; null when the user does. */
  readonly source: WindowRecord | null;
  /** `reload` replaces the entry and always fetches. An entry is one that history is going back or forward to. */
  readonly history?: 'push' | 'replace' | 'reload' | HistoryEntry;
  readonly post?: { readonly type: string; readonly body: Uint8Array };
  /** The document's markup, in place of a request. */
  readonly srcdoc?: string;
  /** The name that a link proposes for saving what it leads to. */
  readonly download?: string;
  /** What to send as the referrer when the user asks. */
  readonly referrer?: string;
}

/** What a navigation needs to know when its response comes. */
export interface Navigation {
  readonly url: string;
  readonly history: 'push' | 'replace' | HistoryEntry;
  readonly source: { readonly origin: string; readonly url: string; readonly base: string } | null;
  /** For the Navigation API. */
  readonly state: string | null;
  readonly download?: string;
}

const REST_MS = 1000;
const ACCEPT = 'text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8';

export function cancelNavigation(page: Page, frame: Frame, fault: Warning | null = null): void {
  if (!frame.navigation) return;
  const { request } = frame.navigation;
  frame.navigation = null;
  page.tab.requests.abort(request);
  page.tab.tell({ kind: 'navigationAborted', frame: frame.id, request, fault });
}

function historyHandling(page: Page, frame: Frame, { url, source, history }: NavigationInit): Navigation['history'] {
  if (history && history !== 'push') return history === 'reload' ? 'replace' : history;
  const { window } = frame;
  const isEarly = source !== null && window.load.phase !== 'complete' && !url.includes('#');
  return window.isInitial || isEarly || url === page.urlOf(window) ? 'replace' : 'push';
}

function isWithinDocument(page: Page, frame: Frame, { url, post, history }: NavigationInit): boolean {
  if (post || typeof history === 'object' || !url.includes('#')) return false;
  const current = page.urlOf(frame.window);
  return url.split('#')[0] === current.split('#')[0] && !(history === 'reload' && url === current);
}

/** https://html.spec.whatwg.org/#checking-if-unloading-is-canceled. */
export function mayUnload(page: Page, frame: Frame): boolean {
  const objects = (each: Frame): boolean => {
    const { window } = each;
    if (window.load.isUnloading) return false;
    window.load.isUnloading = true;
    const own = window.context !== 0 && !window.isInitial && page.guest.call('objectsToUnload', window.id);
    window.load.isUnloading = false;
    return [own, ...childFrames(page, each).map(objects)].includes(true);
  };
  if (!objects(frame) || !page.tab.embedder.dialog) return true;
  return showDialog(page, { frame: frame.id, type: 'beforeunload', message: '', defaultText: '' }) !== null;
}

/** A page that lives in real time may go on for ever, as a dashboard does, if it rests between its navigations. */
function countNavigation(tab: Tab): number {
  const { now } = tab.loop;
  if (tab.isAnchored && now - tab.navigatedAt >= REST_MS) tab.navigations = 0;
  tab.navigatedAt = now;
  return ++tab.navigations;
}

/** Lets the page's own scripts refuse a navigation of its own origin's, or make it within the document. */
function askPage(
  page: Page,
  frame: Frame,
  init: NavigationInit,
  history: Navigation['history'],
  isSameDocument: boolean,
): NavigationVerdict {
  const { window } = frame;
  const { url, source, download } = init;
  const isOwn = source ? source.origin === window.origin : isSameDocument;
  if (typeof history === 'object' || !isOwn) return { outcome: 'proceed', state: null };
  const isReload = init.history === 'reload' && url === page.urlOf(window);
  const verdict = announceNavigation(page, window, {
    type: isReload ? 'reload' : history,
    url,
    isSameDocument,
    download,
  });
  if (verdict.outcome !== 'intercept') return verdict;
  cancelNavigation(page, frame);
  if (isReload) frame.entry.navigationState = verdict.state;
  else rewriteUrl(page, window, { url, state: null, navigationState: verdict.state }, history === 'push');
  navigationCommitted(page, window);
  return verdict;
}

/** As in Chromium, a script does not take over from a navigation that the user has begun, unless it answers input. */
function yieldsToDriver({ tab, timeline }: Page, { navigation, parent }: Frame): boolean {
  if (!navigation || parent || !tab.options.isDriven || Number.isFinite(timeline.inputAt)) return false;
  const purpose = tab.requests.inFlight.get(navigation.request)?.purpose;
  return purpose?.kind === 'navigation' && purpose.navigation.source === null;
}

/** https://html.spec.whatwg.org/#navigate */
export function navigate(page: Page, frame: Frame, init: NavigationInit): void {
  const { tab } = page;
  const { url, source } = init;
  if (url.startsWith('javascript:')) {
    if (source?.origin === frame.window.origin)
      tab.loop.queue({
        kind: 'javascript-url',
        scope: frame.window.id,
        url,
        isFirst: !!frame.parent && frame.window.isInitial,
      });
    return;
  }
  const history = historyHandling(page, frame, init);
  const isSameDocument = init.download === undefined && isWithinDocument(page, frame, init);
  const { outcome, state } = askPage(page, frame, init, history, isSameDocument);
  if (outcome === 'proceed' && isSameDocument) navigateToFragment(page, frame, url, history === 'push', state);
  if (outcome !== 'proceed' || isSameDocument) return;
  if (source && init.download === undefined && yieldsToDriver(page, frame)) return;
  if (source && !/^(https?|file|data|blob|about):/.test(url)) {
    tab.warn('NAVIGATION_FAILED', `the page tried to open ${url}, which is for another program`);
    return;
  }
  if (source && !frame.parent && url.startsWith('data:') && init.download === undefined) {
    tab.warn('NAVIGATION_FAILED', 'the page tried to send its tab to a data: URL, which only the user may do');
    return;
  }
  if (source && !frame.parent && countNavigation(tab) > MAX_NAVIGATIONS) {
    tab.warn('NAVIGATION_LIMIT', `the page navigated ${MAX_NAVIGATIONS} times by itself and was stopped there`);
    return;
  }
  if (frame.window.load.isUnloading || (init.download === undefined && !mayUnload(page, frame))) return;
  if (!page.frames.has(frame.id)) return;
  cancelNavigation(page, frame);
  const from = source && { origin: source.origin, url: page.urlOf(source), base: page.baseUrlOf(source) };
  const request = tab.nextId();
  frame.navigation = { request, url };
  tab.tell({
    kind: 'navigationStarted',
    frame: frame.id,
    request,
    url,
    cause: source ? 'page' : 'user',
    isDownload: init.download !== undefined,
    history: typeof history === 'object' ? 'traverse' : init.history === 'reload' ? 'reload' : history,
  });
  startRequest(page, frame, request, init, { url, history, source: from, state, download: init.download });
}

function startRequest(page: Page, frame: Frame, id: number, init: NavigationInit, navigation: Navigation): void {
  const { requests } = page.tab;
  const { url, source, post } = init;
  const purpose = { kind: 'navigation', frame: frame.id, navigation } as const;
  const isAbout = url.startsWith('about:') || init.srcdoc !== undefined;
  if (isAbout || (frame.parent && !allowsUrl(page, frame.parent.window, 'frame-src', url))) {
    requests.add(frame.window.id, url, purpose, '', id);
    if (isAbout) requests.answer(id, 'text/html; charset=utf-8', Buffer.from(init.srcdoc ?? ''));
    else requests.refuse(id, 'CSP', 'the Content Security Policy forbids it');
    return;
  }
  const headers: NetRequest['headers'] = [['accept', ACCEPT]];
  if (post) headers.push(['content-type', post.type]);
  const request = requestFrom(page, source, {
    url,
    headers,
    method: post ? 'POST' : 'GET',
    body: post?.body ?? null,
    mode: 'navigate',
    destination: frame.parent ? 'iframe' : 'document',
    cache: init.history === 'reload' ? 'no-cache' : 'default',
    ...(init.referrer && { referrer: init.referrer }),
  });
  requests.start(frame.window.id, request, purpose, id);
}
