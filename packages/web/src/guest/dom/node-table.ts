import type { Name, NodeId } from '@lb/dom';
import { NodeBits } from '../../bridge/entries.js';
import { type Definition, definitionOf } from '../bindings/registry.js';
import { engine, host, unpackIds } from '../host.js';
import type { ElementImpl } from './element.js';
import { interfaceOfElement } from './element-interfaces.js';
import type { NodeImpl } from './node.js';

const INTERFACES_BY_TYPE: Record<number, string> = {
  3: 'Text',
  4: 'CDATASection',
  7: 'ProcessingInstruction',
  8: 'Comment',
  10: 'DocumentType',
  11: 'DocumentFragment',
};

// Kept without holes, which would turn it into a hash table.
const nodes: (NodeImpl | undefined)[] = [];
const names: Record<number, (Name & { definition?: Definition }) | undefined> = {};

/** The name at an index of the host's table. */
export function nameAt(index: number): Name & { definition?: Definition } {
  names[index] ??= JSON.parse(host.nameRecord(index));
  return names[index] as Name;
}

/** Makes a node's object without running constructors, which cost too much in a class this deep. */
export function adoptNode<T extends NodeImpl>(id: NodeId, definition: Definition): T {
  const node = Object.create(definition.behaviour.prototype);
  node.nodeId = id;
  for (let next = nodes.length; next < id; next++) nodes[next] = undefined;
  nodes[id] = node;
  return node;
}

function documentInterface(id: NodeId): string {
  return host.documentFlag(id, 'isHtml') ? 'HTMLDocument' : 'XMLDocument';
}

function create(id: NodeId): NodeImpl {
  const bits = host.describeNode(id);
  const type = bits & NodeBits.Type;
  if (type !== 1) {
    const name =
      type === 9 ? documentInterface(id) : bits & NodeBits.ShadowRoot ? 'ShadowRoot' : INTERFACES_BY_TYPE[type];
    return adoptNode(id, definitionOf(name));
  }
  const name = names[bits >> NodeBits.NameShift] ?? nameAt(bits >> NodeBits.NameShift);
  name.definition ??= interfaceOfElement(name);
  const element = adoptNode<ElementImpl>(id, name.definition);
  element.elementName = name;
  if (bits & NodeBits.HasHandlers) element.readHandlerAttributes();
  return element;
}

export function nodeOf<T extends NodeImpl = NodeImpl>(id: NodeId): T {
  return (nodes[id] ?? create(id)) as T;
}

export function nodeOrNull<T extends NodeImpl = NodeImpl>(id: NodeId): T | null {
  return id === 0 ? null : ((nodes[id] ?? create(id)) as T);
}

export function existingNode<T extends NodeImpl>(id: NodeId): T | undefined {
  return nodes[id] as T | undefined;
}

export function nodesOf<T extends NodeImpl = NodeImpl>(ids: ArrayBuffer): T[] {
  const list = unpackIds(ids);
  const result: NodeImpl[] = [];
  for (let i = 0; i < list.length; i++) result[i] = nodes[list[i]] ?? create(list[i]);
  return result as T[];
}

export function packIds(list: readonly NodeImpl[]): ArrayBuffer {
  return Int32Array.from(list, (node) => node.nodeId).buffer;
}

/** Ties the objects of each group to one another and lets go of them, keeping only a weak reference to the knot. */
function release(groups: ArrayBuffer): (WeakRef<NodeImpl[]> | null)[] {
  const knots: (WeakRef<NodeImpl[]> | null)[] = [];
  let knot: NodeImpl[] = [];
  for (const id of unpackIds(groups)) {
    const node = nodes[id];
    if (node) {
      nodes[id] = undefined;
      node.knot = knot;
      knot.push(node);
    } else if (id === 0) {
      knots.push(knot.length > 0 ? new WeakRef(knot) : null);
      knot = [];
    }
  }
  return knots;
}

/** Finds the groups of nodes that no script can reach. Holding any node of a group keeps all of it. */
export function sweep(groups: ArrayBuffer): ArrayBuffer {
  const knots = release(groups);
  if (knots.some((knot) => knot !== null)) engine.collectGarbage();
  return Uint8Array.from(knots, (weak) => {
    const knot = weak?.deref();
    for (const node of knot ?? []) {
      node.knot = undefined;
      nodes[node.nodeId] = node;
    }
    return knot ? 0 : 1;
  }).buffer;
}
