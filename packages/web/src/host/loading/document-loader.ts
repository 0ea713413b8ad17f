// How a document loads: bytes are decoded, scanned for what to fetch, and parsed up to each script. Nothing here waits
// on a callback. Whenever something arrives, `advance` looks at the records and does whatever has become possible.

import { NONE, type NodeId } from '@lb/dom';
import { createXmlParser, DocumentDecoder, type DocumentParser, PreloadScanner } from '@lb/html';
import type { NetworkEvent } from '../embedder.js';
import { fireEvent } from '../html/fire-event.js';
import { autofocusCandidate, setFocus } from '../html/focus.js';
import { scrollToFragment } from '../navigation/fragment.js';
import { childFrames } from '../navigation/frames.js';
import type { Page } from '../page.js';
import type { Scope, WindowRecord } from '../scope.js';
import { requestRendering } from '../time/rendering.js';
import { startWorkerIfLoaded } from '../workers/workers.js';
import { imageDocument } from './image-document.js';
import { settleImports } from './modules.js';
import { parserHooks } from './parser-hooks.js';
import { preload } from './preload.js';
import { scheduleRefresh } from './refresh.js';
import { executeScript, isReady, prepareScript, runReadyScripts, type Script } from './scripts.js';
import { type PendingSheet, settleSheets } from './sheets.js';

export interface DocumentLoad {
  /** `deferred` lasts from the end of parsing to `DOMContentLoaded`, and `subresources` from there to `load`. */
  phase: 'parsing' | 'deferred' | 'subresources' | 'complete';
  parser: DocumentParser | null;
  decoder: DocumentDecoder | null;
  scanner: PreloadScanner | null;
  /** Text is shown, not parsed: it is escaped on its way to the parser. */
  isPlainText: boolean;
  /** What has arrived of an image that is the whole document. */
  image?: Uint8Array[];
  /** The text so far, how much of it has been searched for scripts, and the line breaks in that. */
  markup?: { text: string; searched: number; lines: number };
  /** The parser is on the stack. */
  isParsing: boolean;
  /** The parser came from `document.open()`. */
  isScriptCreated: boolean;
  /** `beforeunload` is being fired, when the page may not navigate. */
  isUnloading: boolean;
  insertionPoints: number;
  /** Above 0, `document.write` does not reopen the document. */
  ignoreDestructiveWrites: number;
  blockingScript: Script | null;
  deferredScripts: Script[];
  orderedScripts: Script[];
  asyncScripts: Script[];
  sheets: PendingSheet[];
  refresh: { readonly url: string; readonly delay: number } | null;
  renderTimer: number;
}

export function newLoad(phase: DocumentLoad['phase']): DocumentLoad {
  return {
    phase,
    parser: null,
    decoder: null,
    scanner: null,
    isPlainText: false,
    isParsing: false,
    isScriptCreated: false,
    isUnloading: false,
    insertionPoints: 0,
    ignoreDestructiveWrites: 0,
    blockingScript: null,
    deferredScripts: [],
    orderedScripts: [],
    asyncScripts: [],
    sheets: [],
    refresh: null,
    renderTimer: 0,
  };
}

export function startParser(page: Page, window: WindowRecord): DocumentParser {
  const { dom, tab } = page;
  const hooks = parserHooks(page, window);
  window.load = newLoad('parsing');
  window.load.parser = dom.document(window.document).isHtml
    ? tab.embedder.parser.createParser(dom, window.document, hooks)
    : createXmlParser(dom, window.document, hooks);
  return window.load.parser;
}

export function startLoading(
  page: Page,
  window: WindowRecord,
  kind: 'html' | 'xml' | 'text' | 'image',
  charset: string | null,
): void {
  const parser = startParser(page, window);
  const { load } = window;
  load.decoder = new DocumentDecoder(charset, kind === 'image' ? 'text' : kind);
  if (kind === 'image') load.image = [];
  if (kind === 'html' && page.tab.options.isDriven) load.markup = { text: '', searched: 0, lines: 0 };
  load.isPlainText = kind === 'text';
  if (kind === 'html') load.scanner = new PreloadScanner(page.urlOf(window), (hint) => preload(page, window, hint));
  if (kind === 'text') parser.append('<pre style="word-wrap: break-word; white-space: pre-wrap;">\n');
}

export function receiveDocument(page: Page, window: WindowRecord, event: NetworkEvent): void {
  const { load } = window;
  if (!load.parser || !load.decoder) return;
  if (event.kind === 'error') page.tab.warn(event.code, `${page.urlOf(window)} was cut short: ${event.message}`);
  if (!load.image)
    appendText(page, window, event.kind === 'data' ? load.decoder.write(event.bytes) : load.decoder.end());
  else if (event.kind === 'data') load.image.push(event.bytes);
  else load.parser.append(imageDocument(page, window, Buffer.concat(load.image.splice(0))));
  if (event.kind !== 'data') endInput(load);
  advance(page, window);
}

