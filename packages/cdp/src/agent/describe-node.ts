import {
  baseUrl,
  children,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type Dom,
  documentElement,
  isText,
  NONE,
  type NodeId,
  SVG_NS,
  TEXT_NODE,
} from '@lb/dom';
import type { Protocol } from '../protocol/types.js';
import type { GroupAgent } from './agent.js';

const FIXED_NAMES: Record<number, string | undefined> = {
  3: '#text',
  4: '#cdata-section',
  8: '#comment',
  9: '#document',
  11: '#document-fragment',
};
const MODES = { 'no-quirks': 'NoQuirksMode', quirks: 'QuirksMode', 'limited-quirks': 'LimitedQuirksMode' } as const;
const LONGEST_TEXT = 10_000;
/** The parser nests to 512, so only a script goes deeper. */
const DEEPEST = 600;

export function nodeNameOf(dom: Dom, node: NodeId): string {
  const type = dom.type(node);
  if (type === DOCUMENT_TYPE_NODE) return dom.doctype(node).name;
  const name = FIXED_NAMES[type] ?? dom.name(node).qualified;
  return dom.tag(node) && dom.document(node).isHtml ? name.toUpperCase() : name;
}

export const hasData = (dom: Dom, node: NodeId): boolean =>
  isText(dom, node) || dom.type(node) === 7 || dom.type(node) === 8;

export const attributesOf = (dom: Dom, element: NodeId): string[] =>
  dom.attributes(element).flatMap(({ name, value }) => [name.qualified, value]);

/** The protocol leaves out text that is only white space. */
export const isListed = (dom: Dom, node: NodeId): boolean => dom.type(node) !== TEXT_NODE || /\S/.test(dom.data(node));

export const listedChildren = (dom: Dom, node: NodeId): NodeId[] =>
  children(dom, node).filter((child) => isListed(dom, child));

/** Keeps track of what a session has been sent. Without one, nodes get no `nodeId`. */
export interface Ledger {
  sent(node: NodeId, hasChildren: boolean): void;
}

/** A negative `depth` is no limit. Without `pierce`, frames and shadow roots are given without their children. */
export function describeNode(
  agent: GroupAgent,
  node: NodeId,
  depth: number,
  pierce: boolean,
  ledger?: Ledger,
): Protocol.DOM.Node {
  const { nodes, inspector } = agent;
  const { dom } = nodes;
  const left = depth < 0 ? DEEPEST : Math.min(depth, DEEPEST);
  const hosted = (inner: NodeId) => (inner ? describeNode(agent, inner, pierce ? left : 0, pierce, ledger) : undefined);
  const id = nodes.idOf(node);
  const type = dom.type(node);
  const described: Protocol.DOM.Node = {
    nodeId: ledger ? id : 0,
    backendNodeId: id,
    nodeType: type,
    nodeName: nodeNameOf(dom, node),
    localName: dom.isElement(node) ? dom.localName(node) : '',
    nodeValue: hasData(dom, node) ? dom.data(node).slice(0, LONGEST_TEXT) : '',
  };
  if (ledger && dom.parent(node)) described.parentId = nodes.idOf(dom.parent(node));
  if (type === DOCUMENT_TYPE_NODE)
    Object.assign(described, { publicId: dom.doctype(node).publicId, systemId: dom.doctype(node).systemId });
  else if (type === DOCUMENT_NODE) {
    const { url, mode } = dom.document(node);
    Object.assign(described, {
      documentURL: url,
      baseURL: baseUrl(dom, node),
      xmlVersion: '',
      compatibilityMode: MODES[mode],
    });
  } else if (dom.isElement(node)) {
    const inner = inspector.frame(inspector.frameIn(node));
    const frame = inner?.id ?? (node === documentElement(dom, dom.owner(node)) ? inspector.frameOfNode(node) : 0);
    const shadowRoot = hosted(dom.shadowRoot(node));
    described.attributes = attributesOf(dom, node);
    described.frameId = frame ? agent.idOf(frame) : undefined;
    described.contentDocument = hosted(inner?.document ?? NONE);
    described.shadowRoots = shadowRoot && [shadowRoot];
    described.templateContent = dom.tag(node) === 'template' ? hosted(dom.templateContent(node)) : undefined;
    described.isSVG = dom.name(node).namespace === SVG_NS || undefined;
  } else described.shadowRootType = dom.shadowInit(node)?.mode;

  const isContainer = type !== DOCUMENT_TYPE_NODE && !hasData(dom, node);
  const listed = isContainer ? listedChildren(dom, node) : [];
  const showsChildren = isContainer && (left > 0 || (listed.length === 1 && isText(dom, listed[0])));
  ledger?.sent(node, showsChildren);
  if (isContainer) described.childNodeCount = listed.length;
  if (showsChildren)
    described.children = listed.map((child) => describeNode(agent, child, Math.max(left - 1, 0), pierce, ledger));
  return described;
}
