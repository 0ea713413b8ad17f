import type { Transport } from '@lb/net';
import { LbError } from './errors.js';

export interface PageOptions {
  /** The default is 1280 by 800. */
  viewport?: { width: number; height: number };
  /** Whether the page's own scripts run. `evaluate` works either way. */
  scripts?: boolean;
  /** Whether scripts, sheets, images and frames are fetched. */
  external?: boolean;
  /** Without layout there is no geometry, and only styles decide what is hidden. */
  layout?: boolean;
  parser?: 'parse5' | 'htmlparser2';
  /** The limit on a page's script heap. The default is 256. */
  heapMb?: number;
  /** The limit on each call, in milliseconds. The default is 30,000. */
  timeout?: number;
  /** The limit on all of a page's calls together, in milliseconds. */
  totalTimeout?: number;
}

export interface ContextOptions extends PageOptions {
  userAgent?: string;
  /** Added to every request. `Authorization` and `Cookie` go only to the origins given to `goto`. */
  headers?: Record<string, string>;
  /** Every other host is refused before any look-up. `*.example.org` covers that domain and all below it. */
  allowedDomains?: readonly string[];
  /** Requests at once to each host. The default is 8. */
  connections?: number;
}

export interface LaunchOptions extends ContextOptions {
  /** Paths, URLs or package names of modules whose default export is a `Plugin`. */
  plugins?: readonly string[];
  /** Without it, the usual proxy variables apply. */
  proxy?: string;
  /** Replaces the live network. */
  transport?: Transport;
  /** The most page threads to start. The default is one per core. */
  workers?: number;
}

export type PageSettings = Required<PageOptions> & { userAgent: string };

export const USER_AGENT = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) lb/1.0 Safari/537.36';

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

/** The options that are set, so that an undefined one does not hide a default. */
export function given<T extends object>(options: T): T {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as T;
}

export function pageSettings(options: ContextOptions): PageSettings {
  const {
    viewport = { width: 1280, height: 800 },
    scripts = true,
    external = true,
    layout = true,
    parser = 'parse5',
    heapMb = 256,
    timeout = 30_000,
    totalTimeout = Number.POSITIVE_INFINITY,
    userAgent = USER_AGENT,
  } = options;
  checkRange('viewport.width', viewport.width ?? Number.NaN, 1, 100_000);
  checkRange('viewport.height', viewport.height ?? Number.NaN, 1, 100_000);
  checkRange('heapMb', heapMb, 32, 2048);
  checkRange('timeout', timeout, 1);
  checkRange('totalTimeout', totalTimeout, 1);
  if (parser !== 'parse5' && parser !== 'htmlparser2')
    throw new LbError('BAD_OPTION', `there is no parser '${parser}'`);
  return { viewport, scripts, external, layout, parser, heapMb, timeout, totalTimeout, userAgent };
}
