import { Modifier } from '../../bridge/input.js';
import { current } from '../bindings/impl.js';
import type { ElementImpl } from '../dom/element.js';
import { createEvent } from '../dom/event.js';
import type { NodeImpl } from '../dom/node.js';
import { nodesOf } from '../dom/node-table.js';
import { host } from '../host.js';

/** Where a pointer is in the top viewport, and what is held down. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly modifiers: number;
  readonly buttons: number;
}

export const modifierFields = (bits = 0) => ({
  altKey: (bits & Modifier.Alt) !== 0,
  ctrlKey: (bits & Modifier.Control) !== 0,
  metaKey: (bits & Modifier.Meta) !== 0,
  shiftKey: (bits & Modifier.Shift) !== 0,
});

/** An element and those around it, through shadow trees and frames. */
export const ancestryOf = (node: NodeImpl | null): ElementImpl[] => (node ? nodesOf(host.ancestry(node.nodeId)) : []);

/** Fires a trusted event that bubbles, is composed and can be cancelled, unless `fields` says otherwise. */
export function fireAsUser(target: NodeImpl, interfaceName: string, type: string, fields?: object): boolean {
  const view = target.nodeDocument.defaultView;
  if (!view) return true;
  current.world = view.world;
  const event = createEvent(interfaceName, type, { bubbles: true, cancelable: true, composed: true, view });
  return target.dispatch(Object.assign(event, fields));
}

/** A place as the events of a node's window give it. */
export function coordinates(target: NodeImpl, { x, y }: { x: number; y: number }, round = (value: number) => value) {
  const view = target.nodeDocument.defaultView;
  const [left, top] = [0, 1].map((axis) =>
    view && host.isActive(view.id) ? host.pointInWindow(view.id, x, y, axis) : [x, y][axis],
  );
  return { clientX: round(left), clientY: round(top), screenX: round(x), screenY: round(y) };
}

export function fireMouse(target: NodeImpl, type: string, place: Place, fields?: object, interfaceName = 'MouseEvent') {
  const at = coordinates(target, place, /^pointer|capture$/.test(type) ? undefined : Math.floor);
  const common = { ...at, ...modifierFields(place.modifiers), buttons: place.buttons, which: place.buttons & 1 };
  return fireAsUser(target, interfaceName, type, { ...common, ...fields });
}

/** The click that a key or a label makes. */
export function simulateClick(target: ElementImpl, fields?: object): void {
  if (!host.isDisabled(target.nodeId)) fireAsUser(target, 'PointerEvent', 'click', { pointerId: -1, ...fields });
}

/** Fires `out`, `leave`, `over` and `enter` for a move between elements. `from` is the old element's ancestry. */
export function crossBoundaries(
  from: readonly ElementImpl[],
  to: readonly ElementImpl[],
  fire: (target: ElementImpl, suffix: string, fields: object) => void,
): void {
  const [old, next] = [from[0], to[0]];
  if (old === next) return;
  const local = { bubbles: false, cancelable: false, composed: false };
  const related = (other: ElementImpl | undefined, to: ElementImpl) => ({
    relatedTarget: other?.isConnected && other.nodeDocument === to.nodeDocument ? other : null,
  });
  if (old?.isConnected) fire(old, 'out', related(next, old));
  for (const left of from)
    if (left.isConnected && !to.includes(left)) fire(left, 'leave', { ...local, ...related(next, left) });
  if (next) fire(next, 'over', related(old, next));
  for (const entered of to.toReversed())
    if (!from.includes(entered)) fire(entered, 'enter', { ...local, ...related(old, entered) });
}
