// https://w3c.github.io/aria/#aria-owns: an element may take others as its children in the tree, wherever they are.
import {
  elementById,
  flatParent,
  followingShadowIncluding,
  NONE,
  type NodeId,
  nextFlatSibling,
  rootOf,
  splitOnWhitespace,
} from '@lb/dom';
import type { Reader } from '../reader.js';
import { isEditingHost, roleOf } from './role.js';

/** A field that names its popup in this way does not hold it, nor does a picture hold anything. */
const CHILDLESS = /^(combobox|textbox|searchbox|image|checkbox|radio|switch|slider|separator|button|iframe)$/;

interface Ownership {
  readonly owners: Map<NodeId, NodeId>;
  readonly owned: Map<NodeId, NodeId[]>;
}

const known = new WeakMap<Reader, Ownership>();

function findOwnership(reader: Reader): Ownership {
  const { dom, document, layout } = reader;
  const [owners, owned] = [new Map<NodeId, NodeId>(), new Map<NodeId, NodeId[]>()];
  const isAbove = (node: NodeId, test: (each: NodeId) => boolean) => {
    let each = node;
    while (dom.isElement(each) && !test(each)) each = owners.get(each) ?? flatParent(dom, each);
    return dom.isElement(each);
  };
  const isMuted = (each: NodeId) => dom.attribute(each, 'aria-hidden') === 'true' || dom.hasAttribute(each, 'inert');
  const isRemoved = (each: NodeId) => /^(display|content-visibility)$/.test(layout.hiddenBy(each)?.reason ?? '');
  for (let owner = document; owner; owner = followingShadowIncluding(dom, owner, document)) {
    const ids = dom.isElement(owner) && dom.attribute(owner, 'aria-owns');
    if (
      !ids ||
      CHILDLESS.test(roleOf(dom, owner)) ||
      isEditingHost(dom, owner) ||
      isRemoved(owner) ||
      isAbove(owner, isMuted)
    )
      continue;
    const list: NodeId[] = [];
    for (const id of splitOnWhitespace(ids)) {
      const element = elementById(dom, rootOf(dom, owner), id);
      if (element === NONE || owners.has(element) || isRemoved(element) || isAbove(owner, (each) => each === element))
        continue;
      owners.set(element, owner);
      list.push(element);
    }
    owned.set(owner, list);
  }
  return { owners, owned };
}

/** A node's children in the flat tree, less those that have an owner, and then those that it owns. */
export function childrenInTree(reader: Reader, parent: NodeId): NodeId[] {
  const { dom } = reader;
  const list: NodeId[] = [];
  for (let child = reader.firstChild(parent); child; child = nextFlatSibling(dom, child)) list.push(child);
  if (!reader.mayHaveOwners) return list;
  if (!known.has(reader)) known.set(reader, findOwnership(reader));
  const { owners, owned } = known.get(reader) as Ownership;
  return owners.size === 0 ? list : [...list.filter((child) => !owners.has(child)), ...(owned.get(parent) ?? [])];
}
