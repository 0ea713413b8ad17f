// https://html.spec.whatwg.org/#sequential-focus-navigation
import { firstFlatChild, inputType, isChecked, NONE, type NodeId, nextFlatSibling, radioGroup } from '@lb/dom';
import { isFocusable } from '../html/focus.js';
import type { Page } from '../page.js';

const UNORDERED = Number.MAX_SAFE_INTEGER;

/** Every element of a focus navigation scope and of the scopes in it, in the order that Tab passes them. */
function orderOf(page: Page, scope: NodeId): NodeId[] {
  const { dom } = page;
  const members: { rank: number; elements: NodeId[] }[] = [];
  const pending = [firstFlatChild(dom, scope)];
  while (pending.length > 0) {
    const node = pending.pop() as NodeId;
    if (!node) continue;
    pending.push(nextFlatSibling(dom, node));
    if (!dom.isElement(node)) continue;
    const index = Number.parseInt(dom.attribute(node, 'tabindex') ?? '', 10);
    const frame = page.frameOf(node);
    const inner = frame
      ? isFocusable(page, node) && frame.window.document
      : (dom.shadowRoot(node) || dom.tag(node) === 'slot') && node;
    const elements = inner && !(index < 0) ? [node, ...orderOf(page, inner)] : [node];
    members.push({ rank: index > 0 ? index : UNORDERED, elements });
    if (!inner && !frame) pending.push(firstFlatChild(dom, node));
  }
  return members.sort((a, b) => a.rank - b.rank).flatMap(({ elements }) => elements);
}

function isTabStop(page: Page, element: NodeId, from: NodeId): boolean {
  const { dom } = page;
  if (Number.parseInt(dom.attribute(element, 'tabindex') ?? '', 10) < 0 || !isFocusable(page, element)) return false;
  if (page.frameOf(element) || dom.shadowInit(dom.shadowRoot(element))?.delegatesFocus) return false;
  if (dom.tag(element) === 'dialog') return dom.hasAttribute(element, 'tabindex');
  if (inputType(dom, element) !== 'radio') return true;
  const group = radioGroup(dom, element);
  return !group.includes(from) && (isChecked(dom, element) || !group.some((radio) => isChecked(dom, radio)));
}

/** Where Tab goes from an element, which need not be focusable; `NONE` once it leaves the page. */
export function nextTabStop(page: Page, document: NodeId, from: NodeId, isBackward: boolean): NodeId {
  const order = orderOf(page, document);
  if (isBackward) order.reverse();
  return order.slice(order.indexOf(from) + 1).find((element) => isTabStop(page, element, from)) ?? NONE;
}
