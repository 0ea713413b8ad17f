import type { NodeId } from '@lb/dom';
import type { MutationData, ObserverOptions } from '../../host/dom/mutation-observers.js';
import { type Callback, current, Impl } from '../bindings/impl.js';
import { host, NO_NODE } from '../host.js';
import { currentScope } from '../script/scopes.js';
import { queueJob } from '../script/stack.js';
import { NodeListImpl } from './collections.js';
import type { NodeImpl, NodeWatcher } from './node.js';
import { nodeOf, nodeOrNull } from './node-table.js';

const observing = new Map<number, MutationObserverImpl>();
const signalledSlots = new Set<NodeImpl>();
let isDeliveryQueued = false;
let lastId = 0;

const listOf = (ids: readonly NodeId[] = []) => new NodeListImpl(ids.map((id) => nodeOf(id)));

export class MutationRecordImpl extends Impl {
  readonly type: string;
  readonly target: NodeImpl;
  readonly addedNodes: NodeListImpl;
  readonly removedNodes: NodeListImpl;
  readonly previousSibling: NodeImpl | null;
  readonly nextSibling: NodeImpl | null;
  readonly attributeName: string | null;
  readonly attributeNamespace: string | null;
  readonly oldValue: string | null;

  constructor(data: MutationData) {
    super();
    this.type = data.type;
    this.target = nodeOf(data.target);
    this.addedNodes = listOf(data.added);
    this.removedNodes = listOf(data.removed);
    this.previousSibling = nodeOrNull(data.previous ?? NO_NODE);
    this.nextSibling = nodeOrNull(data.next ?? NO_NODE);
    this.attributeName = data.name ?? null;
    this.attributeNamespace = data.namespace ?? null;
    this.oldValue = data.oldValue ?? null;
  }
}

export class MutationObserverImpl extends Impl implements NodeWatcher {
  private readonly observerId = ++lastId;
  private readonly targets = new Set<NodeImpl>();
  private readonly scope = currentScope();

  constructor(private readonly callback: Callback) {
    super();
  }

  observe(target: NodeImpl, given: Partial<ObserverOptions>): void {
    const attributes = given.attributes ?? (given.attributeOldValue !== undefined || !!given.attributeFilter);
    const characterData = given.characterData ?? given.characterDataOldValue !== undefined;
    if (!given.childList && !attributes && !characterData) {
      throw new TypeError("One of 'childList', 'attributes' and 'characterData' must be true.");
    }
    if (
      (!attributes && (given.attributeOldValue || given.attributeFilter)) ||
      (!characterData && given.characterDataOldValue)
    ) {
      throw new TypeError('The options ask for details of changes that they do not observe.');
    }
    this.watch(target);
    if (target.nodeId)
      host.observeMutations(this.observerId, target.nodeId, JSON.stringify({ ...given, attributes, characterData }));
  }

  disconnect(): void {
    for (const target of this.targets) target.watchers?.delete(this);
    this.targets.clear();
    observing.delete(this.observerId);
    host.disconnectObserver(this.observerId);
  }

  takeRecords(): MutationRecordImpl[] {
    return (JSON.parse(host.takeMutations(this.observerId)) as MutationData[]).map(
      (data) => new MutationRecordImpl(data),
    );
  }

  deliver(): void {
    const records = this.takeRecords();
    if (records.length > 0) this.scope.invoke(this.callback, this, records, this);
  }

  suspend(target: NodeImpl): () => void {
    this.targets.delete(target);
    if (this.targets.size === 0) observing.delete(this.observerId);
    return () => this.watch(target);
  }

  private watch(target: NodeImpl): void {
    this.targets.add(target);
    target.watchedBy(this);
    observing.set(this.observerId, this);
  }
}

/** https://dom.spec.whatwg.org/#queue-a-mutation-observer-compound-microtask */
export function queueMutationDelivery(): void {
  if (isDeliveryQueued) return;
  isDeliveryQueued = true;
  queueJob(current.world, () => {
    isDeliveryQueued = false;
    const slots = [...signalledSlots];
    signalledSlots.clear();
    for (const id of JSON.parse(host.beginMutationDelivery())) observing.get(id)?.deliver();
    for (const slot of slots) slot.fire('slotchange', { bubbles: true });
  });
}

export function signalSlotChange(slot: NodeImpl): void {
  signalledSlots.add(slot);
  queueMutationDelivery();
}
