import type { Interceptor } from '@lb/net';
import type { Cookie } from '@lb/net/cookies';
import type { ConsoleMessage } from '@lb/web';
import type { ContextOptions, LaunchOptions, PageSettings } from '../options.js';
import type { Navigation, Warning } from '../reading.js';
import type { Capture, HeldWrite, Restoration } from '../snapshots/capture.js';
import type { StorageChange, StorageData } from '../storage.js';
import type { Command, Outcome, PageCommands, Result } from './commands.js';

/** What `launch` takes as its `engine`. */
export type StartEngine = (options: LaunchOptions) => Engine | Promise<Engine>;

/** What loads and runs pages. Effects, routes, HAR, handles and the transcript are built above it, for every engine. */
export interface Engine {
  readonly name: string;
  newContext(options: ContextOptions): EngineContext;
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

export interface PageState extends Navigation {
  warnings: Warning[];
  held?: HeldWrite[];
}

/** What an engine can do whose pages are data. */
export interface Copier {
  /** Calls `adopt` with the copy and its context before anything happens in it. */
  fork(holdsWrites: boolean, adopt: (context: EngineContext, page: EnginePage) => void): Promise<void>;
  release(held: number): Promise<Outcome>;
  capture(id: string): Promise<Capture>;
  restore(capture: Capture, secrets: Readonly<Record<string, string>>): Promise<Restoration>;
  /** The hash that a capture would have. */
  digest(): Promise<string>;
  hibernate(): Promise<boolean>;
}

export interface EnginePage {
  /** As of the end of the last call. */
  readonly state: PageState;
  /** Set as soon as the page has been handed over. */
  listener: PageListener | undefined;
  readonly copier?: Copier;
  /** A page has one call in progress at most. An `Operator` carries out most commands. */
  call<Name extends Command>(command: Name, ...args: Parameters<PageCommands[Name]>): Promise<Result<Name>>;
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
