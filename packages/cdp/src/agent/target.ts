import type { EventName, EventParams } from '../protocol/types.js';
import type { GroupAgent } from './agent.js';
import type { ExecutionContext } from './scripts.js';
import type { Session, Switch } from './session.js';

const BACKLOG = 1000;

/** A worker, or the part of a page that is like one: script contexts, and the sessions that watch them. */
export class Target {
  readonly id: string;
  readonly sessions = new Set<Session>();
  readonly contexts = new Set<ExecutionContext>();
  /** A client has yet to let it start. */
  isWaiting = true;
  /** What its scripts have logged and thrown, for a session that enables Runtime afterwards. */
  backlog: ((session: Session) => void)[] = [];

  /** `key` is the worker's scope or the page's top frame. */
  constructor(
    readonly agent: GroupAgent,
    readonly key: number,
  ) {
    this.id = agent.idOf(key);
  }

  listeners(name: Switch): Session[] {
    return [...this.sessions].filter(({ enabled }) => enabled.has(name));
  }

  emit<E extends EventName>(name: Switch, method: E, ...params: EventParams<E>): void {
    for (const session of this.listeners(name)) session.emit(method, ...params);
  }

  /** Sends an event of the Runtime domain, now and to those who come later. */
  record<E extends EventName>(method: E, ...params: EventParams<E>): void {
    if (this.backlog.push((session) => session.emit(method, ...params)) > BACKLOG) this.backlog.shift();
    this.emit('Runtime', method, ...params);
  }

  leave(session: Session): void {
    this.sessions.delete(session);
  }
}
