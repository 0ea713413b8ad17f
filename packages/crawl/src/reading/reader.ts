import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Browser,
  type Context,
  type ContextOptions,
  type LaunchOptions,
  LbError,
  launch,
  type Page,
  type ReadOptions,
  type View,
} from '@lb/core';
import { faultOf } from '@lb/core/engine';
import { isLoopback, liveTransport, Session, type Transport, UrlGuard } from '@lb/net';
import { isPassing, isPassingStatus } from '../causes.js';
import {
  failure,
  JOB_VERSION,
  type Job,
  LONGEST_RETRY_AFTER_MS,
  type Outcome,
  type Plan,
  SHARED_OPTIONS,
} from '../job.js';
import { Scope } from '../scope.js';
import { sorted, tidy, withoutSession } from '../urls.js';
import { BackOff } from './back-off.js';
import { type Gate, holdOf } from './gate.js';
import { likenessOf, linksOf } from './links.js';
import { forbidsFollowing } from './robots.js';
import { shortfallOf } from './shortfall.js';
import { SiteFiles } from './site-files.js';
import { entriesOf } from './sitemap.js';

/** Opens the URL in the page and gives its output. */
export type Visit = (page: Page, url: string, task: unknown) => Promise<string>;

const DEFAULT_RATE = 5;
const LONGEST_DELAY_MS = 60_000;
const KEPT_CRAWLS = 4;
const FATAL = /^BAD_(SELECTOR|OPTION|PLUGIN|PROXY)$/;

const statusError = (status: number) => new LbError(`HTTP_${status}`, `the server answered with status ${status}`);

const viewPage: Visit = async (page, url, task) => {
  const { blocked } = await page.goto(url);
  if (blocked) throw new LbError(blocked.code, blocked.message);
  const { dump, read } = task as { dump?: View; read?: ReadOptions };
  return page.view(dump, read);
};

export const sharedOptions = (options: ContextOptions): Plan['context'] =>
  Object.fromEntries(SHARED_OPTIONS.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])));

