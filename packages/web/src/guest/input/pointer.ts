// https://w3c.github.io/pointerevents/
import { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import type { WindowImpl } from '../html/window.js';
import { windowById } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { ancestryOf, crossBoundaries, fireMouse, type Place } from './events.js';

export const MOUSE_POINTER = 1;

/** The mouse, or one finger. */
export class Pointer {
  place: Place = { x: 0, y: 0, modifiers: 0, buttons: 0 };
  /** The element that it is over, with its ancestry at the time. */
  over: ElementImpl[] = [];
  captor: ElementImpl | null = null;
  /** Takes over as captor before the next event. */
  pendingCaptor: ElementImpl | null = null;

  constructor(
    readonly id: number,
    readonly isPrimary = true,
  ) {}

  get fields(): object {
    return { pointerId: this.id, pointerType: this.id === MOUSE_POINTER ? 'mouse' : 'touch' };
  }

  fire(target: ElementImpl, type: string, fields?: object): boolean {
    const own = {
      ...this.fields,
      isPrimary: this.isPrimary,
      pressure: this.place.buttons ? 0.5 : 0,
      button: -1,
      which: 0,
    };
    return fireMouse(target, type, this.place, { ...own, ...fields }, 'PointerEvent');
  }

  moveOver(target: ElementImpl | null): void {
    const [from, to] = [this.over, ancestryOf(target)];
    this.over = to;
    crossBoundaries(from, to, (element, suffix, fields) => this.fire(element, `pointer${suffix}`, fields));
  }

  /** https://w3c.github.io/pointerevents/#process-pending-pointer-capture */
  settleCapture(): void {
    if (!this.pendingCaptor?.isConnected) this.pendingCaptor = null;
    const { captor, pendingCaptor } = this;
    if (captor === pendingCaptor) return;
    this.captor = pendingCaptor;
    if (captor) this.fire(captor, 'lostpointercapture', { cancelable: false });
    if (!pendingCaptor) return;
    this.moveOver(pendingCaptor);
    this.fire(pendingCaptor, 'gotpointercapture', { cancelable: false });
  }

  releaseCapture(): void {
    this.pendingCaptor = null;
    this.settleCapture();
  }
}

export const pointersOf = (top: WindowImpl): Map<number, Pointer> =>
  top.sameObject('pointers', () => new Map([[MOUSE_POINTER, new Pointer(MOUSE_POINTER)]]));

function pointerFor(element: ElementImpl, id: number): Pointer | undefined {
  const view = element.nodeDocument.defaultView;
  return view ? pointersOf(windowById(host.topWindowOf(view.id))).get(id) : undefined;
}

function activePointer(element: ElementImpl, id: number): Pointer {
  const pointer = pointerFor(element, id);
  if (!pointer) throw domException('NotFoundError', 'No active pointer has that id.');
  return pointer;
}

/** @idl Element */
export class PointerCapture extends ElementImpl {
  setPointerCapture(pointerId: number): void {
    const pointer = activePointer(this, pointerId);
    if (!this.isConnected) throw domException('InvalidStateError', 'The element is not connected.');
    if (pointer.place.buttons) pointer.pendingCaptor = this;
  }

  releasePointerCapture(pointerId: number): void {
    const pointer = activePointer(this, pointerId);
    if (pointer.pendingCaptor === this) pointer.pendingCaptor = null;
  }

  hasPointerCapture(pointerId: number): boolean {
    return pointerFor(this, pointerId)?.pendingCaptor === this;
  }
}
