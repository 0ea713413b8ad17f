import type { DragInput, MouseInput } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOrNull } from '../dom/node-table.js';
import type { FileImpl } from '../file/blob.js';
import { host, NO_NODE } from '../host.js';
import { Hyperlink, navigateFor } from '../html/elements/hyperlink.js';
import type { WindowImpl } from '../html/window.js';
import { activate } from './activation.js';
import { slideTo } from './choosing.js';
import { Drag } from './drag.js';
import { ancestryOf, crossBoundaries, fireMouse, type Place } from './events.js';
import { MOUSE_POINTER, type Pointer, pointersOf } from './pointer.js';
import { dismissPopoversOutside, pressOn } from './pressing.js';

const BUTTONS = ['left', 'middle', 'right', 'back', 'forward'];
const BUTTON_BITS = [1, 4, 2, 8, 16];
const DRAG_THRESHOLD = 4;

const isInDisabledControl = (target: ElementImpl) =>
  ancestryOf(target).some(({ localName, nodeId }) => localName !== 'fieldset' && host.isDisabled(nodeId));

export class Mouse {
  private readonly pointer: Pointer;
  private over: ElementImpl[] = [];
  private pressed: {
    ancestry: ElementImpl[];
    place: Place;
    mayDrag: boolean;
    select?: ReturnType<typeof pressOn>;
  } | null = null;
  /** A cancelled `pointerdown` holds back mouse events until the button is up. */
  private isMuted = false;
  private slider: ElementImpl | null = null;
  private drag: Drag | null = null;
  private isDragHeld = false;

  constructor(private readonly top: WindowImpl) {
    this.pointer = pointersOf(top).get(MOUSE_POINTER) as Pointer;
  }

  handle(input: MouseInput): void {
    const { pointer } = this;
    const { type, x, y, modifiers = 0, clickCount = 0 } = input;
    const button = Math.max(0, BUTTONS.indexOf(input.button ?? 'left'));
    const before = pointer.place;
    const bit = BUTTON_BITS[button];
    const buttons = type === 'down' ? before.buttons | bit : type === 'up' ? before.buttons & ~bit : before.buttons;
    pointer.place = { x, y, modifiers, buttons };
    if (this.drag) {
      this.continueDrag(this.drag, type === 'up');
      return;
    }
    pointer.settleCapture();
    const wasCaptured = pointer.captor !== null;
    const target = pointer.captor ?? this.hit();
    if (!target) return;
    this.moveOver(target);
    const fields = { button, which: button + 1 };
    if (type === 'move') this.move(target, { movementX: x - before.x, movementY: y - before.y }, input.holdsDrag);
    else if (type === 'down') this.press(target, fields, clickCount, (before.buttons & ~bit) === 0);
    else if (type === 'up') this.release(target, fields, clickCount);
    else this.turnWheel(target, input.deltaX ?? 0, input.deltaY ?? 0);
    const freed = wasCaptured && !pointer.captor && !this.drag && this.hit();
    if (freed) this.moveOver(freed);
  }

  /** The mouse events that follow a finger's tap. */
  tap(finger: Pointer): void {
    const place = { ...finger.place, buttons: 0 };
    const target = nodeOrNull<ElementImpl>(host.hitTest(this.top.id, place.x, place.y));
    if (!target) return;
    this.hover(target, place);
    fireMouse(target, 'mousemove', place);
    if (isInDisabledControl(target)) return;
    const fields = { detail: 1, which: 1 };
    if (fireMouse(target, 'mousedown', { ...place, buttons: 1 }, fields)) pressOn(this.top, target, place, 1);
    fireMouse(target, 'mouseup', place, fields);
    dismissPopoversOutside(target);
    fireMouse(target, 'click', place, { ...fields, ...finger.fields }, 'PointerEvent');
  }

  private hit(): ElementImpl | null {
    const { x, y } = this.pointer.place;
    return host.isActive(this.top.id) ? nodeOrNull(host.hitTest(this.top.id, x, y)) : null;
  }

  private moveOver(target: ElementImpl): void {
    host.movePointerState('Hover', target.nodeId);
    this.pointer.moveOver(target);
    this.hover(target, this.pointer.place);
  }

  private hover(target: ElementImpl, place: Place): void {
    const [from, to] = [this.over, ancestryOf(target)];
    this.over = to;
    host.movePointerState('Hover', target.nodeId);
    crossBoundaries(from, to, (element, suffix, fields) => fireMouse(element, `mouse${suffix}`, place, fields));
  }

  /** A listener for the pointer event may have removed the target, and then its nearest ancestor stands in. */
  private fireCompatible(type: string, fields: object): boolean {
    const target = this.over.find(({ isConnected }) => isConnected);
    if (this.isMuted || !target) return false;
    return (type !== 'mousemove' && isInDisabledControl(target)) || fireMouse(target, type, this.pointer.place, fields);
  }

