import type { WorkerType } from '../messages.js';
import { Resources } from '../network/resources.js';
import type { Protocol } from '../protocol/types.js';
import type { Client } from '../server/client.js';
import type { BrowserContext } from './context.js';
import type { Group } from './group.js';
import type { Session } from './session.js';

const LOG_ENTRIES = 1000;

/** What can be attached to. As in Chrome, each page sits in a target of the type `tab`. */
export class Target {
  url = '';
  title = '';
  readonly sessions = new Set<Session>();
  /** A tab's page; and a page's tab, or a worker's page. */
  page: Target | undefined;
  parent: Target | undefined;
  /** The page that a shared or service worker runs in. To clients, such a worker stands alone. */
  host: Target | undefined;
  /** A client has stopped this worker, which stays a target until the last session leaves, as in Chrome. */
  isStopped = false;
  opener: { readonly target: string; readonly frame: string; readonly canAccess: boolean } | undefined;
  /** The client that asked for it, or for the page that opened it. */
  creator: Client | undefined;
  /** What a client has set of a page's window. */
  bounds: Protocol.Browser.Bounds = {};
  readonly resources = new Resources();
  logEntries: Protocol.Log.LogEntry[] = [];
  /** The sessions that hold a new page back until they are ready. Its requests wait for `resumed`. */
  readonly waiters = new Set<Session>();
  private resume: (() => void) | undefined;
  readonly resumed = new Promise<void>((resolve) => {
    this.resume = resolve;
  });

  constructor(
    readonly id: string,
    readonly type: 'browser' | 'tab' | 'page' | WorkerType,
    readonly context?: BrowserContext,
    readonly group?: Group,
  ) {}

  get isWaiting(): boolean {
    return this.resume !== undefined;
  }

  info(): Protocol.Target.TargetInfo {
    const { url, title, opener } = this.page ?? this;
    return {
      targetId: this.id,
      type: this.type,
      title: title || url,
      url,
      attached: this.sessions.size > 0,
      openerId: opener?.target,
      canAccessOpener: opener?.canAccess ?? false,
      openerFrameId: opener?.frame,
      browserContextId: this.context?.id,
    };
  }

  listeners(domain: Parameters<Session['enabled']['has']>[0]): Session[] {
    return [...this.sessions].filter(({ enabled }) => enabled.has(domain));
  }

  stopWaitingFor(test: (waiter: Session) => boolean): void {
    for (const waiter of this.waiters) if (test(waiter)) this.waiters.delete(waiter);
    if (this.waiters.size > 0 || !this.resume) return;
    this.resume();
    this.resume = undefined;
    this.group?.post({ kind: 'resume', target: this.id });
  }

  log(entry: Protocol.Log.LogEntry): void {
    if (this.logEntries.push(entry) > LOG_ENTRIES) this.logEntries.shift();
    for (const session of this.listeners('Log')) session.emit('Log.entryAdded', { entry });
  }

  /** Settles once the target has gone. */
  async close(): Promise<void> {
    await this.group?.closePage(this.page ?? this);
  }
}
