import type { mockTransport } from '@lb/net';
import type { Emulation } from '@lb/web';
import { type EnvironmentOptions, emulationOf } from './environment.js';
import { LbError } from './errors.js';
import type { RequestOptions, TransportOptions } from './network-options.js';
import type { StorageState } from './storage.js';

/** With `text`, dialogs are accepted and a prompt gets that answer. */
export type DialogPolicy = 'accept' | 'dismiss' | { text: string };

/** `true` keeps profiles in memory, for as long as the browser lives. */
export type PersistenceOptions = boolean | { path?: string; profile?: string };

export interface NetworkOptions {
  /** Answers by URL, in place of the network. A string is an HTML page. Any other request fails. */
  mock?: Parameters<typeof mockTransport>[0];
}

export interface PageOptions {
  /** The default is 1280 by 800. */
  viewport?: { width: number; height: number };
  /** Whether the page's own scripts run. `evaluate` works either way. */
  scripts?: boolean;
  /** Whether scripts, sheets, images and frames are fetched. */
  external?: boolean;
  /** With `false`, pages cannot register a service worker, and none that is stored is used. */
  serviceWorkers?: boolean;
  /** Without layout there is no geometry, and only styles decide what is hidden. */
  layout?: boolean;
  /** Loads web fonts and the images in view with each page and action, as a picture would. */
  loadAssets?: boolean;
  parser?: 'parse5' | 'htmlparser2';
  /** The limit on a page's script heap. The default is 256. */
  heapMb?: number;
  /** The limit on each call, in milliseconds. The default is 30,000. */
  timeout?: number;
  /** The limit on all of a page's calls together, in milliseconds. */
  totalTimeout?: number;
  /** A `virtual` clock runs free during a call and stands still between calls, so that a run can be repeated. The default is `real`. */
  clock?: 'real' | 'virtual';
  /** Has `report` give a profile of the page. */
  trace?: boolean;
  /** Without a policy, dialogs are dismissed with a warning. */
  dialogs?: DialogPolicy;
}

export interface ContextOptions extends PageOptions, EnvironmentOptions, RequestOptions {
  userAgent?: string;
  network?: NetworkOptions;
  /** Keeps every request and response, bodies included, for `har()`. */
  har?: boolean;
  /** Keeps cookies and all that sites store in a SQLite file, or with `true` in memory. */
  persistence?: PersistenceOptions;
  /** Cookies and storage to start with, in Playwright's form, or a file of it. */
  storageState?: StorageState | string;
}

/** Those of `launch`, less the choice of an engine. */
export interface BrowserOptions extends ContextOptions, TransportOptions {
  /** Paths, URLs or package names of modules whose default export is a `Plugin`. */
  plugins?: readonly string[];
  /** What sizes flex items. The default, `native`, is faster and closer to Chromium. */
  flexSolver?: 'native' | 'yoga';
  /** The most page threads to start. The default is one per core. */
  workers?: number;
  /** How many idle pages each thread keeps awake. Past that, the longest idle hibernate. The default is 200. */
  awakePages?: number;
  network?: NetworkOptions & {
    /** Writes the whole run to this file when the browser closes. */
    record?: string;
    /** Takes every response from this recording or HAR file, in place of the network. */
    replay?: string;
  };
}

export type PageSettings = Required<Omit<PageOptions, 'dialogs'>> &
  Pick<PageOptions, 'dialogs'> &
  Emulation & { userAgent: string; awakePages: number; lastRef?: number; allowedDomains?: readonly string[] };

/** Without Chrome's token, sniffers take `Safari/537.36` for Safari 2. */
export const USER_AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36 lb/1.0';

export function checkRange(
  name: string,
  value: number | undefined,
  least: number,
  most = Number.POSITIVE_INFINITY,
): void {
  if (value === undefined || (typeof value === 'number' && value >= least && value <= most)) return;
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of at least ${least}`;
  throw new LbError('BAD_OPTION', `${name} must be a number ${range}, not ${value}`);
}

export function checkText(name: string, value: unknown): string {
  if (typeof value !== 'string') throw new LbError('BAD_OPTION', `${name} must be a string, not ${typeof value}`);
  return value;
}

export function checkViewport(viewport: { width: number; height: number }): void {
  checkRange('viewport.width', viewport?.width ?? Number.NaN, 1, 100_000);
  checkRange('viewport.height', viewport?.height ?? Number.NaN, 1, 100_000);
}

export function checkDialogPolicy(policy: DialogPolicy | undefined): void {
  if (policy === undefined || policy === 'accept' || policy === 'dismiss' || typeof policy?.text === 'string') return;
  throw new LbError('BAD_OPTION', "dialogs must be 'accept', 'dismiss' or { text }");
}

/** The options that are set, so that an undefined one does not hide a default. */
export function given<T extends object>(options: T): T {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as T;
}

export function pageSettings(options: BrowserOptions): PageSettings {
  const {
    viewport = { width: 1280, height: 800 },
    scripts = true,
    external = true,
    serviceWorkers = true,
    layout = true,
    loadAssets = false,
    parser = 'parse5',
    heapMb = 256,
    timeout = 30_000,
    totalTimeout = Number.POSITIVE_INFINITY,
    userAgent = USER_AGENT,
    clock = 'real',
    trace = false,
    awakePages = 200,
    dialogs,
  } = options;
  if (loadAssets && !layout) throw new LbError('BAD_OPTION', 'loadAssets needs layout, which is off');
  checkViewport(viewport);
  checkDialogPolicy(dialogs);
  checkRange('heapMb', heapMb, 32, 2048);
  checkRange('awakePages', awakePages, 0);
  checkRange('timeout', timeout, 1);
  checkRange('totalTimeout', totalTimeout, 1);
  if (clock !== 'real' && clock !== 'virtual')
    throw new LbError('BAD_OPTION', `there is no clock '${clock}', only real and virtual`);
  if (parser !== 'parse5' && parser !== 'htmlparser2')
    throw new LbError('BAD_OPTION', `there is no parser '${parser}'`);
  return {
    viewport,
    scripts,
    external,
    serviceWorkers,
    layout,
    loadAssets,
    parser,
    heapMb,
    timeout,
    totalTimeout,
    clock,
    trace,
    awakePages,
    userAgent,
    dialogs,
    allowedDomains: options.allowedDomains,
    ...emulationOf(options),
  };
}
