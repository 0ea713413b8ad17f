import { host } from '../host.js';
import type { AttrImpl } from './attr.js';
import type { ElementImpl } from './element.js';
import type { NodeImpl } from './node.js';
import { nodeOrNull } from './node-table.js';

export const XML_NS = 'http://www.w3.org/XML/1998/namespace';
export const XMLNS_NS = 'http://www.w3.org/2000/xmlns/';

/** The elements whose declarations are in scope for a node, nearest first. */
function* declaringElements(node: NodeImpl): Iterable<ElementImpl> {
  const { nodeType, nodeId } = node;
  let element: NodeImpl | null = nodeType === 1 ? node : node.parentElement;
  if (nodeType === 2) element = (node as AttrImpl).ownerElement;
  else if (nodeType === 9) element = nodeOrNull(host.firstElementChild(nodeId));
  for (; element; element = element.parentElement) yield element as ElementImpl;
}

/** https://dom.spec.whatwg.org/#locate-a-namespace */
export function locateNamespace(node: NodeImpl, prefix: string | null): string | null {
  for (const element of declaringElements(node)) {
    if (prefix === 'xml' || prefix === 'xmlns') return prefix === 'xml' ? XML_NS : XMLNS_NS;
    if (element.namespaceURI !== null && element.prefix === prefix) return element.namespaceURI;
    const declared = element.getAttributeNS(XMLNS_NS, prefix ?? 'xmlns');
    if (declared !== null) return declared || null;
  }
  return null;
}

/** https://dom.spec.whatwg.org/#locate-a-namespace-prefix */
export function locatePrefix(node: NodeImpl, namespace: string): string | null {
  for (const element of declaringElements(node)) {
    if (element.namespaceURI === namespace && element.prefix !== null) return element.prefix;
    const declaration = element.attributes.all().find(({ prefix, value }) => prefix === 'xmlns' && value === namespace);
    if (declaration) return declaration.localName;
  }
  return null;
}
