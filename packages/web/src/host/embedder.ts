import type { Styles, Viewport } from '@lb/css';
import type { Dom, NodeId } from '@lb/dom';
import type { HtmlParser } from '@lb/html';
import type { ScriptEngine } from '@lb/js';
import type { Layout } from '@lb/layout';
import type { NetRequest, ResponseHead } from '@lb/net';
import type { Cookie } from '@lb/net/cookies';
import type { Painter } from '@lb/paint';
import type { InspectionNote } from '../bridge/inspection.js';
import type { Question } from './context/questions.js';
import type { Emulation } from './emulation/emulation.js';
import type { Dialog, PageEvent } from './page-event.js';
import type { StorageChange } from './storage/areas.js';

/** A request is answered by a head, any number of chunks and an end. An error may come in place of any of them. */
export type NetworkEvent =
  | { readonly kind: 'head'; readonly request: number; readonly head: ResponseHead }
  | { readonly kind: 'data'; readonly request: number; readonly bytes: Uint8Array }
  | { readonly kind: 'end'; readonly request: number }
  | { readonly kind: 'error'; readonly request: number; readonly code: string; readonly message: string };

/** Something that may make the page differ from what a full browser shows. */
export interface Warning {
  readonly code: string;
  readonly message: string;
}

export interface ConsoleMessage {
  readonly level: string;
  readonly text: string;
}

export interface GroupOptions extends Emulation {
  readonly viewport: Viewport;
  readonly userAgent: string;
  /** Whether the page's own scripts run. `evaluate` works either way. */
  readonly scripts: boolean;
  /** Whether scripts, sheets, images and frames are fetched. */
  readonly external: boolean;
  /** The embedder refuses all other hosts, so an image from one is known to be broken without asking. */
  readonly allowedDomains?: readonly string[];
  readonly heapMb: number;
  /**
   * Whose navigations may end in a download: those that the `page` starts, or `all`. Any other fails if lb cannot show
   * what it leads to.
   */
  readonly downloads?: 'page' | 'all';
  /** With `false`, a page finds no such API, and no stored worker is used. */
  readonly serviceWorkers?: boolean;
  /** Requests go to the network, whatever service workers there are. */
  readonly bypassesServiceWorkers?: boolean;
  /** Documents that load from now on have no Content Security Policy. */
  readonly bypassesCsp?: boolean;
  /** As on a tape from before lb had them: no service or shared workers, Web Locks, private files or `cookieStore`. */
  readonly lacksWorkerApis?: boolean;
  /** For the replay of a tape whose refs were numbered when the tree knew fewer controls. */
  readonly hasFirstRefs?: boolean;
  /** A tab shows a PDF, as the markup that `Embedder.ask` gives for it. */
  readonly readsPdfs?: boolean;
  /** The default is `virtual`. The embedder ties a `real` one to the wall clock, and moves it through the `Agenda`. */
  readonly clock?: 'virtual' | 'real';
  /**
   * A driver does its own waiting, and may hold a dialog open. So no image is given up on, a task is not cut off by
   * force, and scripts see the real time that they take.
   */
  readonly isDriven?: boolean;
}

/** Who makes a request. A worker's frame is that of the window that started it. */
export interface RequestSource {
  readonly frame: number;
  readonly api?: 'xhr' | 'beacon' | 'eventsource' | 'service-worker';
  /** The scope of the service worker that makes it, if one does. */
  readonly serviceWorker?: number;
  /** The clock has skipped ahead, and the server must not hear of the request for this many real milliseconds. */
  readonly delayMs?: number;
}

/** Keeps a context's tabs from using one database at once. */
export interface DatabaseLocks {
  /** Takes the lock if that needs no wait. */
  take(area: string): boolean;
  /** Stands in line, after `take` has failed. An `end` event for the request says that the tab has the lock. */
  await(area: string, request: number): void;
  /** Gives up the lock, or the place in line. */
  release(area: string): void;
}

/** Everything that a group of windows needs from outside: the stages, the network and what a context shares. */
export interface Embedder {
  readonly parser: HtmlParser;
  readonly scriptEngine: ScriptEngine;
  createStyles(dom: Dom, document: NodeId, viewport: Viewport): Styles;
  createLayout(dom: Dom, document: NodeId, styles: Styles): Layout;
  /** Without it, reading a canvas throws. */
  readonly painter?: Painter;

  /** Starts a request, whose events go to `WindowGroup.receive` later, never during this call. */
  startRequest(id: number, request: NetRequest, source: RequestSource): void;
  abortRequest(id: number): void;
  /** Tells of a request that a service worker answers, which is never started. */
  served?(event: NetworkEvent, request: NetRequest, source: RequestSource): void;
  /** Sends on a request of the mode `websocket`. Each frame, either way, is its opcode followed by its payload. */
  sendFrame?(id: number, frame: Uint8Array, delayMs: number): void;
  /** Blocks until a whole response is there, for synchronous XHR. Throws an `Error` on failure. */
  fetchSync(request: NetRequest, delayMs: number): { head: ResponseHead; body: Uint8Array };

  /** `document.cookie`, for a document at `url` in a tab that shows `topLevelUrl`. */
  readCookies(url: string, topLevelUrl: string): string;
  /** The same cookies with their attributes. */
  listCookies?(url: string, topLevelUrl: string): Cookie[];
  writeCookie(url: string, topLevelUrl: string, cookie: string): void;
  /** An origin's `localStorage`, asked for once. */
  readStorage(origin: string): Iterable<[string, string]>;
  /** A null value removes the key, and a null key removes all. */
  writeStorage(origin: string, key: string | null, value: string | null, url?: string): void;
  /** The areas whose names begin so. Without these two, IndexedDB and caches belong to one tab. */
  readAreas?(prefix: string): Iterable<[string, Iterable<[string, string]>]>;
  hasArea?(name: string): boolean;
  writeAreas?(change: StorageChange): void;
  readonly locks?: DatabaseLocks;
  /**
   * Asks what only the whole context knows. Answers come as a request's `data` events, and `abortRequest` takes it back.
   * Without this, a page is as with `lacksWorkerApis`.
   */
  ask?(id: number, question: Question): void;

  /** Where a `real` clock would stand if it had skipped nothing. */
  wallTime?(): number;
  /** The tab has left its document behind. Takes back the lead of a `real` clock, and gives the date at which it stood at 0. */
  beginDocument?(): number;

  /** The top document has been parsed; its deferred scripts have not run yet. */
  parsed?(dom: Dom, document: NodeId): void;
  console?(message: ConsoleMessage, frame?: number): void;
  /** With this, the guest keeps what scripts log and throw for an `Inspector`, and reports here. */
  inspection?(note: InspectionNote): void;
  /** Asked often while a script runs. True ends the scripts of the current page. */
  shouldStop?(): boolean;
  /** Stands round work whose result differs from run to run, so that it can be recorded and replayed. */
  recall?<T>(question: string, produce: () => T): T;
  /** Something took from `start`, by `performance.now()`, until now. */
  span?(name: string, start: number): void;
  hear?(event: PageEvent): void;
  /** Answers a dialog, at once: null dismisses it, and any text accepts it. Without this, each is dismissed with a warning. */
  dialog?(dialog: Dialog): string | null;
}
