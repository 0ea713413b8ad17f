import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Browser,
  type Context,
  type ContextOptions,
  type LaunchOptions,
  LbError,
  launch,
  type Page,
  type View,
} from '@lb/core';
import { faultOf } from '@lb/core/engine';
import { isLoopback, liveTransport, Session, type Transport } from '@lb/net';
import { failure, JOB_VERSION, type Job, type Outcome, type Plan, SHARED_OPTIONS } from '../job.js';
import { normalize, Scope } from '../scope.js';
import { BackOff } from './back-off.js';
import type { Gate } from './gate.js';
import { entriesOf, linksOf } from './links.js';
import { isPassing, SiteFiles } from './site-files.js';

/** Opens the URL in the page and gives its output. */
export type Visit = (page: Page, url: string, task: unknown) => Promise<string>;

const DEFAULT_RATE = 5;
const [LONGEST_DELAY_MS, LONGEST_RETRY_AFTER_MS] = [60_000, 600_000];
const KEPT_CRAWLS = 4;
const PASSING = /^(CONNECTION_\w+|DNS|BAD_RESPONSE|NO_RESPONSE|TIMEOUT|WORKER_\w+|HTTP_\d+)$/;
const CUT_SHORT = /^(CONNECTION_FAILED|TIME_LIMIT)$/;
const FATAL = /^BAD_(SELECTOR|OPTION|PLUGIN|PROXY)$/;

const statusError = (status: number) => new LbError(`HTTP_${status}`, `the server answered with status ${status}`);

const viewPage: Visit = async (page, url, task) => {
  const { blocked } = await page.goto(url);
  if (blocked) throw new LbError(blocked.code, blocked.message);
  return page.view((task as { dump?: View }).dump);
};

export const sharedOptions = (options: ContextOptions): Plan['context'] =>
  Object.fromEntries(SHARED_OPTIONS.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])));

/** What a reader keeps for one crawl. */
interface Site {
  readonly plan: Plan;
  readonly scope: Scope;
  readonly context: Context;
  readonly files: SiteFiles;
  jobs: number;
}

/** Carries out jobs in a browser of its own, as politely as their plan asks. */
export class Reader {
  private readonly sites = new Map<string, Site>();
  private readonly backOff = new BackOff();
  private readonly closing = new AbortController();

  private constructor(
    private readonly browser: Browser,
    private readonly options: LaunchOptions & { transport: Transport },
    private readonly gate: Gate,
    private readonly visit: Visit,
  ) {}

  static async start(options: LaunchOptions, gate: Gate, visit = viewPage): Promise<Reader> {
    const shared = { ...options, transport: options.transport ?? liveTransport({ proxy: options.proxy }) };
    const browser = await launch(typeof options.engine === 'function' ? options : shared);
    return new Reader(browser, shared, gate, visit);
  }

  async read(job: Job): Promise<Outcome> {
    const { host } = new URL(job.url);
    const outcome = await this.carryOut(job).catch((error): Outcome => {
      if (this.closing.signal.aborted) throw error;
      const { code, message } = faultOf(error);
      return {
        ...failure(job.url, code, message),
        retry: PASSING.test(code) ? { after: 0 } : undefined,
        isFatal: FATAL.test(code),
      };
    });
    const after = outcome.retry ? this.backOff.msOf(host) : 0;
    if (after === 0) return outcome;
    if (after > LONGEST_RETRY_AFTER_MS) return { ...outcome, retry: undefined };
    await this.gate.hold(host, after);
    return { ...outcome, retry: { ...outcome.retry, after } };
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.browser.close();
    await this.options.transport.close?.();
  }

  private async carryOut({ plan, kind, url }: Job): Promise<Outcome> {
    if (plan.version !== JOB_VERSION)
      throw new LbError(
        'BAD_OPTION',
        `a worker reads jobs of version ${JOB_VERSION}, not ${plan.version}; run the same lb everywhere`,
      );
    if (!normalize(url)) throw new LbError('BAD_URL', `cannot crawl '${url}'`);
    const site = this.siteOf(plan);
    const { scope, files } = site;
    const { origin } = new URL(url);
    site.jobs++;
    try {
      if (kind === 'page') return await this.readPage(site, url);
      const named =
        kind === 'site' ? (await files.robots(origin)).sitemaps.flatMap((each) => normalize(each, origin) ?? []) : [];
      if (named.length > 0) return { sitemaps: named.filter((each) => scope.hasHostOf(each)) };
      const address = kind === 'site' ? `${origin}/sitemap.xml` : url;
      if (kind === 'site' && !(await this.isAllowed(site, address))) return {};
      await this.takeTurn(site, address);
      const text = await files.sitemap(address);
      if (text === undefined) return { cause: kind === 'sitemap' ? 'MISSING' : undefined };
      const { links, sitemaps } = entriesOf(text, address);
      return {
        links: links.filter((link) => scope.has(link)),
        sitemaps: sitemaps.filter((each) => scope.hasHostOf(each)),
      };
    } finally {
      site.jobs--;
    }
  }

