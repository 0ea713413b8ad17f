// The members that pages call most, as the host carries them out for an engine that calls it with no guest code between.
// Each gives what its twin in src/guest gives, which takes over for any call that is declined or throws here.
import {
  bodyOf,
  COMMENT_NODE,
  DOCUMENT_FRAGMENT_NODE,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type Dom,
  ELEMENT_NODE,
  HTML_NS,
  NONE,
  type NodeId,
  TEXT_NODE,
} from '@lb/dom';
import { DECLINED, Handle, type Value } from '@lb/js';
import { Facet } from '../../bridge/handles.js';
import type { Reflection } from '../../guest/bindings/spec.js';
import type { Page } from '../page.js';
import { documentOps } from './document-ops.js';
import { elementOps, selector } from './element-ops.js';
import { preInsert, replaceChild, replaceData } from './mutation.js';
import { childList, classList } from './native-lists.js';
import { nodeOps } from './node-ops.js';
import { editTokens, toggleToken } from './token-ops.js';

/** A list is given as its node. Its arguments are converted as the IDL says, with a node as its id and null as `NONE`. */
// biome-ignore lint/suspicious/noConfusingVoidType: a member may give nothing
export type NativeMember = (page: Page, self: NodeId, ...args: never[]) => Value | Handle | typeof DECLINED | void;

type Run<Result, Args extends unknown[] = never[]> = (page: Page, self: NodeId, ...args: Args) => Result;

const givesNode =
  (run: Run<NodeId>): NativeMember =>
  (page, self, first, second) =>
    new Handle(run(page, self, first, second));

const bySelector =
  <Result>(run: Run<Result, [ReturnType<typeof selector>]>): Run<Result> =>
  (page, self, text: string) =>
    run(page, self, selector(text, page));

const isCharacterData = (dom: Dom, id: NodeId) => dom.type(id) >= TEXT_NODE && dom.type(id) <= COMMENT_NODE;
const setData = (page: Page, id: NodeId, text: string | null) => replaceData(page, id, 0, Infinity, text ?? '');

function tagName({ dom }: Page, id: NodeId): string {
  const { namespace, qualified } = dom.name(id);
  if (namespace !== HTML_NS || !dom.document(id).isHtml) return qualified;
  return /^[ -~]*$/.test(qualified)
    ? qualified.toUpperCase()
    : qualified.replace(/[a-z]+/g, (run) => run.toUpperCase());
}

/** A custom element is made by its constructor. */
const mayBeCustom = (page: Page, document: NodeId, name: string) =>
  name.includes('-') && page.windowOf(document)?.definitions.size;

function append(page: Page, parent: NodeId, ...items: (NodeId | string)[]): void {
  const { dom } = page;
  const nodes = items.map((item) => (typeof item === 'string' ? dom.createText(dom.owner(parent), item) : item));
  const fragment = nodes.length === 1 ? NONE : dom.createFragment(dom.owner(parent));
  if (fragment) for (const node of nodes) preInsert(page, fragment, node, NONE);
  preInsert(page, parent, fragment || nodes[0], NONE);
}

/** The getter and setter of an attribute that mirrors a content attribute, where that takes no parsing. */
export function reflecting({ name, kind }: Reflection): [get?: NativeMember, set?: NativeMember] {
  const set = (page: Page, id: NodeId, value: string | null) => elementOps.setPlainAttribute.run(page, id, name, value);
  if (kind === 'string') return [({ dom }, id) => dom.attribute(id, name) ?? '', set];
  if (kind === 'nullable') return [({ dom }, id) => dom.attribute(id, name), set];
  if (kind === 'url') return [undefined, set];
  if (kind !== 'boolean') return [];
  return [({ dom }, id) => dom.attribute(id, name) !== null, (page, id, on: boolean) => set(page, id, on ? '' : null)];
}

