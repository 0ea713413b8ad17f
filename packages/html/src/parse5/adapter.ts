import {
  type Attribute,
  COMMENT_NODE,
  children,
  containsShadowIncluding,
  DOCUMENT_TYPE_NODE,
  type Dom,
  HTML_NS,
  NONE,
  type NodeId,
  TEXT_NODE,
} from '@lb/dom';
import type { html, Token, TreeAdapter, TreeAdapterTypeMap } from 'parse5';
import { insertText } from '../construction.js';

type N = NodeId;
export type ArenaTypes = TreeAdapterTypeMap<N, N, N, N, N, N, N, N, N, N>;

export function toAttributes(dom: Dom, attributes: readonly Token.Attribute[]): Attribute[] {
  return attributes.map(({ name, namespace, prefix, value }) => ({
    name: dom.names.get(name, namespace ?? null, prefix || null),
    value,
  }));
}

/** The arena as parse5 sees a tree. A fragment that is being parsed into poses as the root `html` element. */
export class ArenaAdapter implements TreeAdapter<ArenaTypes> {
  /** The shadow root that each declarative `<template>` stands for. */
  readonly shadowRoots = new Map<N, N>();

  constructor(
    readonly dom: Dom,
    private readonly document: N,
  ) {}

  createDocument(): N {
    return this.document;
  }
  createDocumentFragment(): N {
    return this.dom.createFragment(this.document);
  }
  createElement(tagName: string, namespace: html.NS, attributes: Token.Attribute[]): N {
    const { dom } = this;
    return dom.createElement(this.document, dom.names.get(tagName, namespace), toAttributes(dom, attributes));
  }
  createCommentNode(data: string): N {
    return this.dom.createComment(this.document, data);
  }
  createTextNode(data: string): N {
    return this.dom.createText(this.document, data);
  }

  appendChild(parent: N, node: N): void {
    this.insertBefore(parent, node, NONE);
  }
  insertBefore(parent: N, node: N, before: N): void {
    const { dom } = this;
    // A script may have moved an open element into the one that is now to be put inside it.
    const mayHoldParent = node === parent || dom.firstChild(node) || dom.shadowRoot(node);
    if (node === before || (mayHoldParent && containsShadowIncluding(dom, node, parent))) return;
    dom.insert(parent, node, dom.parent(before) === parent ? before : NONE);
  }
  detachNode(node: N): void {
    this.dom.remove(node);
  }
  insertText(parent: N, text: string): void {
    insertText(this.dom, parent, text);
  }
  insertTextBefore(parent: N, text: string, before: N): void {
    if (parent !== this.dom.owner(parent)) insertText(this.dom, parent, text, before);
  }
  adoptAttributes(element: N, attributes: Token.Attribute[]): void {
    if (!this.dom.isElement(element)) return;
    for (const { name, value } of attributes) {
      if (!this.dom.hasAttribute(element, name)) this.dom.setAttribute(element, name, value);
    }
  }
  setDocumentType(document: N, name: string, publicId: string, systemId: string): void {
    this.dom.insert(document, this.dom.createDoctype(document, { name, publicId, systemId }));
  }
  setDocumentMode(document: N, mode: html.DOCUMENT_MODE): void {
    const record = this.dom.document(document);
    if (record.url !== 'about:srcdoc') record.mode = mode;
  }
  setTemplateContent(template: N, content: N): void {
    this.shadowRoots.set(template, content);
  }

  getTemplateContent(template: N): N {
    return this.shadowRoots.get(template) ?? this.dom.templateContent(template);
  }
  getDocumentMode(document: N): html.DOCUMENT_MODE {
    return this.dom.document(document).mode as html.DOCUMENT_MODE;
  }
  getFirstChild(node: N): N | null {
    return this.dom.firstChild(node) || null;
  }
  getChildNodes(node: N): N[] {
    return children(this.dom, node);
  }
  getParentNode(node: N): N | null {
    return this.dom.parent(node) || null;
  }
  getAttrList(element: N): Token.Attribute[] {
    return this.dom.attributes(element).map(({ name, value }) => ({ name: name.local, value }));
  }
  getTagName(element: N): string {
    return this.dom.localName(element) || 'html';
  }
  getNamespaceURI(element: N): html.NS {
    return (this.dom.isElement(element) ? this.dom.name(element).namespace : HTML_NS) as html.NS;
  }
  getTextNodeContent(node: N): string {
    return this.dom.data(node);
  }
  getCommentNodeContent(node: N): string {
    return this.dom.data(node);
  }
  getDocumentTypeNodeName(node: N): string {
    return this.dom.doctype(node).name;
  }
  getDocumentTypeNodePublicId(node: N): string {
    return this.dom.doctype(node).publicId;
  }
  getDocumentTypeNodeSystemId(node: N): string {
    return this.dom.doctype(node).systemId;
  }
  isTextNode(node: N): node is N {
    return this.dom.type(node) === TEXT_NODE;
  }
  isCommentNode(node: N): node is N {
    return this.dom.type(node) === COMMENT_NODE;
  }
  isDocumentTypeNode(node: N): node is N {
    return this.dom.type(node) === DOCUMENT_TYPE_NODE;
  }
  isElementNode(node: N): node is N {
    return this.dom.isElement(node);
  }

  getNodeSourceCodeLocation(): null {
    return null;
  }
  setNodeSourceCodeLocation(): never {
    throw new Error('the arena keeps no source locations');
  }
  updateNodeSourceCodeLocation(): never {
    return this.setNodeSourceCodeLocation();
  }
}
