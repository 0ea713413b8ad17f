import type { Name, NodeId } from '@lb/dom';
import { INTERFACES_BY_TYPE } from '../../bridge/element-interfaces.js';
import { NodeBits } from '../../bridge/entries.js';
import { Facet, NODE_BITS } from '../../bridge/handles.js';
import type { Impl } from '../bindings/impl.js';
import { type Definition, definitionOf } from '../bindings/registry.js';
import { behind } from '../bindings/slot.js';
import { engine, host, unpackIds } from '../host.js';
import type { ElementImpl } from './element.js';
import { interfaceOfElement } from './element-interfaces.js';
import type { Listener } from './event-target.js';
import type { NodeImpl } from './node.js';

const { handles } = engine;
const FACETS = handles ? Object.values(Facet) : [];

// Kept without holes, which would turn it into a hash table.
const nodes = behind.nodes as (NodeImpl | undefined)[];
const names: Record<number, (Name & { definition?: Definition }) | undefined> = {};

interface WaitingListener extends Pick<Listener, 'callback' | 'scope'> {
  readonly type: string;
  readonly earlier: WaitingListener | undefined;
}

/** The last one of each element that has no `Impl` yet. */
export const waitingListeners: Record<number, WaitingListener | undefined> = {};

function attachWaitingListeners(element: ElementImpl): void {
  const all: WaitingListener[] = [];
  for (let each = waitingListeners[element.nodeId]; each; each = each.earlier) all.push(each);
  delete waitingListeners[element.nodeId];
  for (const { type, callback, scope } of all.reverse())
    if (!element.findListener(type, callback, false)) element.attachListener(type, { callback, capture: false, scope });
}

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
  if (waitingListeners[id]) attachWaitingListeners(element);
  if (bits & NodeBits.HasHandlers) element.readHandlerAttributes();
  return element;
}

export function nodeOf<T extends NodeImpl = NodeImpl>(id: NodeId): T {
  return (nodes[id] ?? create(id)) as T;
}

export function nodeOrNull<T extends NodeImpl = NodeImpl>(id: NodeId): T | null {
  return id === 0 ? null : ((nodes[id] ?? create(id)) as T);
}

/** A node that the guest or a script has met. */
export function existingNode<T extends NodeImpl>(id: NodeId): T | undefined {
  return (nodes[id] ?? (handles?.get(id) && create(id))) as T | undefined;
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

/** The objects of a group of nodes, each of which holds all of them during a sweep. */
interface Knot {
  readonly nodes: NodeImpl[];
  readonly wrappers: [handle: number, wrapper: object][];
  readonly resumptions: (() => void)[];
}

const newKnot = (): Knot => ({ nodes: [], wrappers: [], resumptions: [] });
const ties = new WeakMap<object, Knot>();

/** Ties the objects of each group to one another and lets go of them, keeping only a weak reference to the knot. */
function release(groups: ArrayBuffer): (WeakRef<Knot> | null)[] {
  const knots: (WeakRef<Knot> | null)[] = [];
  let knot = newKnot();
  for (const id of unpackIds(groups)) {
    if (id === 0) {
      knots.push(knot.nodes.length + knot.wrappers.length > 0 ? new WeakRef(knot) : null);
      knot = newKnot();
      continue;
    }
    const node = waitingListeners[id] ? create(id) : nodes[id];
    if (node) {
      nodes[id] = undefined;
      node.knot = knot;
      knot.nodes.push(node);
      if (node.watchers) knot.resumptions.push(...[...node.watchers].map((watcher) => watcher.suspend(node)));
    }
    for (let i = 0; i < FACETS.length; i++) {
      const wrapper = handles?.get(id | FACETS[i]);
      if (!wrapper) continue;
      handles?.set(id | FACETS[i], undefined);
      ties.set(wrapper, knot);
      knot.wrappers.push([id | FACETS[i], wrapper]);
    }
  }
  return knots;
}

/** Finds the groups of nodes that no script can reach. Holding any node of a group keeps all of it. */
export function sweep(groups: ArrayBuffer): ArrayBuffer {
  const knots = release(groups);
  if (knots.length === 0 || knots.some((knot) => knot !== null)) engine.collectGarbage?.();
  return Uint8Array.from(knots, (weak) => {
    const knot = weak?.deref();
    for (const node of knot?.nodes ?? []) {
      node.knot = undefined;
      nodes[node.nodeId] = node;
    }
    for (const [handle, wrapper] of knot?.wrappers ?? []) {
      handles?.set(handle, wrapper);
      ties.delete(wrapper);
    }
    for (const resume of knot?.resumptions ?? []) resume();
    return knot ? 0 : 1;
  }).buffer;
}

export function implOfHandle(handle: number): Impl | undefined {
  if (handle === 0) return undefined;
  const node = nodeOf<ElementImpl>((handle & NODE_BITS) as NodeId);
  const facet = handle & ~NODE_BITS;
  return facet === Facet.Node ? node : facet === Facet.ClassList ? node.classList : node.childNodes;
}

behind.handle = implOfHandle;
