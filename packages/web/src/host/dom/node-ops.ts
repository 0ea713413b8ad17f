import {
  assignedNodes,
  assignedSlot,
  baseUrl,
  contains,
  DOCUMENT_FRAGMENT_NODE,
  descendantText,
  firstElementChild,
  following,
  lastElementChild,
  NONE,
  nextElementSibling,
  parentElement,
  precedes,
  preceding,
  previousElementSibling,
  rootOf,
} from '@lb/dom';
import { NodeBits } from '../../bridge/entries.js';
import {
  boolean,
  characterData,
  document,
  element,
  fail,
  node,
  nodeOrNone,
  number,
  op,
  packNodes,
  string,
} from '../bridge/op.js';
import { areEqual, cloneNode } from './clone.js';
import {
  adopt,
  ensureValidity,
  move,
  normalize,
  preInsert,
  replaceAll,
  replaceAllWithText,
  replaceChild,
  replaceData,
  splitText,
} from './mutation.js';

export const nodeOps = {
  /** What the guest needs to make a node's object, packed as `NodeBits`. */
  describeNode: op([node], ({ dom, images }, id) => {
    let bits = dom.type(id) | (dom.name(id).index << NodeBits.NameShift);
    if (dom.isElement(id)) {
      for (const { name } of dom.attributes(id)) if (name.plain.startsWith('on')) bits |= NodeBits.HasHandlers;
      if (dom.tag(id) === 'img') images.expose(id);
    } else if (dom.type(id) === DOCUMENT_FRAGMENT_NODE && dom.shadowHost(id)) bits |= NodeBits.ShadowRoot;
    return bits;
  }),
  nameRecord: op([number], ({ dom }, index) => JSON.stringify(dom.names.all[index])),
  version: op([], ({ dom }) => dom.version),
  treeVersion: op([], ({ dom }) => dom.treeVersion),

  parent: op([nodeOrNone], ({ dom }, id) => dom.parent(id)),
  parentElement: op([nodeOrNone], ({ dom }, id) => parentElement(dom, id)),
  firstChild: op([nodeOrNone], ({ dom }, id) => dom.firstChild(id)),
  lastChild: op([nodeOrNone], ({ dom }, id) => dom.lastChild(id)),
  previousSibling: op([nodeOrNone], ({ dom }, id) => dom.previousSibling(id)),
  nextSibling: op([nodeOrNone], ({ dom }, id) => dom.nextSibling(id)),
  firstElementChild: op([node], ({ dom }, id) => firstElementChild(dom, id)),
  lastElementChild: op([node], ({ dom }, id) => lastElementChild(dom, id)),
  previousElementSibling: op([node], ({ dom }, id) => previousElementSibling(dom, id)),
  nextElementSibling: op([node], ({ dom }, id) => nextElementSibling(dom, id)),
  following: op([nodeOrNone, nodeOrNone], ({ dom }, id, root) => following(dom, id, root)),
  preceding: op([nodeOrNone, nodeOrNone], ({ dom }, id, root) => preceding(dom, id, root)),
  root: op([nodeOrNone], ({ dom }, id) => rootOf(dom, id)),
  owner: op([node], ({ dom }, id) => dom.owner(id)),
  isConnected: op([nodeOrNone], ({ dom }, id) => dom.isConnected(id)),
  contains: op([nodeOrNone, nodeOrNone], ({ dom }, ancestor, id) => contains(dom, ancestor, id)),
  precedes: op([node, node], ({ dom }, a, b) => rootOf(dom, a) === rootOf(dom, b) && precedes(dom, a, b)),
  areEqual: op([node, node], ({ dom }, a, b) => areEqual(dom, a, b)),
  baseUrl: op([node], ({ dom }, id) => baseUrl(dom, id)),
  /** The id of the window that shows a node's document, or 0. */
  windowOfNode: op([node], (page, id) => page.windowOf(id)?.id ?? 0),
  /** The node and what an event reaches from it, through slots and shadow hosts, up to the document. */
  eventPath: op([node, boolean], ({ dom }, target, composed) => {
    const limit = composed ? NONE : rootOf(dom, target);
    const path = [target];
    for (let id = target; id !== limit; path.push(id)) {
      id = assignedSlot(dom, id) || dom.parent(id) || dom.shadowHost(id);
      if (!id) break;
    }
    return packNodes(path);
  }),
  assignedSlot: op([node], ({ dom }, id) => assignedSlot(dom, id)),
  assignedNodes: op([element], ({ dom }, slot) => packNodes(assignedNodes(dom, slot))),

  insert: op([node, node, nodeOrNone], preInsert),
  move: op([node, node, nodeOrNone], move),
  replaceChild: op([node, node, node], replaceChild),
  replaceChildren: op([node, nodeOrNone], (page, parent, id) => {
    if (id) ensureValidity(page.dom, parent, id, NONE);
    replaceAll(page, parent, id);
  }),
  removeChild: op([nodeOrNone, nodeOrNone], ({ dom }, parent, child) => {
    if (!parent || dom.parent(child) !== parent) fail('NotFoundError', 'The node is not a child of this node.');
    dom.remove(child);
  }),
  remove: op([node], ({ dom }, id) => dom.remove(id)),
  /** Appends text without the guest making an object for it. */
  appendText: op([node, string], (page, parent, text) =>
    preInsert(page, parent, page.dom.createText(page.dom.owner(parent), text), NONE),
  ),
  adopt: op([node, document], adopt),
  clone: op([node, document, boolean], cloneNode),
  normalize: op([nodeOrNone], normalize),

  textContent: op([node], ({ dom }, id) => descendantText(dom, id)),
  setTextContent: op([node, string], (page, id, text) => {
    if (page.dom.isElement(id) || page.dom.type(id) === DOCUMENT_FRAGMENT_NODE) replaceAllWithText(page, id, text);
  }),
  data: op([characterData], ({ dom }, id) => dom.data(id)),
  replaceData: op([characterData, number, number, string], replaceData),
  splitText: op([characterData, number], splitText),
};
