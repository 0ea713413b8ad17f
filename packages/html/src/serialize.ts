import {
  type Attribute,
  COMMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type Dom,
  ELEMENT_NODE,
  HTML_NS,
  MATHML_NS,
  NONE,
  type NodeId,
  PROCESSING_INSTRUCTION_NODE,
  type ShadowRootInit,
  SVG_NS,
  XLINK_NS,
  XML_NS,
  XMLNS_NS,
} from '@lb/dom';

export interface SerializeOptions {
  serializableShadowRoots?: boolean;
  shadowRoots?: readonly NodeId[];
}

export const VOID_ELEMENTS: ReadonlySet<string> = new Set(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr'.split(' '),
);
const RAW_TEXT = new Set(['style', 'script', 'xmp', 'iframe', 'noembed', 'noframes', 'plaintext']);
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };

export const escapeText = (text: string) => text.replace(/[&<>\u00a0]/g, (character) => ESCAPES[character]);
const escapeValue = (text: string) => text.replace(/[&<>"\u00a0]/g, (character) => ESCAPES[character]);

function attributeName({ name }: Attribute): string {
  if (name.namespace === XML_NS) return `xml:${name.local}`;
  if (name.namespace === XLINK_NS) return `xlink:${name.local}`;
  if (name.namespace === XMLNS_NS && name.local !== 'xmlns') return `xmlns:${name.local}`;
  return name.qualified;
}

function tagName(dom: Dom, element: NodeId): string {
  const { namespace, local, qualified } = dom.name(element);
  return namespace === HTML_NS || namespace === SVG_NS || namespace === MATHML_NS ? local : qualified;
}

function startTag(dom: Dom, element: NodeId): string {
  let markup = `<${tagName(dom, element)}`;
  const is = dom.isValues.get(element);
  if (is !== undefined && !dom.hasAttribute(element, 'is')) markup += ` is="${escapeValue(is)}"`;
  for (const attribute of dom.attributes(element)) {
    markup += ` ${attributeName(attribute)}="${escapeValue(attribute.value)}"`;
  }
  return `${markup}>`;
}

function shadowStartTag(init: ShadowRootInit): string {
  const flags = (['delegatesFocus', 'serializable', 'clonable'] as const).filter((flag) => init[flag]);
  return `<template shadowrootmode="${init.mode}"${flags.map((flag) => ` shadowroot${flag.toLowerCase()}=""`).join('')}>`;
}

function leaf(dom: Dom, node: NodeId): string {
  switch (dom.type(node)) {
    case COMMENT_NODE:
      return `<!--${dom.data(node)}-->`;
    case PROCESSING_INSTRUCTION_NODE:
      return `<?${dom.localName(node)} ${dom.data(node)}?>`;
    case DOCUMENT_TYPE_NODE:
      return `<!DOCTYPE ${dom.doctype(node).name}>`;
    default: {
      const tag = dom.tag(dom.parent(node));
      const raw = RAW_TEXT.has(tag) || (tag === 'noscript' && dom.document(node).scripting);
      return raw ? dom.data(node) : escapeText(dom.data(node));
    }
  }
}

/** Work still to do, the next piece last: a node to write, or an end tag. */
type Pending = (NodeId | string)[];

function pushChildren(dom: Dom, parent: NodeId, pending: Pending, options: SerializeOptions): void {
  const holder = dom.tag(parent) === 'template' ? dom.hostedFragment(parent) : parent;
  for (let child = dom.lastChild(holder); child; child = dom.previousSibling(child)) pending.push(child);
  const root = dom.shadowRoot(parent);
  const init = root === NONE ? undefined : dom.shadowInit(root);
  if (init && ((options.serializableShadowRoots && init.serializable) || options.shadowRoots?.includes(root))) {
    pending.push('</template>');
    pushChildren(dom, root, pending, options);
    pending.push(shadowStartTag(init));
  }
}

function write(dom: Dom, pending: Pending, options: SerializeOptions): string {
  let markup = '';
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'string') markup += next;
    else if (dom.type(next) !== ELEMENT_NODE) markup += leaf(dom, next);
    else {
      markup += startTag(dom, next);
      if (VOID_ELEMENTS.has(dom.tag(next))) continue;
      pending.push(`</${tagName(dom, next)}>`);
      pushChildren(dom, next, pending, options);
    }
  }
  return markup;
}

/** https://html.spec.whatwg.org/#html-fragment-serialisation-algorithm, which `innerHTML` gives. */
export function serializeChildren(dom: Dom, node: NodeId, options: SerializeOptions = {}): string {
  const pending: Pending = [];
  if (!VOID_ELEMENTS.has(dom.tag(node))) pushChildren(dom, node, pending, options);
  return write(dom, pending, options);
}

/** What `outerHTML` gives. A document or fragment is just its children. */
export function serializeNode(dom: Dom, node: NodeId): string {
  const type = dom.type(node);
  return type > COMMENT_NODE && type !== DOCUMENT_TYPE_NODE ? serializeChildren(dom, node) : write(dom, [node], {});
}

/** A start tag from names and values. An empty value is left unwritten. */
export function writeStartTag(tag: string, attributes: readonly [string, string][], isSelfClosing = false): string {
  const written = attributes.map(([name, value]) => (value === '' ? ` ${name}` : ` ${name}="${escapeValue(value)}"`));
  return `<${tag}${written.join('')}${isSelfClosing ? ' /' : ''}>`;
}
