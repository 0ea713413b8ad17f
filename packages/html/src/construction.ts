import { type Attribute, type Dom, type Name, NONE, type NodeId, TEXT_NODE } from '@lb/dom';
import type { ParserHooks } from './stage.js';

/** Below this many open elements, Chromium makes a new element the sibling of the current one and not its child. */
export const MAX_DEPTH = 512;

export function createElement(
  dom: Dom,
  hooks: ParserHooks,
  document: NodeId,
  name: Name,
  attributes: Attribute[],
): NodeId {
  const element = hooks.createElement
    ? hooks.createElement(document, name, attributes)
    : dom.createElement(document, name, attributes.length > 0 ? attributes : undefined);
  for (const attribute of attributes) {
    if (attribute.name.plain === 'is' && name.html) dom.isValues.set(element, attribute.value);
  }
  return element;
}

/** https://html.spec.whatwg.org/#insert-a-character */
export function insertText(dom: Dom, parent: NodeId, text: string, before: NodeId = NONE): void {
  const previous = before ? dom.previousSibling(before) : dom.lastChild(parent);
  if (dom.type(previous) === TEXT_NODE) dom.setData(previous, dom.data(previous) + text);
  else dom.insert(parent, dom.createText(dom.owner(parent), text), before);
}

/** Where an element's parsed children go. */
export function contentOf(dom: Dom, element: NodeId): NodeId {
  return dom.tag(element) === 'template' ? dom.templateContent(element) : element;
}
