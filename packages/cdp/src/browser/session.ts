import type { FetchState } from '../network/interception.js';
import type { EventName, EventParams, Method, Params, Protocol, Result } from '../protocol/types.js';
import { CdpError } from '../protocol/types.js';
import type { Client } from '../server/client.js';
import type { Group } from './group.js';
import { randomId } from './ids.js';
import type { Target } from './target.js';

type Filter = Protocol.Target.TargetFilter | undefined;

/** What a session has asked of the requests of its page. */
export interface NetworkSettings {
  headers?: Protocol.Network.Headers;
  isCacheDisabled?: boolean;
  blocked?: readonly string[];
  conditions?: Pick<Protocol.Network.NetworkConditions, 'latency' | 'downloadThroughput'>;
  isOffline?: boolean;
  ignoresCertificates?: boolean;
}

/** A client's line to one target. The root session of a socket has no parent. */
export class Session {
  readonly id = randomId();
  readonly children = new Set<Session>();
  /** The domains of the main thread whose events it hears. */
  readonly enabled = new Set<'Log' | 'Network' | 'Page' | 'downloads'>();
  readonly network: NetworkSettings = {};
  fetch: FetchState | undefined;
  discovery: { readonly filter: Filter } | undefined;
  autoAttach: { readonly filter: Filter; readonly waits: boolean; readonly isFlat: boolean } | undefined;
  wasAutoAttached = false;

  /** A session that is not flat speaks through `Target.sendMessageToTarget`. */
  constructor(
    readonly client: Client,
    readonly target: Target,
    readonly parent: Session | null,
    private readonly isFlat = true,
  ) {
    parent?.children.add(this);
    client.sessions.set(this.id, this);
    target.sessions.add(this);
    if (target.type !== 'tab') target.group?.post({ kind: 'attach', session: this.id, target: target.id });
  }

  get browser() {
    return this.client.browser;
  }

  /** Takes the members of a message, as JSON without its braces. */
  send(members: string): void {
    if (!this.parent) this.client.send(`{${members}}`);
    else if (this.isFlat) this.client.send(`{${members},"sessionId":"${this.id}"}`);
    else
      this.parent.emit('Target.receivedMessageFromTarget', {
        sessionId: this.id,
        targetId: this.target.id,
        message: `{${members}}`,
      });
  }

  emit<E extends EventName>(method: E, ...[params]: EventParams<E>): void {
    this.send(`"method":"${method}","params":${JSON.stringify(params ?? {})}`);
  }

  /** Has the page's agent carry out a command. */
  ask<M extends Method>(method: M, params?: Params<M>): Promise<Result<M>>;
  ask<T>(method: `lb.${string}`, params?: object): Promise<T>;
  ask(method: string, params: object = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      (this.target.group as Group).call(this, method, params, (result, error) => {
        const { message, code } = JSON.parse(error ?? '{}');
        if (result === undefined) reject(new CdpError(message, code));
        else resolve(JSON.parse(result));
      });
    });
  }

  detach(): void {
    const { target, parent } = this;
    if (!this.client.sessions.delete(this.id)) return;
    for (const child of this.children) child.detach();
    this.fetch?.release();
    target.sessions.delete(this);
    (target.page ?? target).stopWaitingFor((waiter) => waiter === this);
    parent?.children.delete(this);
    if (target.sessions.size === 0) this.browser.announceChange(target);
    parent?.emit('Target.detachedFromTarget', { sessionId: this.id, targetId: target.id });
    // Drivers fail their own calls when a session ends, with words that their users know.
    if (target.type !== 'tab') target.group?.forget(this);
    if (target.isStopped && target.sessions.size === 0) this.browser.remove(target);
  }
}
