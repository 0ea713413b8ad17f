import type { LaunchOptions } from '@lb/core';
import type { Log } from '@lb/monitor';
import type { Pipe } from './line.js';

export interface ServeOptions
  extends Pick<
    LaunchOptions,
    | 'allowedDomains'
    | 'allowPrivateNetwork'
    | 'clientCertificates'
    | 'connections'
    | 'credentialOrigins'
    | 'colorScheme'
    | 'deviceScaleFactor'
    | 'flexSolver'
    | 'hasMouse'
    | 'languages'
    | 'locale'
    | 'scripts'
    | 'timeZone'
    | 'headers'
    | 'heapMb'
    | 'httpCredentials'
    | 'ignoreHTTPSErrors'
    | 'layout'
    | 'parser'
    | 'plugins'
    | 'proxy'
    | 'timeout'
    | 'transport'
    | 'userAgent'
    | 'viewport'
    | 'workers'
  > {
  /** The script engine, which is `quickjs` by default. `v8` is faster on heavy pages, and isolates less. */
  engine?: 'quickjs' | 'v8';
  /** The default is 127.0.0.1. Any address but a loopback one needs a `token`. */
  host?: string;
  /** The default is 9222, and 0 takes any free port. */
  port?: number;
  /** Clients must then send it, as `?token=` or as `Authorization: Bearer`. */
  token?: string;
  /** Origins whose pages may connect, or `*`. Without this, none may. */
  allowedOrigins?: readonly string[];
  /** How many pages may be open at once. The default is 200. */
  maxPages?: number;
  /** Hears of clients, pages, crashes and refusals. */
  log?: Log;
  /** A SQLite file that keeps the default context's storage and lasting cookies. */
  store?: string;
  /** The pages to start with. The default is one blank page. */
  startUrls?: readonly string[];
  /** What `Browser.getBrowserCommandLine` answers. */
  commandLine?: readonly string[];
  /** A client that is there from the start. The server closes when it leaves. */
  pipe?: Pipe;
}
