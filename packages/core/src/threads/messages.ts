import type { MessagePort } from 'node:worker_threads';
import type { NetRequest, ResponseHead } from '@lb/net';
import type { Cookie } from '@lb/net/cookies';
import type { NetworkEvent, Question, TabImage } from '@lb/web';
import type { News, PageState, ResourceType } from '../engine/engine.js';
import type { Journaling } from '../history/deck.js';
import type { Entry } from '../history/tape.js';
import type { Fault } from '../model/errors.js';
import type { PageSettings } from '../model/options.js';
import type { StorageChange, StorageData } from '../model/storage.js';
import type { Call } from './calls.js';

/** The id that a group gives its tab. */
export const FIRST_WINDOW = 1;

/** With the tab or popup that it is about. For a popup, that is its opener. */
export type GroupNews = [window: number, news: News | { kind: 'popup'; window: number }];

/** What has happened in a group since it last told. */
export interface Tidings {
  /** By window. One that is left out is as it was. */
  states: Record<number, PageState | undefined>;
  news: GroupNews[];
  /** What its tape has gained, if the tab is being recorded. */
  tape?: Entry[];
}

export interface CallResult extends Tidings {
  value?: unknown;
  fault?: Fault;
}

/** The heap in a copy of a tab is moved between threads, since copying it again would take most of a fork's time. */
export function movedWith(value: unknown): ArrayBuffer[] {
  const heap = (value as { image?: TabImage } | undefined)?.image?.heap;
  return heap instanceof Uint8Array ? [heap.buffer as ArrayBuffer] : [];
}

export function resourceTypeOf({ mode, destination }: NetRequest): ResourceType {
  const types = {
    document: 'document',
    iframe: 'document',
    script: 'script',
    worker: 'script',
    sharedworker: 'script',
    serviceworker: 'script',
    style: 'stylesheet',
    image: 'image',
    font: 'font',
    '': 'fetch',
  } as const;
  return mode === 'websocket' ? mode : types[destination];
}

/** `at` is the `realNow` at which a thing happened, since a worker that is busy reads of it later. */
export type ToWorker =
  /** With `isAlone`, the context is on no other thread until `shareLocks` says so. */
  | { kind: 'context'; context: number; cookies: Cookie[]; storage: StorageData; isAlone: boolean }
  | { kind: 'closeContext' | 'shareLocks'; context: number }
  /** It is the thread's turn at a database. */
  | { kind: 'locked'; context: number; area: string }
  | { kind: 'cookie'; context: number; cookie: Cookie; isEcho: boolean }
  | { kind: 'storage'; context: number; change: StorageChange }
  | { kind: 'open'; page: number; context: number; settings: PageSettings; live?: unknown }
  | { kind: 'close' | 'cancel'; page: number }
  /** All that was sent before a request to stop a script has been read. */
  | { kind: 'stopLapses' }
  /** Whether any request of the page is waiting for a connection that another page has. */
  | { kind: 'queued'; page: number; isQueued: boolean; at: number }
  | { kind: 'agent'; page: number; message: unknown }
  | { kind: 'call'; page: number; window: number; call: Call; at: number; journaling?: Journaling }
  | { kind: 'network'; arrivals: Arrival[] };

export interface Arrival {
  readonly page: number;
  readonly event: NetworkEvent;
  readonly at: number;
}

/** A page has one call in progress at most, so a result needs no id. */
export type FromWorker = { page: number } & (
  | ({ kind: 'result' } & CallResult)
  | { kind: 'request' | 'syncRequest'; id: number; request: NetRequest; source?: unknown; delayMs: number }
  | { kind: 'agent'; message: unknown }
  | { kind: 'question'; id: number; question: Question }
  /** A service worker's answer, for a driver to see. A head or an error comes with its request. */
  | { kind: 'served'; event: NetworkEvent; request?: NetRequest; source?: unknown }
  | { kind: 'abort'; id: number }
  | { kind: 'frame'; id: number; frame: Uint8Array; delayMs: number }
  | ({ kind: 'news' } & Tidings)
);

export type LockChange = { kind: 'lock' | 'unlock'; area: string } | { kind: 'locksShared'; held: string[] };

export type ContextChange = { context: number } & (
  | { kind: 'cookie'; cookie: Cookie }
  | { kind: 'storage'; change: StorageChange }
  | LockChange
);

export type SyncReply = { id: number; cookies: Cookie[] } & (
  | { head: ResponseHead; body: Uint8Array }
  | { fault: Fault }
);

export interface WorkerData {
  plugins: readonly string[];
  usesV8: boolean;
  /** Answers to synchronous requests, which cannot wait behind other messages. */
  syncPort: MessagePort;
  /** Shared memory, indexed by `Slot`. */
  status: Int32Array;
}

export const Slot = {
  /** The page whose work holds the thread, or 0. */
  RunningPage: 0,
  /** Goes up when a stretch of such work begins. */
  Stretch: 1,
  /** How many milliseconds the stretch may take. */
  Allowance: 2,
  /** Goes up with each synchronous reply. */
  SyncReplies: 3,
  /** The page whose running script is to be ended, or 0. */
  StopScript: 4,
  /** Goes up with each `stopLapses` that is read. */
  StopsLapsed: 5,
} as const;
