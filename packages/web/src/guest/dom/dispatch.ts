import type { NodeId } from '@lb/dom';
import type { Callback } from '../bindings/impl.js';
import { PREFIXED_TYPES } from '../bindings/members.js';
import { hasInterface } from '../bindings/registry.js';
import { worldOfCallback } from '../bindings/world.js';
import { host } from '../host.js';
import { reportException } from '../script/errors.js';
import { runPageCode } from '../script/stack.js';
import type { EventImpl } from './event.js';
import type { EventTargetImpl, Listener } from './event-target.js';
import type { NodeImpl } from './node.js';
import { nodeOf } from './node-table.js';

/** What an element does when it is clicked: https://dom.spec.whatwg.org/#eventtarget-activation-behavior. */
export interface Activatable {
  /** Runs before any listener. Gives what to do afterwards, or undefined if a click means nothing here. */
  beginActivation?(event: EventImpl): ((isCancelled: boolean) => void) | undefined;
}

export interface PathEntry {
  readonly node: EventTargetImpl;
  /** The event's targets as this node's listeners see them. */
  readonly target: EventTargetImpl;
  readonly related: EventTargetImpl | null | undefined;
  readonly closedRoots: readonly NodeId[];
  readonly isInShadowTree: boolean;
}

type RelatedEvent = EventImpl & { relatedTarget?: EventTargetImpl | null };

const [CAPTURING, AT_TARGET, BUBBLING] = [1, 2, 3];
const NO_ROOTS: readonly NodeId[] = [];

/** The shadow roots that a target is inside, innermost first. */
function shadowRootsOf(target: EventTargetImpl): NodeId[] {
  const roots: NodeId[] = [];
  for (let id = (target as NodeImpl).nodeId; id; id = host.shadowHost(id)) {
    id = host.root(id);
    if (host.shadowHost(id)) roots.push(id);
  }
  return roots;
}

/** https://dom.spec.whatwg.org/#retarget */
export function retarget<T extends EventTargetImpl>(target: T, against: EventTargetImpl): T | NodeImpl {
  const own = shadowRootsOf(target);
  const shared = own.length > 0 ? shadowRootsOf(against) : own;
  const outermostHidden = own.findLast((root) => !shared.includes(root));
  return outermostHidden ? nodeOf(host.shadowHost(outermostHidden)) : target;
}

function pathOf(event: RelatedEvent, target: EventTargetImpl): PathEntry[] {
  const nodes = target.eventTargets(event);
  const related = event.relatedTarget;
  const path: PathEntry[] = [];
  let crossesShadow = false;
  for (let i = 0; i < nodes.length && !crossesShadow; i++) crossesShadow = 'delegatesFocus' in nodes[i];
  if (!crossesShadow && !(related && shadowRootsOf(related).length > 0)) {
    for (let i = 0; i < nodes.length; i++)
      path[i] = { node: nodes[i], target, related, closedRoots: NO_ROOTS, isInShadowTree: false };
    return path;
  }
  for (const node of nodes) {
    const roots = shadowRootsOf(node);
    const closedRoots = roots.filter((root) => JSON.parse(host.shadowInit(root)).mode === 'closed');
    const seen = { target: retarget(target, node), related: related && retarget(related, node) };
    // A move within one shadow tree is no move at all to those outside it.
    if (seen.related === node && seen.target === node && !(node === target && node === related)) break;
    path.push({ node, ...seen, closedRoots, isInShadowTree: roots.length > 0 });
  }
  return path;
}

function callListener({ callback, scope }: Listener, event: EventImpl, node: EventTargetImpl): void {
  const world = worldOfCallback(callback, scope);
  runPageCode(scope, () => {
    try {
      const isFunction = typeof callback === 'function';
      const method = isFunction ? callback : (callback as { handleEvent: Callback }).handleEvent;
      world.apply(method, isFunction ? world.expose(node) : callback, [world.expose(event)]);
    } catch (error) {
      reportException(scope, error);
    }
  });
}

/** https://dom.spec.whatwg.org/#concept-event-listener-invoke */
function invoke(event: RelatedEvent, path: PathEntry[], at: PathEntry, capture: boolean): void {
  const { node } = at;
  const { type } = event;
  const prefixed = !node.listeners?.[type] && PREFIXED_TYPES.get(type);
  const listeners = node.listeners?.[prefixed && event.isTrusted ? prefixed : type];
  if (!listeners || event.isStopped) return;
  if (prefixed) event.type = prefixed;
  event.route = { path, at };
  event.target = at.target;
  event.currentTarget = node;
  event.eventPhase = at.target === node || at === path[0] ? AT_TARGET : capture ? CAPTURING : BUBBLING;
  if (at.related) event.relatedTarget = at.related;
  for (const listener of listeners) {
    if (listener.removed || listener.capture !== capture) continue;
    if (listener.once) node.detachListener(event.type, listener);
    const { scope } = listener;
    const outer = scope.currentEvent;
    if (!at.isInShadowTree) scope.currentEvent = event;
    event.isInPassiveListener = !!listener.passive;
    if (listener.run) listener.run(event, node);
    else callListener(listener, event, node);
    event.isInPassiveListener = false;
    scope.currentEvent = outer;
    if (event.isStoppedImmediately) break;
  }
  event.type = type;
}

function beginActivation(event: EventImpl, path: readonly PathEntry[]) {
  if (event.type !== 'click' || !hasInterface(event, 'MouseEvent')) return undefined;
  for (const { node, target } of path) {
    const finish = (node === target || event.bubbles) && (node as Activatable).beginActivation?.(event);
    if (finish) return finish;
  }
  return undefined;
}

/** https://dom.spec.whatwg.org/#concept-event-dispatch */
export function dispatch(event: RelatedEvent, target: EventTargetImpl, shownTarget?: EventTargetImpl): boolean {
  event.isDispatching = true;
  event.target = target;
  const path = pathOf(event, target);
  if (shownTarget) path[0] = { ...path[0], target: shownTarget };
  const last = path.at(-1);
  const clearsTargets = !last || last.isInShadowTree || (!!last.related && shadowRootsOf(last.related).length > 0);
  const finishActivation = beginActivation(event, path);
  for (let i = path.length - 1; i >= 0; i--) if (path[i].node.listeners) invoke(event, path, path[i], true);
  for (const at of path)
    if (at.node.listeners && (event.bubbles || at.target === at.node || at === path[0])) invoke(event, path, at, false);

  event.eventPhase = 0;
  event.currentTarget = null;
  event.route = undefined;
  event.isDispatching = event.isStopped = event.isStoppedImmediately = false;
  event.target = clearsTargets ? null : (last?.target ?? null);
  if (event.relatedTarget) event.relatedTarget = clearsTargets ? null : last?.related;
  finishActivation?.(event.defaultPrevented);
  return !event.defaultPrevented;
}
