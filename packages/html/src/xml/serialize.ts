import {
  CDATA_SECTION_NODE,
  COMMENT_NODE,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type Dom,
  ELEMENT_NODE,
  firstElementChild,
  HTML_NS,
  type NodeId,
  PROCESSING_INSTRUCTION_NODE,
  TEXT_NODE,
  XML_NS,
  XMLNS_NS,
} from '@lb/dom';
import { VOID_ELEMENTS } from '../serialize.js';

/** The namespace of each prefix in scope; the empty prefix holds the default one. */
type Scope = ReadonlyMap<string, string | null>;

const NOT_A_CHAR = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const LOCAL_NAME = /^[A-Za-z_\u00c0-\u{effff}][\w.\u00b7\u00c0-\u{effff}-]*$/u;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escapeOne = (character: string) => ESCAPES[character] ?? `&#${character.charCodeAt(0)};`;
const attribute = (name: string, value: string | null) =>
  ` ${name}="${(value ?? '').replace(/[&<>"\t\n\r]/g, escapeOne)}"`;

function prefixFor(scope: Scope, namespace: string | null, preferred: string | null): string | undefined {
  if (preferred && scope.get(preferred) === namespace) return preferred;
  return [...scope].findLast(([prefix, bound]) => prefix !== '' && bound === namespace && bound !== null)?.[0];
}

class XmlWriter {
  private generatedPrefixes = 0;

  constructor(
    private readonly dom: Dom,
    private readonly strict: boolean,
  ) {}

  write(root: NodeId): string {
    const { dom } = this;
    const pending: (string | [NodeId, Scope])[] = [[root, new Map([['xml', XML_NS]])]];
    let markup = '';
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (typeof next === 'string') {
        markup += next;
        continue;
      }
      const [node] = next;
      let [, scope] = next;
      const holder = dom.tag(node) === 'template' ? dom.hostedFragment(node) : node;
      if (dom.type(node) === ELEMENT_NODE) {
        const inner = new Map(scope);
        const [name, attributes] = this.startTag(node, inner);
        const isHtml = dom.name(node).namespace === HTML_NS;
        const isEmpty = !dom.firstChild(holder) && (!isHtml || VOID_ELEMENTS.has(dom.tag(node)));
        markup += `<${name}${attributes}${isEmpty ? (isHtml ? ' />' : '/>') : '>'}`;
        if (!isEmpty) pending.push(`</${name}>`);
        scope = inner;
      } else markup += this.leaf(node);
      for (let child = dom.lastChild(holder); child; child = dom.previousSibling(child)) pending.push([child, scope]);
    }
    return markup;
  }

  private check(wellFormed: boolean, what: string): void {
    if (this.strict && !wellFormed) throw new Error(`${what} cannot be written as XML`);
  }

  /** Gives the qualified name and the attributes, and adds what they declare to `scope`. */
  private startTag(element: NodeId, scope: Map<string, string | null>): [string, string] {
    const { namespace, prefix, local } = this.dom.name(element);
    this.check(LOCAL_NAME.test(local) && prefix !== 'xmlns', `the element name '${local}'`);
    const inherited = scope.get('') ?? null;
    const declared = new Map<string, string | null>();
    for (const { name, value } of this.dom.attributes(element)) {
      if (name.namespace === XMLNS_NS) declared.set(name.prefix ? name.local : '', value || null);
    }
    for (const [key, value] of declared) scope.set(key, value);
    let markup = '';
    const declare = (wanted: string | null, bound: string | null) => {
      const fresh = wanted ?? `ns${++this.generatedPrefixes}`;
      scope.set(fresh, bound);
      markup += attribute(fresh ? `xmlns:${fresh}` : 'xmlns', bound);
      return fresh;
    };
    let used = namespace === inherited ? '' : prefixFor(scope, namespace, prefix);
    if (!prefix && declared.has('') && declared.get('') === namespace) used = '';
    if (used === undefined && prefix) used = declare(declared.has(prefix) ? null : prefix, namespace);
    let keepsDefault = true;
    if (!used) {
      keepsDefault = namespace !== inherited && declared.get('') === namespace;
      if (!keepsDefault && namespace !== inherited) declare('', namespace);
      scope.set('', namespace);
    }
    for (const { name, value } of this.dom.attributes(element)) {
      this.check(LOCAL_NAME.test(name.local) && !NOT_A_CHAR.test(value), `the attribute '${name.local}'`);
      let qualified = name.qualified;
      if (name.namespace === XMLNS_NS || name.plain === 'xmlns') {
        if (!name.prefix && !keepsDefault) continue;
      } else if (name.namespace !== null) {
        const free = name.prefix && !scope.has(name.prefix) ? name.prefix : null;
        qualified = `${prefixFor(scope, name.namespace, name.prefix) ?? declare(free, name.namespace)}:${name.local}`;
      }
      markup += attribute(qualified, value);
    }
    return [used ? `${used}:${local}` : local, markup];
  }

  private leaf(node: NodeId): string {
    const { dom } = this;
    const data = dom.data(node);
    switch (dom.type(node)) {
      case TEXT_NODE:
        this.check(!NOT_A_CHAR.test(data), 'a control character');
        return data.replace(/[&<>]/g, escapeOne);
      case CDATA_SECTION_NODE:
        return `<![CDATA[${data}]]>`;
      case COMMENT_NODE:
        this.check(!NOT_A_CHAR.test(data) && !/--|-$/.test(data), 'the comment');
        return `<!--${data}-->`;
      case PROCESSING_INSTRUCTION_NODE:
        this.check(!/:|^xml$/i.test(dom.localName(node)) && !data.includes('?>'), 'the processing instruction');
        return `<?${dom.localName(node)} ${data}?>`;
      case DOCUMENT_TYPE_NODE: {
        const { name, publicId, systemId } = dom.doctype(node);
        const keyword = publicId ? ` PUBLIC "${publicId}"` : systemId && ' SYSTEM';
        return `<!DOCTYPE ${name}${keyword}${systemId && ` "${systemId}"`}>`;
      }
      default:
        this.check(dom.type(node) !== DOCUMENT_NODE || !!firstElementChild(dom, node), 'an empty document');
        return '';
    }
  }
}

/** https://w3c.github.io/DOM-Parsing/#dfn-xml-serialization. Throws only if `requireWellFormed` is not met. */
export function serializeXml(dom: Dom, node: NodeId, requireWellFormed: boolean): string {
  return new XmlWriter(dom, requireWellFormed).write(node);
}
