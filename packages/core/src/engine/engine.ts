import type { Interceptor } from '@lb/net';
import type { Cookie } from '@lb/net/cookies';
import type { ConsoleMessage } from '@lb/web';
import type { BrowserOptions, ContextOptions, PageSettings } from '../model/options.js';
import type { Navigation } from '../model/reading.js';
import type { StorageChange, StorageData } from '../model/storage.js';
import type { EngineWarning } from '../model/warnings.js';
import type { Command, PageCommands, Result } from './commands.js';

export interface LaunchOptions extends BrowserOptions {
  /**
   * The script engine, which is `quickjs` by default. `v8` is faster on heavy pages, isolates less and forks by replay.
   * Or what runs the pages in place of lb's own engine, as `@lb/chromium` can.
   */
  engine?: 'quickjs' | 'v8' | StartEngine;
  /** A real browser, started on first need, that takes over each page which `goto` leaves incomplete. */
  fallback?: StartEngine;
}

/** What `launch` takes as its `engine`. */
export type StartEngine = (options: LaunchOptions) => Engine | Promise<Engine>;

/** What loads and runs pages. Effects, routes, HAR, handles and the transcript are built above it, for every engine. */
export interface Engine {
  readonly name: string;
  newContext(options: ContextOptions): EngineContext;
  saveRecording?(): Promise<void>;
  close(): Promise<void>;
}

export interface EngineContext {
  newPage(settings: PageSettings): Promise<EnginePage>;
  /** As of the end of the last call. */
  cookies(): Cookie[];
  /** One that has expired deletes. */
  putCookies(cookies: readonly Cookie[]): Promise<void>;
  /** Those that may have stored something. */
  origins(): string[];
  /** Without it, storage is reached by scripts in a blank page. */
  readonly storage?: DirectStorage;
  close(): Promise<void>;
}

export interface DirectStorage {
  readonly data: StorageData;
  change(change: StorageChange): void;
  /** Sets the one listener, which hears of every change before the call that made it ends. */
  watch(listener: ((cookies: readonly Cookie[], edits: StorageChange['edits']) => void) | undefined): void;
}

/** A request, or a socket's message, that a fork has not sent. */
export interface HeldWrite {
  /** Counts the writes that a page has held. */
  id: number;
  /** `SOCKET` for a message on a WebSocket. */
  method: string;
  url: string;
  headers: Record<string, string>;
  body: Uint8Array | null;
}

export interface PageState extends Pick<Navigation, 'url' | 'status'> {
  /** In any order. */
  warnings: EngineWarning[];
  held?: HeldWrite[];
}

export interface EnginePage {
  /** As of the end of the last call, or later. */
  readonly state: PageState;
  /** Set as soon as the page has been handed over. */
  listener: PageListener | undefined;
  /** A page has one call in progress at most. An `Operator` carries out most commands. */
  call<Name extends Command>(command: Name, ...args: Parameters<PageCommands[Name]>): Promise<Result<Name>>;
  /** Has the call in progress give the page no more input, drop a load that has no answer yet, and fail with `CANCELLED`. */
  cancel?(): void;
  close(): Promise<void>;
}

export type ResourceType =
  'document' | 'script' | 'stylesheet' | 'image' | 'font' | 'media' | 'fetch' | 'websocket' | 'other';

export interface DialogRecord {
  /** `file` is a file chooser, which only `upload` answers. */
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload' | 'file';
  message: string;
  accepted: boolean;
}

/** An exception or rejection that no script caught. */
export interface PageError {
  message: string;
  stack: string;
}

/** What happens in a page, its frames and its workers. What a call causes is told before the call ends. */
export type News =
  | { kind: 'console'; message: ConsoleMessage }
  | { kind: 'error'; error: PageError }
  | { kind: 'dialog'; dialog: DialogRecord }
  | { kind: 'navigated'; sameDocument: boolean }
  /** Redirects are part of the request that led to them. */
  | { kind: 'request'; id: number; method: string; url: string; type: ResourceType }
  | { kind: 'response'; id: number; status?: number; failure?: string; retryAfter?: string }
  | { kind: 'download'; url: string; name: string; bytes: Uint8Array; failure?: string }
  /** The page holds this password, which must not be shown. */
  | { kind: 'secret'; text: string }
  | { kind: 'closed' };

export interface PageListener {
  hear(news: News): void;
  /** Gives the popup its listener before it returns. */
  adopt(popup: EnginePage): void;
  /** What must stand round a request of the page, if anything must. */
  interceptor(type: ResourceType): Interceptor | undefined;
}
