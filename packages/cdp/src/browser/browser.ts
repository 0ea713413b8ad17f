import { randomUUID } from 'node:crypto';
import { keepInStore, LiveEngine, USER_AGENT } from '@lb/core/live';
import { fail, invalid } from '../protocol/types.js';
import type { Client } from '../server/client.js';
import type { ServeOptions } from '../server/options.js';
import { Status } from '../server/status.js';
import { autoAttach, passes } from './attachment.js';
import { BrowserContext } from './context.js';
import type { Download } from './download.js';
import { Group } from './group.js';
import { randomId } from './ids.js';
import type { Session } from './session.js';
import { Target } from './target.js';
import type { Trace } from './trace.js';

/** Drivers choose what to send by this, so it is the Chrome whose protocol lb speaks. */
export const PRODUCT = 'Chrome/156.0.8078.0';
const DEFAULT_MAX_PAGES = 200;

/** All that the server has open. */
export class Browser {
  readonly target = new Target(randomUUID(), 'browser');
  readonly targets = new Map<string, Target>();
  readonly contexts = new Map<string, BrowserContext>();
  readonly clients = new Set<Client>();
  /** Of one that is over, only the id is kept. */
  readonly downloads = new Map<string, Download | undefined>();
  readonly defaultContext: BrowserContext;
  readonly version;
  readonly status: Status;
  trace: Trace | undefined;

  private closeStore: (() => Promise<void>) | undefined;

  private constructor(
    readonly options: ServeOptions,
    private readonly engine: LiveEngine,
    readonly shutDown: () => void,
  ) {
    const userAgent = options.userAgent ?? USER_AGENT;
    this.version = { protocolVersion: '1.3', product: PRODUCT, revision: '', userAgent, jsVersion: '', engine: 'lb' };
    this.status = new Status(this, options.log);
    this.defaultContext = this.newContext();
  }

  static async start(options: ServeOptions, shutDown: () => void): Promise<Browser> {
    const engine = await LiveEngine.start(options, new URL('./cdp-worker.js', import.meta.url));
    try {
      const browser = new Browser(options, engine, shutDown);
      if (options.store) browser.closeStore = await keepInStore(browser.defaultContext.live, options.store);
      return browser;
    } catch (error) {
      await engine.close();
      throw error;
    }
  }

  get maxPages(): number {
    return this.options.maxPages ?? DEFAULT_MAX_PAGES;
  }

  get pages(): Target[] {
    return [...this.targets.values()].filter(({ type }) => type === 'page');
  }

  newContext(creator?: Client, endsWithCreator?: boolean, proxy?: ServeOptions['proxy']): BrowserContext {
    if (this.contexts.size > this.maxPages) fail('Too many browser contexts are open');
    const context = new BrowserContext(this.engine.newContext({ proxy }), creator, endsWithCreator);
    this.contexts.set(context.id, context);
    return context;
  }

  contextById(id: string | undefined): BrowserContext {
    return id === undefined
      ? this.defaultContext
      : (this.contexts.get(id) ?? invalid(`Failed to find browser context with id ${id}`));
  }

  targetById(id: string): Target {
    return (id === this.target.id ? this.target : this.targets.get(id)) ?? invalid('No target with given id found');
  }

  async closeContext(context: BrowserContext): Promise<void> {
    this.contexts.delete(context.id);
    await Promise.all(this.pages.filter((page) => page.context === context).map((page) => page.close()));
    await context.live.close();
  }

  openPage(context: BrowserContext, url: string, creator?: Client): Target {
    const reason = this.status.trouble();
    if (reason) {
      this.status.note('page_refused', { reason });
      fail(reason);
    }
    const id = randomId();
    const page = new Target(id, 'page', context, new Group(this, context, { target: id, url }, creator));
    return this.add(Object.assign(page, { url, creator }));
  }

  /** Makes a new page or worker known to the clients. */
  add(target: Target): Target {
    const added = [target];
    if (target.type === 'page') {
      target.parent = Object.assign(new Target(randomId(), 'tab', target.context, target.group), { page: target });
      added.unshift(target.parent);
      this.status.note('page_opened', { page: target.id });
    }
    for (const each of added) {
      this.targets.set(each.id, each);
      for (const session of this.discoverers(each)) session.emit('Target.targetCreated', { targetInfo: each.info() });
    }
    for (const each of added) {
      const watched = each.type === 'worker' ? (each.parent as Target) : this.target;
      for (const session of [...watched.sessions]) autoAttach(session, each);
    }
    target.stopWaitingFor(() => false);
    return target;
  }

  remove(target: Target): void {
    if (!this.targets.delete(target.id)) return;
    for (const other of this.targets.values()) if (other.parent === target || other.host === target) this.remove(other);
    for (const session of target.sessions) {
      if (!session.parent) session.emit('Inspector.detached', { reason: 'target_closed' });
      session.detach();
      if (!session.parent) session.client.close();
    }
    for (const session of this.discoverers(target)) session.emit('Target.targetDestroyed', { targetId: target.id });
    if (target.type !== 'page') return;
    this.status.note('page_closed', { page: target.id, origin: URL.parse(target.url)?.origin });
    this.remove(target.parent as Target);
  }

  announceChange(target: Target): void {
    if (!this.targets.has(target.id)) return;
    for (const session of this.discoverers(target))
      session.emit('Target.targetInfoChanged', { targetInfo: target.info() });
  }

  discoverers(target: Target): Session[] {
    const sessions = [...this.clients].flatMap((client) => [...client.sessions.values()]);
    return sessions.filter(({ discovery }) => discovery && passes(target, discovery.filter));
  }

  async close(): Promise<void> {
    // What pages write as they unload belongs in the store.
    const stored = this.closeStore ? this.pages.filter(({ context }) => context === this.defaultContext) : [];
    await Promise.all(stored.filter(({ url }) => url !== 'about:blank').map((page) => page.close()));
    for (const context of this.contexts.values()) for (const group of context.groups) group.end();
    for (const client of this.clients) client.close();
    await Promise.all([...this.contexts.values()].map((context) => context.live.close()));
    await Promise.all([this.engine.close(), this.closeStore?.()]);
  }
}
