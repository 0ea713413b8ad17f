import { type Dom, elementById, following, NONE, type NodeId, parentElement, rootOf } from '@lb/dom';
import { boundedCache } from '../syntax/bounded-cache.js';
import { Matcher } from './match.js';
import { parseSelectorIn } from './parse.js';
import type { SelectorList } from './selector.js';

/** Null for a selector that Chromium would refuse. */
export const parseSelector: (text: string) => SelectorList | null = boundedCache(2000, (text) =>
  parseSelectorIn(text, {}),
);

function matcherFor(dom: Dom, scope: NodeId): Matcher {
  const matcher = new Matcher(dom, scope);
  // Below a fragment, `:scope` matches nothing; in a document it is the root element.
  matcher.scope = dom.owner(scope) === scope ? NONE : scope;
  matcher.host = dom.shadowHost(rootOf(dom, scope));
  return matcher;
}

export function matches(dom: Dom, element: NodeId, list: SelectorList, scope: NodeId = element): boolean {
  return matcherFor(dom, scope).matchesAny(list, element);
}

export function closest(dom: Dom, element: NodeId, list: SelectorList): NodeId {
  const matcher = matcherFor(dom, element);
  let node = element;
  while (node && !matcher.matchesAny(list, node)) node = parentElement(dom, node);
  return node;
}

export function querySelector(dom: Dom, root: NodeId, list: SelectorList): NodeId {
  const matcher = matcherFor(dom, root);
  const id = list.length === 1 && list[0].subject.id;
  if (id && root === dom.owner(root) && dom.document(root).mode !== 'quirks') {
    const first = elementById(dom, root, id);
    if (!first || matcher.matchesAny(list, first)) return first;
  }
  let node = following(dom, root, root);
  while (node && !(dom.isElement(node) && matcher.matchesAny(list, node))) node = following(dom, node, root);
  return node;
}

export function querySelectorAll(dom: Dom, root: NodeId, list: SelectorList): NodeId[] {
  const matcher = matcherFor(dom, root);
  const found: NodeId[] = [];
  for (let node = following(dom, root, root); node; node = following(dom, node, root)) {
    if (dom.isElement(node) && matcher.matchesAny(list, node)) found.push(node);
  }
  return found;
}
