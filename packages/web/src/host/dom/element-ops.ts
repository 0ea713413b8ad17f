import { closest, matches, parseSelector, querySelector, querySelectorAll } from '@lb/css/selectors';
import {
  type Attribute,
  asciiLowerCase,
  canHostShadow,
  type Dom,
  elementById,
  NONE,
  type NodeId,
  rootOf,
  type ShadowRootInit,
  State,
} from '@lb/dom';
import {
  boolean,
  element,
  fail,
  node,
  nodeList,
  nullable,
  oneOf,
  op,
  type Parameter,
  packNodes,
  string,
} from '../bridge/op.js';
import type { Page } from '../page.js';
import { replaceAll } from './mutation.js';
import { checkName, foldAttributeName, validateAndExtract } from './names.js';

export const selector: Parameter<string, NonNullable<ReturnType<typeof parseSelector>>> = (value, page) =>
  parseSelector(string(value, page)) ?? fail('SyntaxError', `'${value}' is not a valid selector.`);

const state = oneOf(...(Object.keys(State) as (keyof typeof State)[]));

/** https://dom.spec.whatwg.org/#concept-element-attributes-get-by-name */
function byName(dom: Dom, id: NodeId, written: string): Attribute | undefined {
  const attributes = dom.attributes(id);
  if (attributes.length === 0) return undefined;
  const qualified = foldAttributeName(dom, id, written);
  return attributes.find(({ name }) => name.qualified === qualified);
}

/** https://dom.spec.whatwg.org/#concept-attach-a-shadow-root */
function attachShadow(page: Page, host: NodeId, json: string): NodeId {
  const { dom } = page;
  const init = { ...(JSON.parse(json) as ShadowRootInit), declarative: false };
  if (!canHostShadow(dom, host)) fail('NotSupportedError', 'This element cannot have a shadow root.');
  const existing = dom.shadowRoot(host);
  const existingInit = dom.shadowInit(existing);
  if (!existingInit) return dom.attachShadow(host, init);
  if (!existingInit.declarative || existingInit.mode !== init.mode) {
    fail('NotSupportedError', 'This element already has a shadow root.');
  }
  existingInit.declarative = false;
  replaceAll(page, existing, NONE);
  return existing;
}

export const elementOps = {
  /** An attribute in no namespace, by its exact name: what reflection reads and writes. */
  attribute: op([element, string], ({ dom }, id, local) => dom.attribute(id, local)),
  setPlainAttribute: op([element, string, nullable(string)], ({ dom }, id, local, value) =>
    value === null ? dom.removeAttribute(id, local) : dom.setAttribute(id, local, value),
  ),
  getAttribute: op([element, string], ({ dom }, id, name) => byName(dom, id, name)?.value ?? null),
  setAttribute: op([element, string, string], ({ dom }, id, name, value) =>
    dom.setAttribute(
      id,
      byName(dom, id, name)?.name ?? foldAttributeName(dom, id, checkName('attribute', name)),
      value,
    ),
  ),
  removeAttribute: op([element, string], ({ dom }, id, written) => {
    const name = byName(dom, id, written)?.name;
    if (name) dom.removeAttribute(id, name.local, name.namespace);
  }),
  getAttributeNS: op(
    [element, nullable(string), string],
    ({ dom }, id, namespace, local) => dom.findAttribute(id, namespace || null, local)?.value ?? null,
  ),
  /** The name is one that has been validated before. */
  setAttributeNS: op(
    [element, nullable(string), nullable(string), string, string],
    ({ dom }, id, namespace, prefix, local, value) =>
      dom.setAttribute(id, dom.names.get(local, namespace, prefix), value),
  ),
  removeAttributeNS: op([element, nullable(string), string], ({ dom }, id, namespace, local) =>
    dom.removeAttribute(id, local, namespace || null),
  ),
  /** The indices of the names of an element's attributes. */
  attributeNames: op([element], ({ dom }, id) => packNodes(dom.attributes(id).map(({ name }) => name.index))),
  attributeNameOf: op([element, string], ({ dom }, id, name) => byName(dom, id, name)?.name.index ?? 0),
  validateAttributeName: op(
    [node, string],
    ({ dom }, id, name) =>
      dom.names.get(
        dom.document(id).isHtml ? asciiLowerCase(checkName('attribute', name)) : checkName('attribute', name),
        null,
      ).index,
  ),
  validateAttributeNameNS: op(
    [nullable(string), string],
    ({ dom }, namespace, name) => validateAndExtract(dom, namespace, name, 'attribute').index,
  ),
  watchAttributes: op([element], (page, id) => void page.steps.watched.add(id)),

  hasState: op([element, state], ({ dom }, id, bit) => dom.hasState(id, State[bit])),
  setState: op([element, state, boolean], ({ dom }, id, bit, on) => dom.setState(id, State[bit], on)),
  /** False unless it is an element whose `Impl` can wait: one with no handler to go first, and no load to be told of. */
  admitListener: op([node, boolean], ({ dom, clickable }, id, isClick) => {
    if (
      !dom.isElement(id) ||
      dom.tag(id) === 'img' ||
      dom.attributes(id).some(({ name }) => name.plain.startsWith('on'))
    )
      return false;
    if (isClick) clickable.add(id);
    return true;
  }),
  setClickable: op([node, boolean], ({ clickable }, id, on) => void (on ? clickable.add(id) : clickable.delete(id))),
  setAwaited: op([element, boolean], ({ awaited }, id, on) => void (on ? awaited.add(id) : awaited.delete(id))),

  matches: op([element, selector], ({ dom }, id, list) => matches(dom, id, list, id)),
  closest: op([element, selector], ({ dom }, id, list) => closest(dom, id, list)),
  querySelector: op([node, selector], ({ dom }, root, list) => querySelector(dom, root, list)),
  querySelectorAll: op([node, selector], ({ dom }, root, list) => packNodes(querySelectorAll(dom, root, list))),
  elementById: op([node, string], ({ dom }, id, wanted) => elementById(dom, rootOf(dom, id), wanted)),

  attachShadow: op([element, string], attachShadow),
  shadowRoot: op([element], ({ dom }, id) => dom.shadowRoot(id)),
  shadowHost: op([node], ({ dom }, id) => dom.shadowHost(id)),
  shadowInit: op([node], ({ dom }, id) => JSON.stringify(dom.shadowInit(id) ?? null)),
  assignSlot: op([element, nodeList], ({ dom }, slot, nodes) => dom.assignSlot(slot, nodes, rootOf(dom, slot))),
  templateContent: op([element], ({ dom }, id) => (dom.tag(id) === 'template' ? dom.templateContent(id) : NONE)),
};
