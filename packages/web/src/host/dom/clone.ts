import {
  CDATA_SECTION_NODE,
  COMMENT_NODE,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type Dom,
  ELEMENT_NODE,
  NONE,
  type NodeId,
  PROCESSING_INSTRUCTION_NODE,
  State,
  TEXT_NODE,
} from '@lb/dom';
import type { Page } from '../page.js';

const INPUT_STATES = [State.Checked, State.CheckedSet, State.CheckedDirty, State.Indeterminate];

function cloneElement(dom: Dom, source: NodeId, document: NodeId): NodeId {
  const attributes = dom.attributes(source).map(({ name, value }) => ({ name, value }));
  const copy = dom.createElement(document, dom.name(source), attributes.length > 0 ? attributes : undefined);
  const is = dom.isValues.get(source);
  if (is !== undefined) dom.isValues.set(copy, is);
  const tag = dom.tag(source);
  if (dom.hasState(source, State.AlreadyStarted)) dom.setState(copy, State.AlreadyStarted, true);
  if (tag === 'input') for (const bit of INPUT_STATES) dom.setState(copy, bit, dom.hasState(source, bit));
  const value = tag === 'input' || tag === 'textarea' ? dom.control(source)?.value : null;
  if (typeof value === 'string') dom.updateControl(copy, { value });
  return copy;
}

/** https://dom.spec.whatwg.org/#clone-a-single-node */
function cloneSingle(dom: Dom, source: NodeId, document: NodeId): NodeId {
  switch (dom.type(source)) {
    case ELEMENT_NODE:
      return cloneElement(dom, source, document);
    case TEXT_NODE:
      return dom.createText(document, dom.data(source));
    case CDATA_SECTION_NODE:
      return dom.createCdataSection(document, dom.data(source));
    case COMMENT_NODE:
      return dom.createComment(document, dom.data(source));
    case PROCESSING_INSTRUCTION_NODE:
      return dom.createProcessingInstruction(document, dom.localName(source), dom.data(source));
    case DOCUMENT_TYPE_NODE:
      return dom.createDoctype(document, dom.doctype(source));
    case DOCUMENT_NODE:
      return dom.createDocument({ ...dom.document(source), scripting: false, templateOwner: NONE, topLayer: [] });
    default:
      return dom.createFragment(document);
  }
}

/** https://dom.spec.whatwg.org/#concept-node-clone */
export function cloneNode(page: Page, root: NodeId, document: NodeId, deep: boolean): NodeId {
  const { dom } = page;
  /** Pairs of a node whose children are to be copied and the node that gets the copies. */
  const pending: NodeId[] = [];
  const copyOf = (source: NodeId, owner: NodeId, withChildren: boolean) => {
    const copy = cloneSingle(dom, source, owner);
    const shadow = dom.shadowInit(dom.shadowRoot(source));
    if (shadow?.clonable) pending.push(dom.shadowRoot(source), dom.attachShadow(copy, { ...shadow }));
    if (withChildren && dom.tag(source) === 'template')
      pending.push(dom.templateContent(source), dom.templateContent(copy));
    if (withChildren && dom.firstChild(source)) pending.push(source, copy);
    return copy;
  };
  const result = copyOf(root, document, deep);
  for (let i = 0; i < pending.length; i += 2) {
    const parent = pending[i + 1];
    for (let child = dom.firstChild(pending[i]); child; child = dom.nextSibling(child)) {
      dom.insert(parent, copyOf(child, dom.owner(parent), true));
    }
  }
  page.customElements.upgradeTree(result);
  page.steps.created(result);
  return result;
}

function haveEqualData(dom: Dom, a: NodeId, b: NodeId): boolean {
  if (dom.type(a) !== dom.type(b) || dom.name(a) !== dom.name(b)) return false;
  if (dom.type(a) === DOCUMENT_TYPE_NODE) {
    const [one, other] = [dom.doctype(a), dom.doctype(b)];
    return one.name === other.name && one.publicId === other.publicId && one.systemId === other.systemId;
  }
  if (!dom.isElement(a)) return dom.data(a) === dom.data(b);
  return (
    dom.attributes(a).length === dom.attributes(b).length &&
    dom.attributes(a).every(({ name, value }) => dom.findAttribute(b, name.namespace, name.local)?.value === value)
  );
}

/** https://dom.spec.whatwg.org/#concept-node-equals */
export function areEqual(dom: Dom, rootA: NodeId, rootB: NodeId): boolean {
  const pending = [rootA, rootB];
  for (let i = 0; i < pending.length; i += 2) {
    if (!haveEqualData(dom, pending[i], pending[i + 1])) return false;
    let [a, b] = [dom.firstChild(pending[i]), dom.firstChild(pending[i + 1])];
    for (; a || b; a = dom.nextSibling(a), b = dom.nextSibling(b)) pending.push(a, b);
  }
  return true;
}