function appendText(page: Page, window: WindowRecord, text: string): void {
  const { load } = window;
  if (load.decoder) page.dom.document(window.document).encoding = load.decoder.encoding;
  load.parser?.append(load.isPlainText ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;') : text);
  load.scanner?.write(text);
  if (load.markup) load.markup.text += text.replaceAll('\r', '');
}

function endInput(load: DocumentLoad): void {
  load.parser?.end();
  load.decoder = load.scanner = null;
}

/** Does everything that what has arrived so far allows. */
export function advance(page: Page, scope: Scope): void {
  settleImports(page, scope);
  if (scope.kind === 'worker') startWorkerIfLoaded(page, scope);
  if (scope.kind !== 'window') return;
  const { load } = scope;
  const isAt = (phase: DocumentLoad['phase']) => scope.load === load && load.phase === phase && page.isActive(scope);
  settleSheets(page, scope);
  if (isAt('parsing')) parse(page, scope);
  runReadyScripts(page, scope);
  if (isAt('deferred')) runDeferredScripts(page, scope);
  if (isAt('subresources') && !delaysLoad(page, scope)) finishLoading(page, scope);
}

export function advanceSoon(page: Page, scope: Scope): void {
  page.tab.loop.queue({ kind: 'advance', scope: scope.id });
}

function canRun(page: Page, window: WindowRecord, script: Script): boolean {
  return isReady(page, window, script) && !window.load.sheets.some((sheet) => sheet.blocksScripts);
}

function parse(page: Page, window: WindowRecord): void {
  const { load } = window;
  for (;;) {
    const script = load.blockingScript;
    if (script) {
      if (!canRun(page, window, script)) return;
      load.blockingScript = null;
      atInsertionPoint(load, () => executeScript(page, window, script));
    } else if (!parseToScript(page, window)) break;
    if (window.load !== load || !load.parser) return;
  }
  if (window.load === load && load.parser?.finished) finishParsing(page, window);
}

/** Parses up to the next script and prepares it; false if the input ran out first. */
export function parseToScript(page: Page, window: WindowRecord): boolean {
  const { load } = window;
  if (!load.parser || load.isParsing) return false;
  const started = performance.now();
  load.isParsing = true;
  const script: NodeId = load.parser.run();
  load.isParsing = false;
  if (page.guest.depth === 0) page.tab.timings.parse += performance.now() - started;
  page.tab.embedder.span?.('parse', started);
  page.flush();
  if (script === NONE) return false;
  if (page.guest.isRunning) page.guest.call('checkpoint');
  atInsertionPoint(load, () => prepareScript(page, window, script));
  return true;
}

function atInsertionPoint(load: DocumentLoad, work: () => void): void {
  const { parser } = load;
  parser?.pushInsertionPoint();
  load.insertionPoints++;
  work();
  load.insertionPoints--;
  parser?.popInsertionPoint();
}

/** https://html.spec.whatwg.org/#the-end */
export function finishParsing(page: Page, window: WindowRecord): void {
  const { load } = window;
  load.parser = null;
  load.markup = undefined;
  load.phase = 'deferred';
  if (!window.frame.parent) page.tab.embedder.parsed?.(page.dom, window.document);
  fireEvent(page, window.document, 'readystatechange');
}

function runDeferredScripts(page: Page, window: WindowRecord): void {
  const { load } = window;
  while (load.deferredScripts.length > 0) {
    if (!canRun(page, window, load.deferredScripts[0])) return;
    executeScript(page, window, load.deferredScripts.shift() as Script);
    if (window.load !== load) return;
  }
  load.phase = 'subresources';
  if (window.context) page.guest.call('lifecycle', window.id, 'parsed');
  if (page.isActive(window)) page.tab.tell({ kind: 'contentLoaded', frame: window.frame.id });
}

function delaysLoad(page: Page, window: WindowRecord): boolean {
  const { orderedScripts, asyncScripts, sheets } = window.load;
  if (orderedScripts.length + asyncScripts.length + sheets.length > 0 || page.images.delayLoadOf(window)) return true;
  // The load and error events of elements come before the window's.
  for (const task of page.tab.loop.pendingTasks()) {
    if (task.kind !== 'event' || task.scope !== window.id) continue;
    advanceSoon(page, window);
    return true;
  }
  return childFrames(page, window.frame).some((child) => child.navigation || child.window.load.phase !== 'complete');
}

function finishLoading(page: Page, window: WindowRecord): void {
  const { frame } = window;
  window.load.phase = 'complete';
  if (!frame.parent) page.tab.loop.noteLoad();
  scrollToFragment(page, window);
  fireEvent(page, window.document, 'readystatechange');
  if (window.context || page.steps.hasBodyHandlers(window)) page.guest.call('lifecycle', window.id, 'load');
  else if (!frame.parent) setFocus(page, window, autofocusCandidate(page, window.document));
  if (!page.isActive(window)) return;
  page.tab.tell({ kind: 'loaded', frame: frame.id });
  scheduleRefresh(page, window);
  if (page.images.hasLazy) requestRendering(page, window);
  if (frame.parent) {
    fireEvent(page, frame.element, 'load');
    advanceSoon(page, frame.parent.window);
  }
}

/** https://html.spec.whatwg.org/#abort-a-document */
export function abortLoading(page: Page, window: WindowRecord): void {
  window.load.parser = null;
  window.load = newLoad('complete');
  page.tab.requests.abortAll(({ scope, purpose }) => scope === window.id && purpose.kind === 'document');
}

/** Parses what has arrived of a page whose loading cannot go on, so that its markup at least is read. */
export function resumeWithoutScripts(page: Page, window: WindowRecord): void {
  const { load } = window;
  const { parser } = load;
  if (parser && !load.isParsing) {
    if (load.decoder) appendText(page, window, load.decoder.end());
    for (; load.insertionPoints > 0; load.insertionPoints--) parser.popInsertionPoint();
    endInput(load);
    abortLoading(page, window);
    while (parser.run() !== NONE);
  }
  abortLoading(page, window);
  page.tab.requests.abortAll();
}
