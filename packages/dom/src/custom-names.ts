import { isCustomElementName } from './custom-element-name.js';
import type { Dom } from './dom.js';
import { type NodeId, State } from './node.js';

const SHADOW_HOSTS = /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/** What `:defined` matches: a built-in element, or a custom one that has been upgraded. */
export function isDefined(dom: Dom, element: NodeId): boolean {
  if (!dom.tag(element)) return true;
  return dom.hasState(element, State.Custom) || !(isCustomElementName(dom.tag(element)) || dom.isValues.has(element));
}

/** https://dom.spec.whatwg.org/#valid-shadow-host-name */
export function canHostShadow(dom: Dom, element: NodeId): boolean {
  return SHADOW_HOSTS.test(dom.tag(element)) || isCustomElementName(dom.tag(element));
}