  private move(target: ElementImpl, movement: object, holdsDrag = false): void {
    const { pointer, pressed } = this;
    pointer.fire(target, 'pointermove', movement);
    this.fireCompatible('mousemove', movement);
    if (this.slider) slideTo(this.slider, pointer.place);
    pressed?.select?.(target, pointer.place);
    if (!pressed?.mayDrag) return;
    const distance = Math.max(Math.abs(pointer.place.x - pressed.place.x), Math.abs(pointer.place.y - pressed.place.y));
    if (distance < DRAG_THRESHOLD) return;
    pressed.mayDrag = false;
    this.drag = Drag.start(pressed.ancestry, pressed.place);
    if (!this.drag) return;
    if (holdsDrag) host.dragStarted(this.top.id, JSON.stringify(this.drag.data));
    pointer.fire(target, 'pointercancel', { cancelable: false });
    pointer.releaseCapture();
    pointer.moveOver(null);
    this.isDragHeld = holdsDrag;
    if (holdsDrag) return;
    // It enters what is under it, and is then over it.
    for (let update = 0; update < 2; update++) this.drag.moveOver(this.hit(), pointer.place);
  }

  cancelDrag(): void {
    const { drag } = this;
    if (!drag) return;
    if (!this.isDragHeld) {
      this.continueDrag(drag, true, null);
      return;
    }
    this.drag = this.pressed = null;
    host.movePointerState('Active', NO_NODE);
    drag.cancel(this.pointer.place);
  }

  carryDrag(input: DragInput<unknown>, files: readonly FileImpl[]): void {
    const { type, x, y, modifiers = 0 } = input;
    const drag = this.drag ?? Drag.fromOutside(input, files);
    [this.drag, this.isDragHeld] = [drag, true];
    this.pointer.place = { x, y, modifiers, buttons: type === 'drop' ? 0 : this.pointer.place.buttons };
    this.continueDrag(drag, false);
    if (type === 'drop') this.continueDrag(drag, true);
  }

  private continueDrag(drag: Drag, ends: boolean, over = this.hit()): void {
    if (!ends) {
      drag.moveOver(over, this.pointer.place);
      return;
    }
    this.drag = this.pressed = null;
    host.movePointerState('Active', NO_NODE);
    drag.drop(over, this.pointer.place);
  }

  private press(target: ElementImpl, fields: { button: number }, detail: number, isFirst: boolean): void {
    const { pointer } = this;
    const { place } = pointer;
    const pressed: Mouse['pressed'] = { ancestry: this.over, place, mayDrag: false };
    this.pressed = pressed;
    activate(target.nodeDocument.defaultView);
    host.movePointerState('Active', target.nodeId);
    if (isFirst) this.isMuted = !pointer.fire(target, 'pointerdown', fields);
    else pointer.fire(target, 'pointermove', fields);
    if (this.fireCompatible('mousedown', { ...fields, detail }) && target.isConnected) {
      pressed.mayDrag = fields.button === 0;
      if (pressed.mayDrag && host.inputType(target.nodeId) === 'range' && !host.isDisabled(target.nodeId)) {
        this.slider = pointer.pendingCaptor = target;
        slideTo(target, place);
      }
      pressed.select = pressOn(this.top, target, place, fields.button === 0 ? detail : 0);
    }
    if (fields.button === 2) fireMouse(target, 'contextmenu', place, { ...fields, ...pointer.fields }, 'PointerEvent');
  }

  private release(target: ElementImpl, fields: { button: number }, detail: number): void {
    const { pointer, pressed, slider, over } = this;
    const { place, captor } = pointer;
    this.pressed = this.slider = null;
    host.movePointerState('Active', NO_NODE);
    pointer.fire(target, place.buttons ? 'pointermove' : 'pointerup', fields);
    if (pressed?.ancestry[0] === target) dismissPopoversOutside(target);
    this.fireCompatible('mouseup', { ...fields, detail });
    if (slider) (slider as ElementImpl & { commitEdit(): void }).commitEdit();
    if (!place.buttons) {
      this.isMuted = false;
      pointer.releaseCapture();
    }
    const common =
      pressed?.ancestry[0].isConnected && over.find((each) => each.isConnected && pressed.ancestry.includes(each));
    const clicked = captor ?? common;
    if (!clicked || detail === 0 || clicked.nodeDocument !== target.nodeDocument || isInDisabledControl(clicked))
      return;
    const type = fields.button === 0 ? 'click' : 'auxclick';
    const proceeds = fireMouse(clicked, type, place, { ...fields, ...pointer.fields, detail }, 'PointerEvent');
    if (type === 'click' && detail === 2) fireMouse(clicked, 'dblclick', place, { ...fields, detail });
    const link = proceeds && fields.button === 1 && clicked.closest('a[href], area[href]');
    const url = link && Hyperlink.prototype.currentUrl.call(link);
    if (url) navigateFor(link, url, '_blank');
  }

  private turnWheel(target: ElementImpl, deltaX: number, deltaY: number): void {
    if (fireMouse(target, 'wheel', this.pointer.place, { deltaX, deltaY }, 'WheelEvent')) {
      host.scrollChain(target.nodeId, deltaX, deltaY);
    }
  }
}

export const mouseOf = (top: WindowImpl): Mouse => top.sameObject('mouse', () => new Mouse(top));

export const handleMouse = (top: WindowImpl, input: MouseInput): void => mouseOf(top).handle(input);
