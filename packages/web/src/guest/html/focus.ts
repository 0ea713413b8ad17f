import type { NodeId } from '@lb/dom';
import { retarget } from '../dom/dispatch.js';
import type { ElementImpl } from '../dom/element.js';
import { NodeImpl } from '../dom/node.js';
import { nodeOrNull } from '../dom/node-table.js';
import { host, NO_NODE } from '../host.js';
import type { WindowImpl } from './window.js';

/** What a control may do as it loses focus, such as to fire `change`. */
interface Blurrable {
  willBlur?(): void;
}

export const focusedIn = (window: WindowImpl): ElementImpl | null => nodeOrNull(host.focusedElement(window.id));

/** https://html.spec.whatwg.org/#focus-update-steps */
export function moveFocus(window: WindowImpl, target: NodeId): void {
  const [old, next] = [focusedIn(window), nodeOrNull<ElementImpl>(target)];
  if (old === next) return;
  const fire = (element: ElementImpl, types: string[], relatedTarget: ElementImpl | null) => {
    for (const [i, type] of types.entries()) {
      element.fire(type, { bubbles: i > 0, composed: true, relatedTarget, view: window }, 'FocusEvent');
    }
  };
  if (old) {
    (old as Blurrable).willBlur?.();
    host.setFocus(window.id, NO_NODE);
    fire(old, ['blur', 'focusout'], next);
  }
  // A listener may have put the focus elsewhere.
  if (!next || focusedIn(window)) return;
  const container = window.frameElement;
  if (container?.nodeDocument.defaultView) moveFocus(container.nodeDocument.defaultView, container.nodeId);
  host.setFocus(window.id, target);
  fire(next, ['focus', 'focusin'], old);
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
