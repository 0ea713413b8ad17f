import { cachedPerNode } from './caches.js';
import type { Dom } from './dom.js';
import { collapseWhitespace, HTML_NS, SVG_NS } from './names.js';
import { NONE, type NodeId } from './node.js';
import { children, childText, filterElements, findElement, firstElementChild } from './traversal.js';

export const documentElement: (dom: Dom, document: NodeId) => NodeId = firstElementChild;

function childOfHtml(dom: Dom, document: NodeId, tag: string, otherTag = tag): NodeId {
  const html = firstElementChild(dom, document);
  if (dom.tag(html) !== 'html') return NONE;
  let child = dom.firstChild(html);
  while (child && dom.tag(child) !== tag && dom.tag(child) !== otherTag) child = dom.nextSibling(child);
  return child;
}

export function headOf(dom: Dom, document: NodeId): NodeId {
  return childOfHtml(dom, document, 'head');
}

/** https://html.spec.whatwg.org/#the-body-element-2 */
export function bodyOf(dom: Dom, document: NodeId): NodeId {
  return childOfHtml(dom, document, 'body', 'frameset');
}

/** The element that `document.title` reads. */
export function titleElement(dom: Dom, document: NodeId): NodeId {
  const root = firstElementChild(dom, document);
  if (dom.localName(root) !== 'svg' || dom.name(root).namespace !== SVG_NS) {
    return findElement(dom, document, (element) => dom.tag(element) === 'title');
  }
  const isTitle = (child: NodeId) => dom.localName(child) === 'title' && dom.name(child).namespace === SVG_NS;
  return children(dom, root).find(isTitle) ?? NONE;
}

export function titleOf(dom: Dom, document: NodeId): string {
  return collapseWhitespace(childText(dom, titleElement(dom, document)));
}

const baseElements = cachedPerNode(
  (dom) => dom.treeVersion,
  (dom, document) => filterElements(dom, document, (element) => dom.tag(element) === 'base'),
);

/** The first `<base>` of a document that has this attribute. */
export function baseElement(dom: Dom, document: NodeId, attribute: 'href' | 'target'): NodeId {
  if (!dom.names.has('base', HTML_NS)) return NONE;
  // A page's one base sits in its head, where a walk finds it at once however often the body changes.
  const isBase = (element: NodeId) => dom.tag(element) === 'base' && dom.hasAttribute(element, attribute);
  return findElement(dom, headOf(dom, document), isBase) || (baseElements(dom, document).find(isBase) ?? NONE);
}

/** https://html.spec.whatwg.org/#document-base-url, for the document of any node. */
export function baseUrl(dom: Dom, node: NodeId): string {
  const { url, aboutBaseUrl } = dom.document(node);
  const fallback = aboutBaseUrl ?? url;
  const base = baseElement(dom, dom.owner(node), 'href');
  const parsed = base ? URL.parse(dom.attribute(base, 'href') as string, fallback) : null;
  return parsed && parsed.protocol !== 'data:' && parsed.protocol !== 'javascript:' ? parsed.href : fallback;
}

/** Resolves a URL written in a node's document; null if it is not valid. */
export function resolveUrl(dom: Dom, node: NodeId, reference: string): string | null {
  return URL.parse(reference, baseUrl(dom, node))?.href ?? null;
}
