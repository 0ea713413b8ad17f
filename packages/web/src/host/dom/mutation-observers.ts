import { type DomObserver, type Name, NONE, type NodeId } from '@lb/dom';
import { RealmStopped } from '@lb/js';
import { node, number, op, string } from '../bridge/op.js';
import { MAX_MUTATION_RECORDS } from '../limits.js';
import type { Page } from '../page.js';

export interface ObserverOptions {
  readonly childList: boolean;
  readonly attributes: boolean;
  readonly characterData: boolean;
  readonly subtree: boolean;
  readonly attributeOldValue: boolean;
  readonly characterDataOldValue: boolean;
  readonly attributeFilter?: readonly string[];
}

export interface MutationData {
  readonly type: 'childList' | 'attributes' | 'characterData';
  readonly target: NodeId;
  readonly added?: readonly NodeId[];
  readonly removed?: readonly NodeId[];
  readonly previous?: NodeId;
  readonly next?: NodeId;
  readonly name?: string;
  readonly namespace?: string | null;
  readonly oldValue?: string | null;
}

interface Registration {
  readonly observer: number;
  readonly options: ObserverOptions;
  /** It follows a subtree that was removed from an observed one, until records are next delivered. */
  readonly isTransient: boolean;
}

/** https://dom.spec.whatwg.org/#mutation-observers. Records wait here until the guest takes them. */
export class MutationObservers implements DomObserver {
  private readonly registrations = new Map<NodeId, Registration[]>();
  private readonly queues = new Map<number, MutationData[]>();
  private withTransients = new Set<NodeId>();
  private queued = 0;
  /** The parent whose children are being changed under one record. */
  private grouped = NONE;
  private isObserving = false;

  constructor(private readonly page: Page) {}

  observe(observer: number, target: NodeId, options: ObserverOptions): void {
    if (!this.isObserving) this.page.dom.observe(this);
    this.isObserving = true;
    this.unregister([target], (each) => each.observer === observer);
    this.register(target, { observer, options, isTransient: false });
  }

  disconnect(observer: number): void {
    this.unregister([...this.registrations.keys()], (each) => each.observer === observer);
    this.take(observer);
  }

  take(observer: number): MutationData[] {
    const records = this.queues.get(observer) ?? [];
    this.queues.delete(observer);
    this.queued -= records.length;
    return records;
  }

  /** The observers that have records, oldest first. */
  beginDelivery(): number[] {
    this.unregister(this.withTransients, (each) => each.isTransient);
    this.withTransients = new Set();
    return [...this.queues.keys()].sort((a, b) => a - b);
  }

  get hasRecords(): boolean {
    return this.queued > 0;
  }

  /** Reports all that `change` does to the children of `target` as a single record. */
  asOneRecord(target: NodeId, added: NodeId[], removed: NodeId[], previous: NodeId, next: NodeId, change: () => void) {
    this.grouped = target;
    change();
    this.grouped = NONE;
    if (added.length + removed.length > 0) this.queue({ type: 'childList', target, added, removed, previous, next });
  }

  inserted(child: NodeId, target: NodeId): void {
    if (target === this.grouped) return;
    const { dom } = this.page;
    const [previous, next] = [dom.previousSibling(child), dom.nextSibling(child)];
    this.queue({ type: 'childList', target, added: [child], previous, next });
  }

  removed(child: NodeId, target: NodeId, previous: NodeId, next: NodeId): void {
    for (let each = target; each && this.registrations.size > 0; each = this.page.dom.parent(each)) {
      for (const registration of this.registrations.get(each) ?? []) {
        if (!registration.options.subtree) continue;
        this.register(child, { ...registration, isTransient: true });
        this.withTransients.add(child);
      }
    }
    if (target !== this.grouped) this.queue({ type: 'childList', target, removed: [child], previous, next });
  }

  attributeChanged(target: NodeId, { local, namespace }: Name, oldValue: string | null): void {
    this.queue({ type: 'attributes', target, name: local, namespace, oldValue });
  }

  dataChanged(target: NodeId, oldValue: string): void {
    this.queue({ type: 'characterData', target, oldValue });
  }

  freed(nodes: readonly NodeId[]): void {
    for (const each of nodes) this.registrations.delete(each);
  }

  private register(target: NodeId, registration: Registration): void {
    const others = this.registrations.get(target) ?? [];
    if (others.some(({ options }) => options === registration.options)) return;
    this.registrations.set(target, [...others, registration]);
  }

  private unregister(targets: Iterable<NodeId>, matches: (registration: Registration) => boolean): void {
    for (const target of targets) {
      const kept = this.registrations.get(target)?.filter((each) => !matches(each));
      if (kept?.length) this.registrations.set(target, kept);
      else this.registrations.delete(target);
    }
  }

  /** https://dom.spec.whatwg.org/#queue-a-mutation-record */
  private queue(record: MutationData): void {
    if (this.registrations.size === 0) return;
    const { type, target } = record;
    const wantsOldValue = new Map<number, boolean>();
    for (let each = target; each; each = this.page.dom.parent(each)) {
      for (const { observer, options } of this.registrations.get(each) ?? []) {
        if (!options[type] || (each !== target && !options.subtree)) continue;
        const filter = type === 'attributes' && options.attributeFilter;
        if (filter && (record.namespace !== null || !filter.includes(record.name as string))) continue;
        const wants = type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
        wantsOldValue.set(observer, wants || !!wantsOldValue.get(observer));
      }
    }
    for (const [observer, wants] of wantsOldValue) {
      if (!this.queues.has(observer)) {
        this.queues.set(observer, []);
        this.page.notify(['mutations']);
      }
      this.queues.get(observer)?.push(wants ? record : { ...record, oldValue: null });
      if (++this.queued > MAX_MUTATION_RECORDS) {
        throw new RealmStopped('HEAP_LIMIT', `scripts left more than ${MAX_MUTATION_RECORDS} mutation records waiting`);
      }
    }
  }
}

export const mutationObserverOps = {
  observeMutations: op([number, node, string], (page, observer, target, json) =>
    page.mutations.observe(observer, target, JSON.parse(json)),
  ),
  disconnectObserver: op([number], (page, observer) => page.mutations.disconnect(observer)),
  takeMutations: op([number], (page, observer) => JSON.stringify(page.mutations.take(observer))),
  beginMutationDelivery: op([], (page) => JSON.stringify(page.mutations.beginDelivery())),
};
