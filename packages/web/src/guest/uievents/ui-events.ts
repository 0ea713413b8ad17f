import type { ElementImpl } from '../dom/element.js';
import { EventImpl } from '../dom/event.js';
import { host } from '../host.js';
import type { WindowImpl } from '../html/window.js';

const MODIFIER_FIELDS: Record<string, string | undefined> = {
  Control: 'ctrlKey',
  Shift: 'shiftKey',
  Alt: 'altKey',
  Meta: 'metaKey',
};

export class UIEventImpl extends EventImpl {
  declare view: WindowImpl | null;

  initUIEvent(type: string, bubbles: boolean, cancelable: boolean, view: unknown, detail: number): void {
    this.reinitialize({ type, bubbles, cancelable, view, detail });
  }
}

class ModifierEvent extends UIEventImpl {
  declare ctrlKey: boolean;
  declare shiftKey: boolean;
  declare altKey: boolean;
  declare metaKey: boolean;
  declare which: number;

  constructor(type: string, init?: object) {
    super(type, { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false, ...init });
  }

  getModifierState(key: string): boolean {
    return Reflect.get(this, MODIFIER_FIELDS[key] ?? `modifier${key}`) === true;
  }
}

export class MouseEventImpl extends ModifierEvent {
  declare clientX: number;
  declare clientY: number;
  declare button: number;

  constructor(type: string, init?: { button?: number }) {
    super(type, { ...init, which: (init?.button ?? 0) + 1 });
  }

  get x(): number {
    return this.clientX;
  }

  get y(): number {
    return this.clientY;
  }

  get pageX(): number {
    return this.clientX + this.scrolled('left');
  }

  get pageY(): number {
    return this.clientY + this.scrolled('top');
  }

  get offsetX(): number {
    return this.inTarget(0);
  }

  get offsetY(): number {
    return this.inTarget(1);
  }

  initMouseEvent(type: string, bubbles: boolean, cancelable: boolean, ...rest: unknown[]): void {
    const [
      view,
      detail,
      screenX,
      screenY,
      clientX,
      clientY,
      ctrlKey,
      altKey,
      shiftKey,
      metaKey,
      button,
      relatedTarget,
    ] = rest;
    const place = { screenX, screenY, clientX, clientY };
    this.reinitialize({
      type,
      bubbles,
      cancelable,
      view,
      detail,
      ...place,
      ctrlKey,
      altKey,
      shiftKey,
      metaKey,
      button,
      relatedTarget,
    });
  }

  private scrolled(side: 'left' | 'top'): number {
    return this.view?.document ? host.scrollMetric(this.view.document.nodeId, side) : 0;
  }

  private inTarget(axis: 0 | 1): number {
    const id = (this.target as ElementImpl | null)?.nodeId;
    const { clientX, clientY } = this;
    const offset = id ? host.pointInElement(id, clientX, clientY, axis) : [clientX, clientY][axis];
    return this.type.startsWith('pointer') ? offset : Math.round(offset);
  }
}

const UPRIGHT = { tiltX: 0, tiltY: 0, altitudeAngle: Math.PI / 2, azimuthAngle: 0 };

export class PointerEventImpl extends MouseEventImpl {
  declare coalescedEvents: PointerEventImpl[] | undefined;

  constructor(type: string, init: Partial<Record<'button' | keyof typeof UPRIGHT, number>> = {}) {
    const angles = Object.entries(UPRIGHT).map(([name, value]) => [name, Reflect.get(init, name) ?? value]);
    super(type, { ...init, ...Object.fromEntries(angles) });
  }

  getCoalescedEvents(): PointerEventImpl[] {
    return this.coalescedEvents ?? [];
  }
}

export class KeyboardEventImpl extends ModifierEvent {
  constructor(type: string, init?: { keyCode?: number; charCode?: number }) {
    super(type, { ...init, which: init?.keyCode || init?.charCode || 0 });
  }

  initKeyboardEvent(type: string, bubbles: boolean, cancelable: boolean, ...rest: unknown[]): void {
    const [view, key, location, ctrlKey, altKey, shiftKey, metaKey] = rest;
    this.reinitialize({ type, bubbles, cancelable, view, key, location, ctrlKey, altKey, shiftKey, metaKey });
  }
}

export class InputEventImpl extends UIEventImpl {
  declare targetRanges: unknown[] | undefined;

  getTargetRanges(): unknown[] {
    return this.targetRanges ?? [];
  }
}

export class CompositionEventImpl extends UIEventImpl {
  initCompositionEvent(type: string, bubbles: boolean, cancelable: boolean, view: unknown, data: string): void {
    this.reinitialize({ type, bubbles, cancelable, view, data });
  }
}

export class TextEventImpl extends UIEventImpl {
  readonly data = '';

  initTextEvent(type: string, bubbles: boolean, cancelable: boolean, view: unknown, data: string): void {
    this.reinitialize({ type, bubbles, cancelable, view, data });
  }
}

/** Chromium gives a notch of the wheel as 120, against the direction of the scroll. */
const notches = (delta: number) => (delta === 0 ? 0 : -120 * Math.sign(delta));

export class WheelEventImpl extends MouseEventImpl {
  declare deltaX: number;
  declare deltaY: number;

  get wheelDeltaX(): number {
    return this.isTrusted ? notches(this.deltaX) : Math.trunc(this.deltaX);
  }

  get wheelDeltaY(): number {
    return this.isTrusted ? notches(this.deltaY) : Math.trunc(this.deltaY);
  }

  get wheelDelta(): number {
    return this.wheelDeltaY || this.wheelDeltaX;
  }
}
