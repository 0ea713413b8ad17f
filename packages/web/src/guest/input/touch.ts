// https://w3c.github.io/touch-events/
import type { TouchInput, TouchPoint } from '../../bridge/input.js';
import { Impl } from '../bindings/impl.js';
import type { ElementImpl } from '../dom/element.js';
import type { EventTargetImpl } from '../dom/event-target.js';
import { nodeOrNull } from '../dom/node-table.js';
import { host } from '../host.js';
import type { WindowImpl } from '../html/window.js';
import { UIEventImpl } from '../uievents/ui-events.js';
import { activate } from './activation.js';
import { coordinates, fireAsUser, modifierFields } from './events.js';
import { mouseOf } from './mouse.js';
import { MOUSE_POINTER, Pointer, pointersOf } from './pointer.js';

/** A finger that strays further than this makes no tap. */
const TAP_SLOP = 15;

export class TouchImpl extends Impl {
  declare readonly identifier: number;
  declare readonly target: EventTargetImpl;
  readonly screenX = 0;
  readonly screenY = 0;
  readonly clientX = 0;
  readonly clientY = 0;
  readonly pageX = 0;
  readonly pageY = 0;
  readonly radiusX = 1;
  readonly radiusY = 1;
  readonly rotationAngle = 0;
  readonly force = 1;

  constructor(init: object) {
    super();
    Object.assign(this, init);
  }
}

export class TouchListImpl extends Impl {
  constructor(private readonly touches: readonly TouchImpl[] = []) {
    super();
  }

  get length(): number {
    return this.touches.length;
  }

  item(index: number): TouchImpl | null {
    return this.touches[index] ?? null;
  }
}

type Lists = Partial<Record<'touches' | 'targetTouches' | 'changedTouches', TouchImpl[]>>;

const listsOf = ({ touches, targetTouches, changedTouches }: Lists) => ({
  touches: new TouchListImpl(touches),
  targetTouches: new TouchListImpl(targetTouches),
  changedTouches: new TouchListImpl(changedTouches),
});

export class TouchEventImpl extends UIEventImpl {
  constructor(type: string, init: Lists = {}) {
    super(type, { ...init, ...listsOf(init) });
  }
}

const contactOf = ({ radiusX = 1, radiusY = 1, rotationAngle = 0, force = 1 }: TouchPoint) => ({
  radiusX,
  radiusY,
  rotationAngle,
  force,
});
type Contact = ReturnType<typeof contactOf>;

const shapeOf = ({ contact: { radiusX, radiusY, force }, pointer }: Finger) =>
  pointer.place.buttons ? { width: 2 * radiusX, height: 2 * radiusY, pressure: force } : {};

interface Finger {
  readonly id: number;
  readonly pointer: Pointer;
  readonly target: ElementImpl;
  readonly start: TouchPoint;
  contact: Contact;
  mayTap: boolean;
}

function touchOf({ id, pointer, target, contact }: Finger): TouchImpl {
  const at = coordinates(target, pointer.place);
  const scrolled = (side: 'left' | 'top') => host.scrollMetric(target.nodeDocument.nodeId, side);
  return new TouchImpl({
    identifier: id,
    target,
    ...at,
    ...contact,
    pageX: at.clientX + scrolled('left'),
    pageY: at.clientY + scrolled('top'),
  });
}

export function handleTouch(top: WindowImpl, { type, points, modifiers = 0 }: TouchInput): void {
  const hand = top.sameObject('hand', () => ({ fingers: new Map<number, Finger>(), lastPointer: MOUSE_POINTER }));
  const { fingers } = hand;
  const fireTouch = (finger: Finger) => {
    const all = [...fingers.values()];
    const lists = listsOf({
      touches: all.map(touchOf),
      targetTouches: all.filter(({ target }) => target === finger.target).map(touchOf),
      changedTouches: [touchOf(finger)],
    });
    const fields = { ...lists, ...modifierFields(modifiers), cancelable: type !== 'cancel' };
    const proceeds = fireAsUser(finger.target, 'TouchEvent', `touch${type}`, fields);
    finger.mayTap &&= proceeds;
    return proceeds;
  };
  const firePointer = (finger: Finger, name: string, fields?: object) => {
    const { pointer, target } = finger;
    pointer.settleCapture();
    pointer.fire(pointer.captor ?? target, name, { ...shapeOf(finger), ...fields });
  };
  const pressed = { button: 0, which: 1 };

  if (type === 'end' || type === 'cancel') {
    for (const finger of [...fingers.values()]) {
      if (points.length > 0 && !points.some(({ id = 0 }) => id === finger.id)) continue;
      const { pointer } = finger;
      fingers.delete(finger.id);
      pointer.place = { ...pointer.place, buttons: 0 };
      if (type === 'end') activate(finger.target.nodeDocument.defaultView);
      firePointer(finger, type === 'end' ? 'pointerup' : 'pointercancel', pressed);
      pointer.releaseCapture();
      pointer.moveOver(null);
      pointersOf(top).delete(pointer.id);
      fireTouch(finger);
      if (finger.mayTap && type === 'end') mouseOf(top).tap(pointer);
    }
    return;
  }
  for (const point of points) {
    const { id = 0, x, y } = point;
    const place = { x, y, modifiers, buttons: 1 };
    const known = fingers.get(id);
    if (known) {
      const before = known.pointer.place;
      if (before.x === x && before.y === y) continue;
      known.pointer.place = place;
      known.contact = contactOf(point);
      known.mayTap &&= Math.hypot(x - known.start.x, y - known.start.y) <= TAP_SLOP;
      firePointer(known, 'pointermove');
      if (fireTouch(known) && !known.mayTap) host.scrollChain(known.target.nodeId, before.x - x, before.y - y);
      continue;
    }
    const target = nodeOrNull<ElementImpl>(host.hitTest(top.id, x, y));
    if (!target) continue;
    for (const other of fingers.values()) other.mayTap = false;
    const pointer = new Pointer(++hand.lastPointer, fingers.size === 0);
    const finger = { id, pointer, target, start: point, contact: contactOf(point), mayTap: pointer.isPrimary };
    fingers.set(id, finger);
    pointersOf(top).set(pointer.id, pointer);
    pointer.place = place;
    pointer.moveOver(target);
    pointer.pendingCaptor = target;
    pointer.fire(target, 'pointerdown', { ...shapeOf(finger), ...pressed });
    fireTouch(finger);
  }
}