  private async readPage(site: Site, url: string): Promise<Outcome> {
    const { plan, scope, context } = site;
    if (!(await this.isAllowed(site, url))) return { cause: 'ROBOTS' };
    const page = await context.newPage();
    let refusal: Outcome | undefined;
    // Until the page has made a request of its own, each document is a redirect of the first.
    page.route(
      ({ type }) => type === 'document' && page.requests().length <= 1,
      async (route) => {
        refusal = await this.screen(site, url, route.request.url);
        if (refusal) route.abort();
      },
    );
    try {
      await this.takeTurn(site, url);
      const output = await this.visit(page, url, plan.task);
      const [status, warnings] = [page.status(), page.warnings()];
      if (isPassing(status)) throw statusError(status);
      const cut = warnings.find(({ code }) => CUT_SHORT.test(code));
      refusal = await this.screen(site, url, page.url());
      if (refusal) return refusal;
      return {
        line: {
          url: normalize(page.url()) ?? url,
          ok: true,
          status,
          output,
          warnings: warnings.length > 0 ? warnings : undefined,
        },
        cause: status >= 400 ? `HTTP_${status}` : undefined,
        links: (await linksOf(page, plan.robots)).filter((link) => scope.has(link)),
        // What the page itself lacks is worth every try. A slow script or a lost image is worth one.
        retry: cut && { after: 0, times: cut.message.includes(page.url()) ? undefined : 1 },
      };
    } catch (error) {
      if (refusal) return refusal;
      throw isPassing(page.status()) ? statusError(page.status()) : error;
    } finally {
      for (const request of page.requests()) this.backOff.note(request);
      await page.close();
    }
  }

  /** Gives what to report if a page leads where the crawl may not go. */
  private async screen(site: Site, from: string, to: string): Promise<Outcome | undefined> {
    const url = normalize(to) ?? from;
    if (url === from) return undefined;
    if (site.scope.excludes(url))
      return failure(from, 'OUT_OF_SCOPE', `it redirects to ${url}, which is outside the crawl`);
    return (await this.isAllowed(site, url)) ? undefined : { cause: 'ROBOTS' };
  }

  private async isAllowed({ plan, files }: Site, url: string): Promise<boolean> {
    return !plan.robots || (await files.robots(new URL(url).origin)).allows(url);
  }

  private async takeTurn({ plan, files }: Site, url: string): Promise<void> {
    const { host, hostname, origin } = new URL(url);
    const rate = plan.rate ?? (isLoopback(hostname) ? 0 : DEFAULT_RATE);
    const delay = plan.robots ? Math.min((await files.robots(origin)).delayMs, LONGEST_DELAY_MS) : 0;
    for (;;) {
      const wait = await this.gate.pass(host, Math.max(rate && 1000 / rate, delay));
      if (wait === 0) return;
      await sleep(wait, undefined, { signal: this.closing.signal });
    }
  }

  private siteOf(plan: Plan): Site {
    const kept = this.sites.get(plan.id);
    if (kept) return kept;
    for (const [id, { jobs, context }] of this.sites) {
      if (this.sites.size < KEPT_CRAWLS || jobs > 0) continue;
      this.sites.delete(id);
      void context.close();
    }
    const { transport, allowPrivateNetwork, allowedDomains = plan.context.allowedDomains } = this.options;
    const options = { ...sharedOptions(plan.context), allowedDomains };
    const { userAgent = 'lb', headers, timeout = 30_000 } = options;
    const files = new SiteFiles(
      new Session({ transport, userAgent, headers, allowedDomains, allowPrivateNetwork }),
      timeout,
      this.backOff,
    );
    const site = { plan, scope: new Scope(plan.scope), context: this.browser.newContext(options), files, jobs: 0 };
    this.sites.set(plan.id, site);
    return site;
  }
}
