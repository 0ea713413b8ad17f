import { availableParallelism } from 'node:os';
import type { Interceptor, NetRequest, NetResponse } from '@lb/net';
import type { Cookie } from '@lb/net/cookies';
import type { LaunchOptions } from '../../engine/engine.js';
import { withEnvironment } from '../../model/environment.js';
import type { LbError } from '../../model/errors.js';
import { withSharedTrust } from '../../model/network-options.js';
import { type ContextOptions, given, pageSettings } from '../../model/options.js';
import { NetworkBridge } from './network-bridge.js';
import { OwnerPool } from './owner-pool.js';
import { Profile } from './profile.js';
import { ServedResponses } from './served-responses.js';
import { type Services, startServices } from './services.js';
import { checkEngine } from './thread.js';

/** The main thread's counterpart of a group's `Agent`. */
export interface LiveListener {
  receive(message: unknown): void;
  /** The group's thread has ended. */
  lose(error: LbError): void;
  /** Stands round each request. `source` is what the agent's `describeRequest` gave, with `isServed` if a service worker answers. */
  fetch(
    request: NetRequest,
    source: unknown,
    signal: AbortSignal,
    send: (request: NetRequest, intercept: Interceptor) => Promise<NetResponse>,
  ): Promise<NetResponse>;
}

/** A tab with its popups. */
export interface LiveGroup {
  /** Groups of different owners get different threads, so that a page that runs away holds up only its owner's. */
  owner: object | undefined;
  post(message: unknown): void;
  /** Ends the script that is running, if one is, and with it all scripts of the current document. */
  stopScript(): void;
  close(): void;
}

export interface LiveContext {
  /** @internal */
  readonly profile: Profile;
  /** `init` is handed to the agent. */
  open(init: unknown, owner: object | undefined, listener: LiveListener): LiveGroup;
  cookies(): Cookie[];
  /** Adds or replaces a cookie; one that has expired deletes. */
  putCookie(cookie: Cookie): void;
  clearCache(): void;
  /** Empties the areas of site storage that pass a test. `@lb/web` says how they are named. */
  clearStorage(test: (area: string) => boolean): void;
  /** A request that no page makes. */
  fetch(request: NetRequest, signal: AbortSignal): Promise<NetResponse>;
  close(): Promise<void>;
}

export class LiveEngine {
  private readonly pool: OwnerPool;

  private constructor(
    private readonly options: LaunchOptions,
    private readonly services: Services,
    workerUrl: URL,
  ) {
    this.pool = new OwnerPool(options.workers ?? availableParallelism(), {
      ...options,
      plugins: services.pluginUrls,
      workerUrl,
    });
  }

  /** `workerUrl` names a module that calls `serveLiveThread` of `@lb/core/live-worker`. */
  static async start(wishes: LaunchOptions, workerUrl: URL): Promise<LiveEngine> {
    const options = withEnvironment(wishes);
    checkEngine(options);
    pageSettings(withSharedTrust(options));
    return new LiveEngine(options, await startServices(options), workerUrl);
  }

  newContext(options: ContextOptions = {}): LiveContext {
    const { pool, services } = this;
    const merged = { ...this.options, ...given(options) };
    const context = new Profile(merged, {
      pool: { choose: () => pool.choose(undefined) },
      ...services,
    });
    const open: LiveContext['open'] = (init, owner, listener) => {
      const thread = pool.choose(owner);
      const page = context.openOn(thread, pageSettings(merged), init);
      const bridge = new NetworkBridge(page, thread, {
        profile: context,
        fetch: (request, signal, requester, source) =>
          listener.fetch(request, source, signal, (sent, intercept) =>
            context.fetch(sent, signal, intercept, requester),
          ),
      });
      const served = new ServedResponses((request, source, respond) =>
        listener.fetch(request, { ...(source as object), isServed: true }, new AbortController().signal, respond),
      );
      const group: LiveGroup = {
        owner,
        post: (message) => thread.post({ kind: 'agent', page, message }),
        stopScript: () => thread.stopScriptOf(page),
        close() {
          bridge.close();
          if (thread.closePage(page)) pool.release(thread, group);
        },
      };
      pool.place(thread, group);
      thread.pages.set(page, {
        receive(message) {
          if (message.kind === 'agent') served.inTurn(() => listener.receive(message.message));
          else if (message.kind === 'served') served.receive(message);
          else bridge.receive(message);
        },
        lose(error) {
          group.close();
          listener.lose(error);
        },
      });
      return group;
    };
    return {
      profile: context,
      open,
      cookies: () => context.cookies(),
      putCookie: (cookie) => context.putCookie(cookie),
      clearStorage: (test) => context.clearStorage(test),
      clearCache: () => context.session.clearCache(),
      fetch: (request, signal) => context.fetch(request, signal),
      close: () => context.close(),
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.close(), this.services.transport.close?.()]);
  }
}
