import type { LiveGroup } from '@lb/core/live';
import type { AgentInit, FromAgent, RequestFacts, ToAgent } from '../messages.js';
import { observeFetch } from '../network/exchange.js';
import { CdpError, errorJson } from '../protocol/types.js';
import type { Client } from '../server/client.js';
import type { Browser } from './browser.js';
import type { BrowserContext } from './context.js';
import { Download } from './download.js';
import type { Session } from './session.js';
import { Target } from './target.js';

type Answer = (result?: string, error?: string) => void;

/** How long a page gets for its `unload` handlers before its scripts are stopped. */
const CLOSING_MS = 500;
const GONE = errorJson(new CdpError('Target closed'));

/** The main thread's end of a page and its popups, which share a worker's agent. */
export class Group {
  readonly live: LiveGroup;
  private readonly calls = new Map<number, { readonly session: Session; readonly answer: Answer }>();
  private readonly closing = new Map<Target, Promise<void>>();
  private readonly whenClosed = new Map<string, () => void>();
  private readonly downloads = new Map<number, Download>();
  private whenTraced: (() => void) | undefined;
  private lastCall = 0;
  private hasEnded = false;

  constructor(
    readonly browser: Browser,
    private readonly context: BrowserContext,
    init: AgentInit,
    owner: Client | undefined,
  ) {
    context.groups.add(this);
    this.live = context.live.open(init, owner, {
      receive: (message) => this.receive(message as FromAgent),
      lose: (error) => this.crash(error.message),
      fetch: (request, source, signal, send) => {
        const facts = source as RequestFacts;
        const target = browser.targets.get(facts.target);
        return target ? observeFetch(target, facts, request, signal, send) : send(request, (sent, next) => next(sent));
      },
    });
    if (Object.keys(context.permissions).length > 0)
      this.post({ kind: 'configure', options: { permissions: context.permissions } });
    if (browser.trace) this.post({ kind: 'trace', isOn: true });
  }

  post(message: ToAgent): void {
    if (!this.hasEnded) this.live.post(message);
  }

  call(session: Session, method: string, params: object, answer: Answer): void {
    if (this.hasEnded) {
      answer(undefined, GONE);
      return;
    }
    // Downloads are reported from this thread.
    if (method === 'Page.enable') session.enabled.add('Page');
    if (method === 'Page.disable') session.enabled.delete('Page');
    if (method === 'Page.navigate') this.live.owner ??= session.client;
    this.calls.set(++this.lastCall, { session, answer });
    this.post({ kind: 'command', call: this.lastCall, session: session.id, method, params });
  }

  forget(session: Session): void {
    for (const [id, call] of this.calls) {
      if (call.session !== session) continue;
      this.calls.delete(id);
      call.answer(undefined, GONE);
    }
    this.post({ kind: 'detach', session: session.id });
  }

  /** Settles once the agent has sent its last events, or has been too busy to. */
  endTrace(): Promise<void> {
    this.post({ kind: 'trace', isOn: false });
    return new Promise((resolve) => {
      this.whenTraced = resolve;
      setTimeout(resolve, CLOSING_MS).unref();
    });
  }

  closePage(page: Target): Promise<void> {
    if (!this.browser.targets.has(page.id)) return Promise.resolve();
    const closing =
      this.closing.get(page) ??
      new Promise<void>((resolve) => {
        const timer = setTimeout(() => (this.pages.length === 1 ? this.end() : this.live.stopScript()), CLOSING_MS);
        this.whenClosed.set(page.id, () => {
          clearTimeout(timer);
          this.closing.delete(page);
          resolve();
        });
        this.post({ kind: 'close', target: page.id });
      });
    this.closing.set(page, closing);
    return closing;
  }

  end(): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.live.close();
    this.context.groups.delete(this);
    for (const download of this.downloads.values()) download.cancel();
    for (const page of this.pages) this.removeTarget(page);
  }

  private get pages(): Target[] {
    return this.browser.pages.filter(({ group }) => group === this);
  }

  private removeTarget(target: Target): void {
    this.browser.remove(target);
    this.whenClosed.get(target.id)?.();
    this.whenClosed.delete(target.id);
  }

  crash(reason: string): void {
    for (const { answer } of this.calls.values())
      answer(undefined, errorJson(new CdpError(`Target crashed: ${reason}`)));
    this.calls.clear();
    for (const page of this.pages) {
      this.browser.status.note('page_crashed', { page: page.id, origin: URL.parse(page.url)?.origin, reason });
      for (const session of page.sessions) session.emit('Inspector.targetCrashed');
      for (const session of this.browser.discoverers(page)) {
        session.emit('Target.targetCrashed', { targetId: page.id, status: 'crashed', errorCode: 0 });
      }
    }
    this.end();
  }

  private receive(message: FromAgent): void {
    const { browser } = this;
    if (message.kind === 'reply') {
      this.calls.get(message.call)?.answer(message.result, message.error);
      this.calls.delete(message.call);
    } else if (message.kind === 'event') {
      for (const { sessions } of browser.clients)
        sessions.get(message.session)?.send(`"method":"${message.method}","params":${message.params}`);
    } else if (message.kind === 'traced') {
      browser.trace?.add(message.events);
      if (message.isLast) this.whenTraced?.();
    } else if (message.kind === 'opened') this.open(message);
    else {
      const target = browser.targets.get(message.target);
      if (target) this.hear(target, message);
    }
  }

  private open({ target: id, type, url, from, canAccessOpener }: FromAgent & { kind: 'opened' }): void {
    const source = this.browser.targets.get(from.target);
    if (type !== 'page' && !source) return;
    const target = Object.assign(new Target(id, type, this.context, this), { url, creator: source?.creator });
    if (type === 'page') target.opener = { ...from, canAccess: canAccessOpener };
    else target[type === 'worker' ? 'parent' : 'host'] = source;
    this.browser.add(target);
  }

  private hear(target: Target, message: FromAgent): void {
    switch (message.kind) {
      case 'changed':
        if (message.url === target.url && message.title === target.title) break;
        Object.assign(target, { url: message.url, title: message.title });
        this.browser.announceChange(target);
        break;
      case 'closed':
        if (!target.isStopped || target.sessions.size === 0) this.removeTarget(target);
        if (this.pages.length === 0) this.end();
        break;
      case 'navigationEnded':
        target.resources.endNavigation(message.loader, message.outcome);
        if (message.outcome === 'newPage')
          target.logEntries = target.logEntries.filter((entry) => entry.networkRequestId === message.loader);
        break;
      case 'log':
        target.log(message.entry);
        break;
      case 'download': {
        const { event } = message;
        if (event.kind === 'downloadStarted')
          this.downloads.set(event.request, new Download(this.browser, target, message.frame, event));
        else this.downloads.get(event.request)?.receive(event);
        if (event.kind === 'downloadEnded') this.downloads.delete(event.request);
      }
    }
  }
}
