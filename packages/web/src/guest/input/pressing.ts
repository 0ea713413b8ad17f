// What the browser does about a press that no listener has cancelled.
import { Modifier } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import { nodesOf } from '../dom/node-table.js';
import { selectAtPress } from '../editing/pointer-selection.js';
import { host, NO_NODE } from '../host.js';
import { isAutoPopover, setPopoverOpen } from '../html/elements/popover.js';
import { moveFocus } from '../html/focus.js';
import type { WindowImpl } from '../html/window.js';
import { clickOption } from './choosing.js';
import { ancestryOf, type Place } from './events.js';
import { keyboardOf } from './keyboard.js';

/** Gives the step that dragging takes from there, if it selects text. */
export function pressOn(
  top: WindowImpl,
  target: ElementImpl,
  place: Place,
  clickCount: number,
): ReturnType<typeof selectAtPress> {
  const window = target.nodeDocument.defaultView;
  if (!window) return undefined;
  const around = ancestryOf(target).filter(({ nodeDocument }) => nodeDocument === target.nodeDocument);
  const focusable = around.find(({ nodeId }) => host.focusableArea(nodeId));
  keyboardOf(top).startingPoint = target;
  moveFocus(window, focusable ? host.focusableArea(focusable.nodeId) : NO_NODE, true);
  if (target.localName === 'option' && clickCount > 0) {
    clickOption(target, (place.modifiers & (Modifier.Control | Modifier.Meta)) !== 0);
  }
  return clickCount > 0 ? selectAtPress(target, place, clickCount) : undefined;
}

/** https://html.spec.whatwg.org/#popover-light-dismiss */
export function dismissPopoversOutside(target: ElementImpl): void {
  const around = ancestryOf(target);
  const kept = around.flatMap((each) => [
    each,
    each.referencedElement('popovertarget'),
    each.referencedElement('commandfor'),
  ]);
  for (const popover of nodesOf<ElementImpl>(host.topLayer(target.nodeId)).filter(isAutoPopover).reverse()) {
    if (kept.includes(popover)) return;
    setPopoverOpen(popover, false);
  }
}
