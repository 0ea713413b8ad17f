import type { NodeId } from '@lb/dom';
import { retarget } from '../dom/dispatch.js';
import type { ElementImpl } from '../dom/element.js';
import { NodeImpl } from '../dom/node.js';
import { nodeOrNull } from '../dom/node-table.js';
import { endComposition } from '../editing/composition.js';
import { editContextOf } from '../editing/edit-context.js';
import { editingHostOf, editorOf } from '../editing/editor.js';
import { host, NO_NODE } from '../host.js';
import { windowById } from '../script/scopes.js';
import { selectionOf } from '../selection/selection.js';
import type { WindowImpl } from './window.js';

export const focusedIn = (window: WindowImpl): ElementImpl | null => nodeOrNull(host.focusedElement(window.id));

/** The window in a frame element, whatever its origin. */
export function innerWindowOf(container: ElementImpl): WindowImpl | null {
  const frame = host.frameOfElement(container.nodeId);
  return frame ? windowById(host.windowOfFrame(frame)) : null;
}

/** The element that a window's frame is in, whatever its origin. */
export const containerOf = (window: WindowImpl): ElementImpl | null => nodeOrNull(host.containerOfWindow(window.id));

/** Editable content that takes the focus gets a caret at its start, unless it has the selection. */
function placeCaretIn(element: ElementImpl): void {
  const selection =
    editingHostOf(element) === element && !editContextOf(element) ? selectionOf(element.nodeDocument) : null;
  if (selection && !element.contains(selection.anchorNode)) editorOf(element)?.select(0, 0);
}

/** A frame's element hears nothing of the focus: the windows on either side of it do. */
function announce(window: WindowImpl, element: ElementImpl, gains: boolean, relatedTarget: ElementImpl | null): void {
  const inner = innerWindowOf(element);
  if (inner) {
    if (!gains) moveFocus(inner, NO_NODE);
    (gains ? window : inner).fire('blur', undefined, 'FocusEvent');
    (gains ? inner : window).fire('focus', undefined, 'FocusEvent');
    return;
  }
  for (const [i, type] of (gains ? ['focus', 'focusin'] : ['blur', 'focusout']).entries()) {
    element.fire(type, { bubbles: i > 0, composed: true, relatedTarget, view: window }, 'FocusEvent');
  }
}

/** https://html.spec.whatwg.org/#focus-update-steps. With `entersWindow`, the window takes the focus even if no element does. */
export function moveFocus(window: WindowImpl, target: NodeId, entersWindow = target !== NO_NODE): void {
  const [old, next] = [focusedIn(window), nodeOrNull<ElementImpl>(target)];
  if (old && old !== next) {
    endComposition(old);
    (old as { commitEdit?(): void }).commitEdit?.();
    host.setFocus(window.id, NO_NODE);
    announce(window, old, false, next);
  }
  const container = entersWindow ? containerOf(window) : null;
  if (container?.nodeDocument.defaultView) moveFocus(container.nodeDocument.defaultView, container.nodeId);
  // A listener may have put the focus elsewhere.
  if (!next || focusedIn(window)) return;
  host.setFocus(window.id, target);
  placeCaretIn(next);
  announce(window, next, true, old && innerWindowOf(old) ? null : old);
}

export function focusElement(element: ElementImpl): boolean {
  const window = element.nodeDocument.defaultView;
  const area = host.focusableArea(element.nodeId);
  if (window && area) moveFocus(window, area);
  return area !== NO_NODE;
}

export function autofocus(window: WindowImpl): void {
  const candidate = focusedIn(window) ? NO_NODE : host.autofocusCandidate(window.document.nodeId);
  if (candidate) moveFocus(window, candidate);
}

/** @idl Document ShadowRoot */
export abstract class ActiveElement extends NodeImpl {
  get activeElement(): NodeImpl | null {
    const { defaultView, nodeId, documentElement } = this.nodeDocument;
    const focused = defaultView && focusedIn(defaultView);
    const candidate = focused && retarget(focused, this);
    if (candidate && host.root(candidate.nodeId) === this.nodeId) return candidate;
    return this.nodeId === nodeId ? (nodeOrNull(host.body(nodeId)) ?? documentElement) : null;
  }
}
