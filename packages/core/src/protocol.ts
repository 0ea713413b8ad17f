import type { MessagePort } from 'node:worker_threads';
import type { NetRequest, ResponseHead } from '@lb/net';
import type { Cookie } from '@lb/net/cookies';
import type { SemanticChild } from '@lb/semantic';
import type { ConsoleMessage, NetworkEvent } from '@lb/web';
import type { Fault } from './errors.js';
import type { PageSettings } from './options.js';
import type { Navigation, ReadOptions, Report, View, Warning } from './reading.js';
import type { StorageChange, StorageData } from './storage.js';

/** What a page in a worker can be asked to do. */
export interface PageCommands {
  goto(url: string): Promise<void>;
  /** Gives the value as JSON, if it has such a form. */
  evaluate(source: string): Promise<string | undefined>;
  waitFor(selector: string): Promise<void>;
  scroll(screens: number): Promise<number>;
  view(view: View, options: ReadOptions): string;
  tree(options: ReadOptions): SemanticChild[];
  explain(selector: string): string;
  report(options: ReadOptions): Report;
}

export interface PageState extends Navigation {
  warnings: Warning[];
}

export type ToWorker =
  | { kind: 'context'; context: number; cookies: Cookie[]; storage: StorageData }
  | { kind: 'closeContext'; context: number }
  | { kind: 'cookie'; context: number; cookie: Cookie; isEcho: boolean }
  | { kind: 'storage'; context: number; change: StorageChange }
  | { kind: 'open'; page: number; context: number; settings: PageSettings; live?: unknown }
  | { kind: 'close' | 'scriptStopped'; page: number }
  | { kind: 'agent'; page: number; message: unknown }
  | { kind: 'call'; page: number; command: keyof PageCommands; args: unknown[] }
  | { kind: 'network'; page: number; event: NetworkEvent };

/** A page has one call in progress at most, so a result needs no id. */
export type FromWorker = { page: number } & (
  | { kind: 'result'; value?: unknown; fault?: Fault; state?: PageState }
  | { kind: 'request' | 'syncRequest'; id: number; request: NetRequest; source?: unknown }
  | { kind: 'agent'; message: unknown }
  | { kind: 'abort'; id: number }
  | { kind: 'frame'; id: number; frame: Uint8Array }
  | { kind: 'console'; message: ConsoleMessage }
);

export type ContextChange = { context: number } & (
  | { kind: 'cookie'; cookie: Cookie }
  | { kind: 'storage'; change: StorageChange }
);

export type SyncReply = { id: number; cookies: Cookie[] } & (
  | { head: ResponseHead; body: Uint8Array }
  | { fault: Fault }
);

export interface WorkerData {
  plugins: readonly string[];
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
} as const;
