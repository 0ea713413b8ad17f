// What the browser does about a press that no listener has cancelled.
import { Modifier } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import { nodesOf } from '../dom/node-table.js';
import { host, NO_NODE } from '../host.js';
import { isAutoPopover, setPopoverOpen } from '../html/elements/popover.js';
import { moveFocus } from '../html/focus.js';
import type { WindowImpl } from '../html/window.js';
import { clickOption } from './choosing.js';
import { editorOf } from './editors.js';
import { ancestryOf, type Place } from './events.js';
import { keyboardOf } from './keyboard.js';
import { step } from './text-steps.js';

export function pressOn(top: WindowImpl, target: ElementImpl, place: Place, clickCount: number): void {
  const window = target.nodeDocument.defaultView;
  if (!window) return;
  const around = ancestryOf(target).filter(({ nodeDocument }) => nodeDocument === target.nodeDocument);
  const focusable = around.find(({ nodeId }) => host.focusableArea(nodeId));
  keyboardOf(top).startingPoint = target;
  moveFocus(window, focusable ? host.focusableArea(focusable.nodeId) : NO_NODE, true);
  if (target.localName === 'option' && clickCount > 0) {
    clickOption(target, (place.modifiers & (Modifier.Control | Modifier.Meta)) !== 0);
  }
  // Which letter is under the pointer is not worked out: the caret goes to the end of what was pressed.
  const editor = clickCount > 0 && focusable && editorOf(focusable);
  if (!editor) return;
  const end = editor.endOf(target);
  const unit = clickCount === 2 ? 'word' : 'lineBoundary';
  editor.select(clickCount === 1 ? end : step(editor.text, end, unit, -1), end);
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
