import { importsOf, matchesMedia } from '@lb/css';
import { baseUrl, childText, type NodeId, resolveUrl, State, splitOnWhitespace } from '@lb/dom';
import { decodeText } from '@lb/html';
import { allowsPreload, allowsSheet } from '../html/csp.js';
import { queueEvent } from '../html/fire-event.js';
import { contentTypeOf, corsSettings } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';
import { renderIfChanged } from '../time/rendering.js';
import { advanceSoon } from './document-loader.js';
import { moduleRequest } from './modules.js';
import { bodyOf, failedResource, loadResource, type Resource, type ResourceRequest } from './resources.js';

/** A `<link>` or `<style>` that has yet to fire `load` or `error`. */
export interface PendingSheet {
  readonly element: NodeId;
  readonly blocksScripts: boolean;
  /** A preload only fetches. */
  readonly applies: boolean;
  /** What it still waits for. Each sheet that arrives is replaced by those it imports. */
  waiting: Resource[];
  readonly seen: string[];
  failed: boolean;
}

const sheetRequest = (url: string, crossOrigin: string | null = null): ResourceRequest => ({
  url,
  destination: 'style',
  ...corsSettings(crossOrigin),
});

function fetchFor(page: Page, window: WindowRecord, element: NodeId, request: ResourceRequest): Resource {
  const isAllowed = request.destination !== 'style' || allowsSheet(page, window, element, request);
  return isAllowed ? loadResource(page, window, request) : failedResource(request.url);
}

function track(page: Page, window: WindowRecord, element: NodeId, requests: ResourceRequest[], applies: boolean): void {
  const { dom } = page;
  const { load } = window;
  const isAlternate = /\balternate\b/i.test(dom.attribute(element, 'rel') ?? '');
  const matches = matchesMedia(dom.attribute(element, 'media') ?? '', page.tab.medium);
  const blocksScripts = applies && matches && !isAlternate && dom.hasState(element, State.ParserInserted);
  const waiting = requests.map((request) => fetchFor(page, window, element, request));
  load.sheets = load.sheets.filter((sheet) => sheet.element !== element);
  load.sheets.push({ element, blocksScripts, applies, waiting, seen: requests.map(({ url }) => url), failed: false });
  if (waiting.every(({ state }) => state !== 'loading')) advanceSoon(page, window);
}

/** Only a driver, which watches the network, could tell whether it is fetched. */
function prefetch(page: Page, window: WindowRecord, url: string): void {
  if (page.tab.options.isDriven && allowsPreload(window, 'connect-src', url))
    loadResource(page, window, { url, destination: '', ...corsSettings(null) });
}

/** https://html.spec.whatwg.org/#fetch-and-process-the-linked-resource */
export function processLink(page: Page, window: WindowRecord, link: NodeId): void {
  const { dom } = page;
  const href = dom.attribute(link, 'href');
  const url = href ? resolveUrl(dom, link, href) : null;
  if (url === null) return;
  const rel = splitOnWhitespace(dom.attribute(link, 'rel')?.toLowerCase() ?? '');
  const crossOrigin = dom.attribute(link, 'crossorigin');
  const as = rel.includes('preload') ? dom.attribute(link, 'as')?.toLowerCase() : undefined;
  if (rel.includes('stylesheet')) {
    if (!dom.hasAttribute(link, 'disabled')) track(page, window, link, [sheetRequest(url, crossOrigin)], true);
  } else if (rel.includes('prefetch')) prefetch(page, window, url);
  else if (!dom.document(link).scripting) return;
  else if (rel.includes('modulepreload')) track(page, window, link, [moduleRequest(url)], false);
  else if (as === 'style' || as === 'script') {
    track(page, window, link, [{ url, destination: as, ...corsSettings(crossOrigin) }], false);
  }
}

/** https://html.spec.whatwg.org/#update-a-style-block */
export function processStyle(page: Page, window: WindowRecord, style: NodeId): void {
  const text = childText(page.dom, style);
  const isAllowed = text === '' || allowsSheet(page, window, style, { text });
  if (window.policies.length > 0) page.stylesOf(window).blockSheet(style, !isAllowed);
  const imports = isAllowed && /@import/i.test(text) ? importsOf(text, baseUrl(page.dom, style)) : [];
  if (imports.length === 0) queueEvent(page, style, isAllowed ? 'load' : 'error');
  else {
    const requests = imports.map((url) => sheetRequest(url));
    track(page, window, style, requests, true);
  }
}

/** Gives a sheet to the style stage, and returns the URLs that it imports. */
function provide(page: Page, window: WindowRecord, sheet: PendingSheet, resource: Resource): string[] {
  const { head, url } = resource;
  const record = page.dom.document(window.document);
  const type = head && contentTypeOf(head);
  const isCss = ['text/css', ''].includes(type?.essence ?? '') || (record.mode === 'quirks' && head?.type === 'basic');
  if (resource.state === 'failed' || !head || !isCss) {
    if (resource.state === 'ready')
      page.tab.warn('RESOURCE_FAILED', `${url} is no sheet: its type is ${type?.essence}`);
    sheet.failed = true;
    page.stylesOf(window).provideSheet(url, '', url);
    return [];
  }
  const bytes = bodyOf(resource);
  const declared = /^@charset "([^"]*)";/.exec(Buffer.from(bytes.subarray(0, 64)).toString('latin1'))?.[1];
  const text = decodeText(bytes, type?.charset ?? declared ?? null, record.encoding);
  page.stylesOf(window).provideSheet(url, text, head.url);
  if (head.type === 'opaque') window.foreignSheets.add(url);
  renderIfChanged(page);
  return /@import/i.test(text) ? importsOf(text, head.url) : [];
}

/** Applies the sheets that have arrived, and tells each element whose sheets are all there. */
export function settleSheets(page: Page, window: WindowRecord): void {
  const { load } = window;
  load.sheets = load.sheets.filter((sheet) => {
    const queue = sheet.waiting;
    sheet.waiting = [];
    for (const resource of queue) {
      if (resource.state === 'loading') sheet.waiting.push(resource);
      else if (!sheet.applies) sheet.failed = resource.state === 'failed';
      else {
        const imports = provide(page, window, sheet, resource).filter((url) => !sheet.seen.includes(url));
        sheet.seen.push(...imports);
        queue.push(...imports.map((url) => fetchFor(page, window, sheet.element, sheetRequest(url))));
      }
    }
    if (sheet.waiting.length === 0) queueEvent(page, sheet.element, sheet.failed ? 'error' : 'load');
    return sheet.waiting.length > 0;
  });
}
