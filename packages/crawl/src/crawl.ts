import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import type { ReadOptions } from '@lb/core';
import { type LaunchOptions, LbError, type View } from '@lb/core';
import type { Log } from '@lb/monitor';
import { addressWithoutCredentials, loginOf, withoutCredentials } from '@lb/net';
import { Coordinator, type Progress } from './coordinator.js';
import { Frontier } from './frontier.js';
import { type Dispatcher, JOB_VERSION, type Plan } from './job.js';
import { Output } from './output.js';
import { holdOf, LocalGate } from './reading/gate.js';
import { Reader, sharedOptions, type Visit } from './reading/reader.js';
import { dispatchThrough } from './redis/dispatcher.js';
import { resume } from './resume.js';
import { Scope } from './scope.js';
import { sorted, tidy } from './urls.js';

export type { Progress };

export interface CrawlOptions {
  urls: readonly string[];
  /** The file of JSON lines. */
  out: string;
  /** The SQLite file from which the crawl carries on. The default is `out` with `.sqlite` added. */
  state?: string;
  /** How many links from a starting URL to go. */
  depth?: number;
  /** How many lines to write. */
  limit?: number;
  /** Other hosts to follow links to. `*.example.org` covers that domain and all below it. */
  hosts?: readonly string[];
  /** Parts of a URL, in which `*` stands for anything and `$` for its end. */
  include?: readonly string[];
  exclude?: readonly string[];
  /** Sitemaps to read, or whether to look for them. They are looked for unless there is a `depth`. */
  sitemaps?: boolean | readonly string[];
  /** Whether robots.txt is obeyed, as it is by default. */
  robots?: boolean;
  /** Pages a second from each host, or 0 for no limit. The default is 5, and no limit on loopback. */
  rate?: number;
  /** Further tries of a page that fails for a passing reason. The default is 4. */
  retries?: number;
  /** Pages at once in this process. The default is 8. With `redis`, 0 leaves them all to workers. */
  concurrency?: number;
  /** Shares the work with every worker on this Redis or Valkey server. */
  redis?: string;
  /** Any JSON, which is given to `visit`. Without one, it may name a view and its options: `{ dump: 'markdown', read: { article: true } }`. */
  task?: { dump?: View; read?: ReadOptions } | object;
  visit?: Visit;
  browser?: LaunchOptions;
  /** Stops the crawl, so that it can carry on later. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Hears of trouble with Redis, and of hosts that are held or given up. */
  log?: Log;
}

function checked(written: string): string {
  const url = tidy(written);
  if (!url)
    throw new LbError(
      'BAD_URL',
      `cannot crawl '${addressWithoutCredentials(written)}', which is not an http or https URL`,
    );
  return url;
}

/** Credentials belong to the URLs that the user gave. Those written in a URL go with the plan, and not into the frontier. */
function credentialsOf({ urls, sitemaps, browser = {} }: CrawlOptions): Plan['context'] {
  const named = [...urls, ...(typeof sitemaps === 'object' ? sitemaps : [])].filter(checked).map((url) => new URL(url));
  const logins = named.flatMap((url) => {
    const login = loginOf(url);
    return login ? { ...login, origin: url.origin, send: 'always' as const } : [];
  });
  return {
    credentialOrigins: browser.credentialOrigins ?? [...new Set(named.map(({ origin }) => origin))],
    httpCredentials: [...logins, ...[browser.httpCredentials ?? []].flat()],
  };
}

function planOf(options: CrawlOptions): Plan {
  const { urls, hosts = [], include = [], exclude = [], robots = true, rate, task = {}, browser = {} } = options;
  if (urls.length === 0) throw new LbError('BAD_OPTION', 'a crawl needs a URL to start from');
  for (const name of ['depth', 'limit', 'rate', 'retries', 'concurrency'] as const) {
    const least = name === 'concurrency' && options.redis === undefined ? 1 : 0;
    if (!((options[name] ?? least) >= least))
      throw new LbError('BAD_OPTION', `${name} must be at least ${least}, not ${options[name]}`);
  }
  const scope = { starts: urls.map(checked).map(sorted), hosts, include, exclude };
  const context = { ...sharedOptions(browser), ...credentialsOf(options) };
  return { version: JOB_VERSION, id: randomUUID(), scope, robots, rate, context, task };
}

async function dispatcherOf(options: CrawlOptions, plan: Plan): Promise<Dispatcher> {
  const { redis, concurrency = 8, browser = {}, visit, log } = options;
  if (redis !== undefined) return dispatchThrough({ redis, concurrency, browser, visit, log }, plan);
  const gate = new LocalGate();
  const reader = await Reader.start(browser, gate, visit);
  return {
    width: concurrency,
    async run(job) {
      const outcome = await reader.read(job);
      // Each page would wait for the store in vain. Among workers, another may take the page.
      return outcome.cause === 'STORE_BUSY' ? { ...outcome, isFatal: true } : outcome;
    },
    hold: (host, ms) => void gate.hold(holdOf(plan.id, host), ms),
    close: () => reader.close(),
  };
}

/** Writes a line for each page of a site. Called again with the same options, it carries on and retries what failed. */
export async function crawl(options: CrawlOptions): Promise<Progress> {
  const { out, state = `${out}.sqlite`, depth, sitemaps = depth === undefined } = options;
  const { limit = Number.POSITIVE_INFINITY, retries = 4, signal, onProgress, log } = options;
  const plan = planOf(options);
  const listed = typeof sitemaps === 'boolean' ? [] : sitemaps.map(checked);
  const output = new Output(out);
  let frontier: Frontier | undefined;
  let dispatcher: Dispatcher | undefined;
  try {
    if (output.size > 0 && !fs.existsSync(state))
      throw new LbError(
        'FILE',
        `${out} is not empty, and there is no ${state} to carry on from; move it or name another file`,
      );
    dispatcher = await dispatcherOf(options, plan);
    const opened = new Frontier(state, depth);
    frontier = opened;
    const settings = JSON.stringify({ ...plan.scope, depth, robots: plan.robots, task: plan.task });
    if (opened.change(() => withoutCredentials(opened.settle(settings))) !== withoutCredentials(settings))
      throw new LbError(
        'BAD_OPTION',
        `${state} holds a crawl with other URLs or options; delete it and ${out}, or name another file`,
      );
    // Under a limit, new pages would otherwise take the places of those that failed.
    resume(output, opened, new Scope(plan.scope), Number.isFinite(limit));
    opened.change(() => {
      const starts = options.urls.map(checked);
      opened.add('page', starts, 0);
      opened.add('sitemap', listed, 0);
      if (sitemaps === true)
        opened.add(
          'site',
          starts.map((start) => new URL(start).origin),
          0,
        );
    });
    return await new Coordinator(opened, output, dispatcher, plan, { limit, retries, signal, onProgress, log }).run();
  } finally {
    frontier?.close();
    output.close();
    await dispatcher?.close();
  }
}
