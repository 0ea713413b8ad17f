import {
  containsShadowIncluding,
  findElement,
  flatParent,
  inputType,
  isContentEditable,
  isDisabled,
  isTextField,
  NONE,
  type NodeId,
  parentElement,
  rootOf,
  State,
} from '@lb/dom';
import { element, node, nodeOrNone, op, window } from '../bridge/op.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

const FOCUSABLE_TAGS = new Set(['button', 'input', 'select', 'textarea', 'iframe', 'frame', 'embed', 'dialog']);

function isInert({ dom }: Page, target: NodeId): boolean {
  const modal = dom.document(target).topLayer.findLast((each) => dom.hasState(each, State.Modal));
  for (let each = target; dom.isElement(each); each = flatParent(dom, each)) {
    if (dom.hasAttribute(each, 'inert')) return true;
    if (each === modal) return false;
  }
  return modal !== undefined;
}

/** Whether an element takes focus without a `tabindex`. */
function isFocusableByDefault({ dom }: Page, target: NodeId): boolean {
  const tag = dom.tag(target);
  if (FOCUSABLE_TAGS.has(tag)) return inputType(dom, target) !== 'hidden';
  if (dom.localName(target) === 'a' || tag === 'area') return dom.hasAttribute(target, 'href');
  if (tag === 'summary') return dom.tag(dom.parent(target)) === 'details';
  if (tag === 'audio' || tag === 'video') return dom.hasAttribute(target, 'controls');
  const parent = parentElement(dom, target);
  return isContentEditable(dom, target) && !(parent && isContentEditable(dom, parent));
}

/** https://html.spec.whatwg.org/#focusable-area */
export function isFocusable(page: Page, target: NodeId): boolean {
  const { dom } = page;
  const owner = page.windowOf(target);
  if (!owner || !dom.isConnected(target) || isDisabled(dom, target) || isInert(page, target)) return false;
  if (!/^\s*[-+]?\d/.test(dom.attribute(target, 'tabindex') ?? '') && !isFocusableByDefault(page, target)) return false;
  const layout = page.layoutOf(owner);
  return (
    dom.tag(target) === 'area' || (layout.hasBox(target) && layout.resolvedValue(target, 'visibility') === 'visible')
  );
}

/** https://html.spec.whatwg.org/#focus-delegate */
function focusDelegate(page: Page, target: NodeId): NodeId {
  const { dom } = page;
  const root = dom.shadowRoot(target) || target;
  const takesFocus = (each: NodeId) => focusableArea(page, each) !== NONE;
  const chosen =
    findElement(dom, root, (each) => dom.hasAttribute(each, 'autofocus') && takesFocus(each)) ||
    findElement(dom, root, takesFocus);
  return chosen && focusableArea(page, chosen);
}

/** https://html.spec.whatwg.org/#get-the-focusable-area */
export function focusableArea(page: Page, target: NodeId): NodeId {
  const { dom } = page;
  if (!dom.shadowInit(dom.shadowRoot(target))?.delegatesFocus) return isFocusable(page, target) ? target : NONE;
  const focused = page.windowOf(target)?.focused ?? NONE;
  return containsShadowIncluding(dom, dom.shadowRoot(target), focused) ? focused : focusDelegate(page, target);
}

export function setFocus(page: Page, owner: WindowRecord, target: NodeId): void {
  const { dom } = page;
  const mark = (focused: NodeId, on: boolean) => {
    const isTyping = isTextField(dom, focused) || isContentEditable(dom, focused);
    if (!on || isTyping || !dom.hasState(focused, State.Hover)) dom.setState(focused, State.FocusVisible, on);
    for (let each = focused; each; each = dom.shadowHost(rootOf(dom, each))) dom.setState(each, State.Focus, on);
    for (let each = focused; dom.isElement(each); each = flatParent(dom, each)) {
      dom.setState(each, State.FocusWithin, on);
    }
  };
  if (owner.focused) mark(owner.focused, false);
  owner.focused = target;
  if (target) mark(target, true);
}

/** https://html.spec.whatwg.org/#focus-fixup-rule */
export function fixUpFocus(page: Page, owner: WindowRecord): void {
  if (owner.focused && !isFocusable(page, owner.focused)) setFocus(page, owner, NONE);
}

export function autofocusCandidate(page: Page, root: NodeId): NodeId {
  const { dom } = page;
  if (!dom.names.has('autofocus', null)) return NONE;
  return findElement(dom, root, (each) => dom.hasAttribute(each, 'autofocus') && isFocusable(page, each));
}

export const focusOps = {
  focusedElement: op([window], (_page, owner) => owner?.focused ?? NONE),
  setFocus: op([window, nodeOrNone], (page, owner, target) => {
    if (owner) setFocus(page, owner, page.dom.isElement(target) && page.dom.isConnected(target) ? target : NONE);
  }),
  focusableArea: op([element], focusableArea),
  focusDelegate: op([element], focusDelegate),
  isFocusableByDefault: op([element], isFocusableByDefault),
  autofocusCandidate: op([node], autofocusCandidate),
};