/** By the interfaces that declare them. */
export const nativeMembers = (): Record<string, Record<string, NativeMember | undefined>> => ({
  Node: {
    'get nodeType': ({ dom }, id) => dom.type(id),
    'get nodeName': (page, id) => {
      const type = page.dom.type(id);
      return type === ELEMENT_NODE ? tagName(page, id) : type === TEXT_NODE ? '#text' : DECLINED;
    },
    'get isConnected': nodeOps.isConnected.run,
    'get ownerDocument': givesNode(({ dom }, id) => (dom.type(id) === DOCUMENT_NODE ? NONE : dom.owner(id))),
    'get parentNode': givesNode(nodeOps.parent.run),
    'get parentElement': givesNode(nodeOps.parentElement.run),
    'get firstChild': givesNode(nodeOps.firstChild.run),
    'get lastChild': givesNode(nodeOps.lastChild.run),
    'get previousSibling': givesNode(nodeOps.previousSibling.run),
    'get nextSibling': givesNode(nodeOps.nextSibling.run),
    'get childNodes': (_page, id) => new Handle(id | Facet.ChildNodes),
    'get nodeValue': ({ dom }, id) => (isCharacterData(dom, id) ? dom.data(id) : null),
    'set nodeValue': (page, id, text) => (isCharacterData(page.dom, id) ? setData(page, id, text) : undefined),
    'get textContent': (page, id) => {
      const { dom } = page;
      if (dom.type(id) === DOCUMENT_NODE || dom.type(id) === DOCUMENT_TYPE_NODE) return null;
      return isCharacterData(dom, id) ? dom.data(id) : nodeOps.textContent.run(page, id);
    },
    'set textContent': (page, id, text: string | null) =>
      isCharacterData(page.dom, id) ? setData(page, id, text) : nodeOps.setTextContent.run(page, id, text ?? ''),
    hasChildNodes: ({ dom }, id) => dom.firstChild(id) !== NONE,
    contains: nodeOps.contains.run,
    cloneNode: (page, id, deep: boolean) => {
      const { dom } = page;
      if (dom.type(id) === DOCUMENT_NODE || (dom.type(id) === DOCUMENT_FRAGMENT_NODE && dom.shadowHost(id)))
        return DECLINED;
      return new Handle(nodeOps.clone.run(page, id, dom.owner(id), deep));
    },
    appendChild: (page, id, node: NodeId) => {
      preInsert(page, id, node, NONE);
      return new Handle(node);
    },
    insertBefore: (page, id, node: NodeId, child: NodeId) => {
      preInsert(page, id, node, child);
      return new Handle(node);
    },
    replaceChild: (page, id, node: NodeId, child: NodeId) => {
      replaceChild(page, id, node, child);
      return new Handle(child);
    },
    removeChild: (page, id, child: NodeId) => {
      nodeOps.removeChild.run(page, id, child);
      return new Handle(child);
    },
  },
  CharacterData: { 'get data': nodeOps.data.run, 'set data': setData },
  Element: {
    'get tagName': tagName,
    'get localName': ({ dom }, id) => dom.name(id).local,
    'get namespaceURI': ({ dom }, id) => dom.name(id).namespace,
    'get classList': (_page, id) => new Handle(id | Facet.ClassList),
    getAttribute: elementOps.getAttribute.run,
    hasAttribute: (page, id, name) => elementOps.getAttribute.run(page, id, name) !== null,
    setAttribute: elementOps.setAttribute.run,
    removeAttribute: elementOps.removeAttribute.run,
    matches: bySelector(elementOps.matches.run),
    closest: givesNode(bySelector(elementOps.closest.run)),
  },
  NodeList: { 'get length': ({ dom }, id) => childList(dom, id).length },
  DOMTokenList: {
    'get length': ({ dom }, id) => classList(dom, id).length,
    contains: ({ dom }, id, token: string) => dom.classes(id).includes(token),
    add: ({ dom }, id, ...tokens: string[]) => editTokens(dom, id, 'class', 'add', tokens),
    remove: ({ dom }, id, ...tokens: string[]) => editTokens(dom, id, 'class', 'remove', tokens),
    toggle: ({ dom }, id, token: string, force?: boolean) => toggleToken(dom, id, 'class', token, force ?? null),
  },
  HTMLAnchorElement: { 'set href': ({ dom }, id, url: string) => dom.setAttribute(id, 'href', url) },
  Document: {
    'get documentElement': givesNode(nodeOps.firstElementChild.run),
    'get body': givesNode(({ dom }, id) => bodyOf(dom, id)),
    'get head': givesNode(documentOps.head.run),
    createElement: (page, id, name: string) =>
      mayBeCustom(page, id, name) ? DECLINED : new Handle(documentOps.createElement.run(page, id, name)),
    createElementNS: (page, id, namespace: string | null, name: string) =>
      mayBeCustom(page, id, name) ? DECLINED : new Handle(documentOps.createElementNS.run(page, id, namespace, name)),
    createTextNode: givesNode(documentOps.createText.run),
    createComment: givesNode(documentOps.createComment.run),
    createDocumentFragment: givesNode(documentOps.createFragment.run),
  },
  'Document DocumentFragment': { getElementById: givesNode(elementOps.elementById.run) },
  'Document DocumentFragment Element': {
    'get firstElementChild': givesNode(nodeOps.firstElementChild.run),
    'get lastElementChild': givesNode(nodeOps.lastElementChild.run),
    querySelector: givesNode(bySelector(elementOps.querySelector.run)),
    append,
  },
  'CharacterData Element': {
    'get previousElementSibling': givesNode(nodeOps.previousElementSibling.run),
    'get nextElementSibling': givesNode(nodeOps.nextElementSibling.run),
    remove: nodeOps.remove.run,
  },
});
