import type { Protocol } from '../protocol/types.js';
import { Session } from './session.js';
import type { Target } from './target.js';

const DEFAULT_FILTER: Protocol.Target.TargetFilter = [
  { type: 'browser', exclude: true },
  { type: 'tab', exclude: true },
  {},
];

export function passes(target: Target, filter = DEFAULT_FILTER): boolean {
  const entry = filter.find(({ type }) => type === undefined || type === target.type);
  return entry !== undefined && !entry.exclude;
}

export function attach(parent: Session, target: Target, isFlat: boolean, waits = false): Session {
  const session = new Session(parent.client, target, parent, isFlat);
  if (waits) (target.page ?? target).waiters.add(session);
  if (target.sessions.size === 1) parent.browser.announceChange(target);
  parent.emit('Target.attachedToTarget', {
    sessionId: session.id,
    targetInfo: target.info(),
    waitingForDebugger: waits,
  });
  return session;
}

/** Attaches a session to a target below its own, if it has asked for that. A worker has started by then, and cannot wait. */
export function autoAttach(parent: Session, target: Target): void {
  const wish = parent.autoAttach;
  if (!wish || !passes(target, wish.filter)) return;
  if ([...parent.children].some((child) => child.target === target && child.wasAutoAttached)) return;
  const waits = wish.waits && target.type !== 'worker' && (target.page ?? target).isWaiting;
  attach(parent, target, wish.isFlat, waits).wasAutoAttached = true;
}