/** Ends a job whose host is held, which leaves its place to another host's. */
class Held extends Error {
  constructor(readonly ms: number) {
    super('its host is failing, or has asked for a wait');
  }
}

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
    const outcome = await this.carryOut(job).catch((error) => this.failureOf(job.url, error));
    const { retry, isUntried } = outcome;
    const after = retry && !retry.isAnswered && !isUntried ? this.backOff.msOf(host) : 0;
    if (after === 0) return outcome;
    await this.gate.hold(holdOf(job.plan.id, host), Math.min(after, LONGEST_RETRY_AFTER_MS));
    return { ...outcome, retry: { ...retry, after } };
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.browser.close();
    await this.options.transport.close?.();
  }

  private failureOf(url: string, error: unknown, isAnswered = false): Outcome {
    if (this.closing.signal.aborted) throw error;
    if (error instanceof Held)
      return { ...failure(url, 'HOST_HELD', error.message), retry: { after: error.ms }, isUntried: true };
    const { code, message } = faultOf(error);
    const retry = isPassing(code) ? { after: 0, isAnswered } : undefined;
    return { ...failure(url, code, message), retry, isFatal: FATAL.test(code) };
  }

  private async carryOut({ plan, kind, url }: Job): Promise<Outcome> {
    if (plan.version !== JOB_VERSION)
      throw new LbError(
        'BAD_OPTION',
        `a worker reads jobs of version ${JOB_VERSION}, not ${plan.version}; run the same lb everywhere`,
      );
    if (!tidy(url)) throw new LbError('BAD_URL', `cannot crawl '${url}'`);
    const site = this.siteOf(plan);
    const { scope, files } = site;
    const { origin } = new URL(url);
    site.jobs++;
    try {
      await this.checkHold(plan, url);
      if (kind === 'page') return await this.readPage(site, url);
      const named =
        kind === 'site' ? (await files.robots(origin)).sitemaps.flatMap((each) => tidy(each, origin) ?? []) : [];
      if (named.length > 0) return { sitemaps: named.filter((each) => scope.hasHostOf(each)) };
      const address = kind === 'site' ? `${origin}/sitemap.xml` : url;
      if (kind === 'site' && !(await this.isAllowed(site, address))) return {};
      await this.takeTurn(site, address);
      const text = await files.sitemap(address);
      if (text === undefined) return { cause: kind === 'sitemap' ? 'MISSING' : undefined };
      const { links, sitemaps } = entriesOf(text, address);
      return {
        links: await this.toFollow(site, links, origin),
        sitemaps: sitemaps.filter((each) => scope.hasHostOf(each)),
      };
    } finally {
      site.jobs--;
    }
  }

  private async readPage(site: Site, url: string): Promise<Outcome> {
    const { plan, context } = site;
    if (!(await this.isAllowed(site, url))) return { cause: 'ROBOTS' };
    const address = await this.spell(site, url);
    await this.takeTurn(site, url);
    // A worker's precaching would ignore robots.txt and the rate, and its answers would hide the server's.
    const page = await context.newPage({ serviceWorkers: false });
    const nofollow = new Set<string | undefined>();
    let refusal: Outcome | undefined;
    page.route(
      ({ type }) => type === 'document',
      async (route) => {
        route.onResponse(({ headers }) => {
          if (headers.some(([name, value]) => name === 'x-robots-tag' && forbidsFollowing(value)))
            nofollow.add(tidy(route.request.url));
        });
        // Until the page has made a request of its own, each document is a redirect of the first.
        if (page.requests().length > 1) return;
        refusal = await this.screen(site, url, route.request.url).catch((error) => this.failureOf(url, error));
        if (refusal) route.abort();
      },
    );
    try {
      const output = await this.visit(page, address, plan.task);
      const [status, warnings, end] = [page.status(), page.warnings(), tidy(page.url())];
      if (isPassingStatus(status)) throw statusError(status);
      refusal = await this.screen(site, url, page.url());
      if (refusal) return refusal;
      const lineUrl = await this.spell(site, withoutSession(end ?? url));
      const found = plan.robots && nofollow.has(end) ? [] : await linksOf(page, plan.robots);
      const links = await this.toFollow(site, found, new URL(lineUrl).origin);
      return {
        line: { url: lineUrl, ok: true, status, output, warnings: warnings.length > 0 ? warnings : undefined },
        cause: status >= 400 ? `HTTP_${status}` : undefined,
        links,
        likeness: await likenessOf(page, lineUrl, links),
        ...shortfallOf(page),
      };
    } catch (error) {
      const status = page.status();
      return (
        refusal ??
        (isPassingStatus(status) ? this.failureOf(url, statusError(status)) : this.failureOf(url, error, status > 0))
      );
    } finally {
      for (const request of page.requests()) this.backOff.note(request);
      await page.close();
    }
  }

  /** The links that belong to the crawl. Those to another origin are spelled when they are read, and its rules known. */
  private toFollow(site: Site, links: readonly string[], origin: string): Promise<string[]> {
    const kept = links.filter((link) => site.scope.has(link));
    return Promise.all(kept.map((link) => (new URL(link).origin === origin ? this.spell(site, link) : link)));
  }

  /** Sorts the parameters, so that a page has one URL, unless robots.txt forbids it in either order. */
  private async spell(site: Site, url: string): Promise<string> {
    const other = sorted(url);
    return other === url || ((await this.isAllowed(site, url)) && (await this.isAllowed(site, other))) ? other : url;
  }

  /** Gives what to report if a page leads where the crawl may not go. */
  private async screen(site: Site, from: string, to: string): Promise<Outcome | undefined> {
    const url = tidy(to) ?? from;
    if (url === from) return undefined;
    if (site.scope.excludes(url))
      return failure(from, 'OUT_OF_SCOPE', `it redirects to ${url}, which is outside the crawl`);
    return (await this.isAllowed(site, url)) ? undefined : { cause: 'ROBOTS' };
  }

  private async checkHold(plan: Plan, url: string): Promise<void> {
    const ms = await this.gate.pass(holdOf(plan.id, new URL(url).host), 0);
    if (ms > 0) throw new Held(ms);
  }

  private async isAllowed({ plan, files }: Site, url: string): Promise<boolean> {
    return !plan.robots || (await files.robots(new URL(url).origin)).allows(url);
  }

  private async takeTurn({ plan, files }: Site, url: string): Promise<void> {
    const { host, hostname, origin } = new URL(url);
    const rate = plan.rate ?? (isLoopback(hostname) ? 0 : DEFAULT_RATE);
    const delay = plan.robots ? Math.min((await files.robots(origin)).delayMs, LONGEST_DELAY_MS) : 0;
    for (;;) {
      await this.checkHold(plan, url);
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
    const { scope, context } = plan;
    const { allowedDomains = context.allowedDomains, httpCredentials = [] } = this.options;
    const options: ContextOptions = {
      ...sharedOptions(context),
      allowedDomains,
      credentialOrigins: this.options.credentialOrigins ?? context.credentialOrigins ?? scope.starts,
      httpCredentials: [context.httpCredentials ?? [], httpCredentials].flat(),
      untrustedUrls: new UrlGuard(scope.starts),
    };
    const { userAgent = 'lb', timeout = 30_000 } = options;
    const files = new SiteFiles(new Session({ ...this.options, ...options, userAgent }), timeout, this.backOff);
    const site = { plan, scope: new Scope(scope), context: this.browser.newContext(options), files, jobs: 0 };
    this.sites.set(plan.id, site);
    return site;
  }
}
