import { type Interceptor, type NetRequest, type NetResponse, type Requester, Session } from '@lb/net';
import { type Cookie, changesBetween } from '@lb/net/cookies';
import type { Question } from '@lb/web';
import type { DirectStorage, EngineContext, EnginePage } from '../../engine/engine.js';
import type { Deck } from '../../history/deck.js';
import { clientHeadersOf } from '../../model/environment.js';
import { toLbError } from '../../model/errors.js';
import { type ContextOptions, checkRange, type PageSettings, USER_AGENT } from '../../model/options.js';
import { applyStorageChange, storageChangesTo } from '../../model/storage.js';
import type { ContextChange, LockChange } from '../messages.js';
import { Group } from './group.js';
import { LockKeeper } from './lock-keeper.js';
import type { Pool } from './pool.js';
import type { Services } from './services.js';
import type { PageThread } from './thread.js';
import { WebLocks } from './web-locks.js';

interface Surroundings extends Pick<Services, 'transport' | 'plugins'> {
  pool: Pick<Pool, 'choose'>;
  deck?: Deck;
}

/** Where a store keeps the hosts that insist on TLS. Every other area is named for an origin. */
const HSTS_AREA = 'hsts';

/** After an origin, the area whose keys are the scopes of its service workers. */
const REGISTRATIONS = 'workers registered';

let lastId = 0;

/** A context of lb's own engine: its cookies, storage and HTTP cache, with a replica on each thread that needs one. */
export class Profile implements EngineContext {
  readonly id = ++lastId;
  readonly session: Session;
  private watcher: Parameters<DirectStorage['watch']>[0];
  readonly storage: DirectStorage = {
    data: new Map(),
    change: (change) => this.receive({ kind: 'storage', context: this.id, change }),
    watch: (listener) => {
      this.watcher = listener;
    },
  };
  private readonly threads = new Set<PageThread>();
  private readonly locks = new LockKeeper(this.id);
  private readonly webLocks = new WebLocks();
  readonly cookieListeners = new Set<(cookie: Cookie) => void>();

  constructor(
    private readonly options: ContextOptions,
    private readonly services: Surroundings,
  ) {
    const { userAgent = USER_AGENT, connections } = options;
    checkRange('connections', connections, 1);
    const onCookie = (cookie: Cookie) => this.spreadCookie(cookie);
    try {
      this.session = new Session({
        ...options,
        transport: services.transport,
        userAgent,
        clientHeaders: clientHeadersOf(options),
        onCookie,
        hasWorkerFor: (url) => this.hasWorkerFor(url),
        // Pages have no use for these, so a new one goes to the store alone.
        strictHostStore: {
          read: (host) => this.storage.data.get(HSTS_AREA)?.get(host),
          write: (host, policy) => this.watcher?.([], [[HSTS_AREA, host, policy]]),
        },
      });
    } catch (error) {
      throw toLbError(error);
    }
  }

  async newPage(settings: PageSettings): Promise<EnginePage> {
    return new Group(this, this.services.pool.choose(), settings).pages[0];
  }

  get deck(): Deck | undefined {
    return this.services.deck;
  }

  /** A context that starts with this one's cookies and storage. */
  fork(): Profile {
    const copy = new Profile(this.options, this.services);
    copy.session.copyFrom(this.session);
    for (const [area, items] of this.storage.data) copy.storage.data.set(area, new Map(items));
    return copy;
  }

  /** Makes these its cookies and storage, by the least changes. */
  reset(cookies: readonly Cookie[], storage: Iterable<[string, [string, string][]]>): void {
    for (const cookie of changesBetween(this.cookies(), cookies)) this.putCookie(cookie);
    for (const change of storageChangesTo(this.storage.data, new Map(storage))) this.storage.change(change);
  }

  hasWorkerFor({ origin, pathname, search }: URL): boolean {
    const scopes = this.storage.data.get(`${origin} ${REGISTRATIONS}`)?.keys() ?? [];
    return [...scopes].some((scope) => (origin + pathname + search).startsWith(scope));
  }

  cookies(): Cookie[] {
    return this.session.cookies.all();
  }

  origins(): string[] {
    return [...new Set(Array.from(this.storage.data.keys(), (area) => area.split(' ', 1)[0]))];
  }

  async close(): Promise<void> {
    for (const thread of this.threads) {
      thread.contexts.delete(this.id);
      thread.post({ kind: 'closeContext', context: this.id });
    }
  }

  /** Opens a group of windows in a worker, and gives its id. */
  openOn(thread: PageThread, settings: PageSettings, live?: unknown): number {
    if (!this.threads.has(thread)) this.replicateTo(thread);
    const id = ++lastId;
    thread.post({ kind: 'open', page: id, context: this.id, settings, live });
    return id;
  }

  async putCookies(cookies: readonly Cookie[]): Promise<void> {
    for (const cookie of cookies) this.putCookie(cookie);
  }

  putCookie(cookie: Cookie): void {
    this.session.cookies.put(cookie);
    this.spreadCookie(cookie);
  }

  clearStorage(test: (area: string) => boolean): void {
    for (const area of [...this.storage.data.keys()].filter(test)) {
      this.receive({ kind: 'storage', context: this.id, change: { edits: [[area, null, null]] } });
    }
  }

  async fetch(
    original: NetRequest,
    signal: AbortSignal,
    intercept?: Interceptor,
    requester?: Requester,
  ): Promise<NetResponse> {
    const { plugins } = this.services;
    let request = original;
    for (const plugin of plugins) request = (await plugin.request?.(request)) ?? request;
    let response = await this.session.fetch(request, signal, intercept, requester);
    for (const plugin of plugins) response = (await plugin.response?.(response, request)) ?? response;
    return response;
  }

  /** `tell` hears each answer, and null if it ends. */
  async answer(question: Question, tell: (answer: string | null) => void, signal: AbortSignal): Promise<void> {
    if (question.kind === 'lock') {
      signal.addEventListener('abort', this.webLocks.request(question, tell));
      return;
    }
    if (question.kind === 'admit') await this.session.admit(question.request);
    if (question.kind === 'locks') tell(JSON.stringify(this.webLocks.query(question.origin)));
    tell(null);
  }

  private replicateTo(thread: PageThread): void {
    const { id, threads, locks } = this;
    threads.add(thread);
    thread.contexts.set(id, {
      receive: (change) =>
        change.kind === 'cookie' || change.kind === 'storage'
          ? this.receive(change, thread)
          : locks.receive(change, thread),
      leave() {
        threads.delete(thread);
        locks.leave(thread);
      },
    });
    const isAlone = threads.size === 1;
    locks.join(thread, isAlone);
    thread.post({ kind: 'context', context: id, cookies: this.cookies(), storage: this.storage.data, isAlone });
  }

  private receive(message: Exclude<ContextChange, LockChange>, source?: PageThread): void {
    if (message.kind === 'cookie') {
      this.session.cookies.put(message.cookie);
      this.spreadCookie(message.cookie, source);
      return;
    }
    applyStorageChange(this.storage.data, message.change);
    if (!message.change.signal) this.watcher?.([], message.change.edits);
    for (const thread of this.threads) if (thread !== source) thread.post(message);
  }

  private spreadCookie(cookie: Cookie, source?: PageThread): void {
    this.watcher?.([cookie], []);
    for (const thread of this.threads)
      thread.post({ kind: 'cookie', context: this.id, cookie, isEcho: thread === source });
    if (!source) for (const listener of this.cookieListeners) listener(cookie);
  }
}
