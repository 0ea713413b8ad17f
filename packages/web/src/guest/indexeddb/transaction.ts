import { unwrap } from '../bindings/slot.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { DOMStringListImpl } from '../html/string-list.js';
import { keepOnce } from '../script/callbacks.js';
import { reported } from '../script/errors.js';
import { afterMicrotasks } from '../script/stack.js';
import { domException } from '../webidl/dom-exception.js';
import type { IDBDatabaseImpl } from './database.js';
import { IDBObjectStoreImpl } from './object-store.js';
import { ERROR_EVENT, type IDBRequestImpl, invalidState } from './request.js';
import { named, type StoreSchema, tablesOf } from './schema.js';

export const namesOf = (list: readonly { name: string }[]): DOMStringListImpl =>
  new DOMStringListImpl(list.map(({ name }) => name).sort());

export const abortError = (): unknown => domException('AbortError', 'The transaction was aborted.');

/** What an upgrade does when it is aborted, and after its last event. */
interface Upgrade {
  revert(): void;
  conclude(hasCommitted: boolean): void;
}

/** https://w3c.github.io/IndexedDB/#transaction-lifecycle */
export class IDBTransactionImpl extends EventTargetImpl {
  state: 'active' | 'inactive' | 'committing' | 'finished' = 'active';
  error: unknown = null;
  id = 0;
  upgrade: Upgrade | undefined;
  private hasLocks = false;
  private isStepDue = false;
  private queue: { request: IDBRequestImpl | null; run(): unknown }[] = [];
  private done = 0;
  private readonly handles = new Map<StoreSchema, IDBObjectStoreImpl>();

  /** An upgrade has no list of stores, and starts with the locks that its connection's id holds. */
  constructor(
    readonly db: IDBDatabaseImpl,
    private readonly stores: StoreSchema[] | null,
    readonly mode: string,
    readonly durability = 'default',
  ) {
    super();
    db.transactions.add(this);
    if (!stores) {
      this.id = db.id;
      this.hasLocks = true;
      return;
    }
    const start = keepOnce(() => {
      this.hasLocks = true;
      this.stepSoon();
    });
    this.id = host.beginTransaction(db.scope.id, db.id, JSON.stringify(tablesOf(stores)), mode === 'readwrite', start);
    afterMicrotasks(() => this.deactivate());
  }

  get objectStoreNames(): DOMStringListImpl {
    return namesOf(this.stores ?? this.db.stores);
  }

  objectStore(name: string): IDBObjectStoreImpl {
    if (this.state === 'finished') throw invalidState('The transaction has finished.');
    const schema = named(this.stores ?? this.db.stores, name);
    const handle = this.handles.get(schema) ?? new IDBObjectStoreImpl(this, schema);
    this.handles.set(schema, handle);
    return handle;
  }

  commit(): void {
    if (this.state !== 'active') throw invalidState('The transaction is not active.');
    this.state = 'committing';
    this.stepSoon();
  }

  abort(): void {
    if (this.state === 'committing' || this.state === 'finished') throw invalidState('The transaction has finished.');
    this.abortWith(null);
  }

  override eventTargets(): EventTargetImpl[] {
    return [this, this.db];
  }

  checkActive(): void {
    if (this.state !== 'active') throw domException('TransactionInactiveError', 'The transaction is not active.');
  }

  checkWritable(): void {
    this.checkActive();
    if (this.mode === 'readonly') throw domException('ReadOnlyError', 'The transaction is read-only.');
  }

  /** https://w3c.github.io/IndexedDB/#asynchronously-execute-a-request. A step without a request aborts if it fails. */
  enqueue<T extends IDBRequestImpl | null>(request: T, run: () => unknown): T {
    if (request) request.outcome = null;
    this.queue.push({ request, run });
    this.stepSoon();
    return request;
  }

  /** Fires an event during which requests may be made. `fire` gives an error that must abort the transaction. */
  activateFor(fire: () => unknown): void {
    if (this.state === 'inactive') this.state = 'active';
    const before = reported.count;
    const error = fire();
    if (reported.count > before && this.state === 'active') this.abortWith(abortError());
    else if (error) this.abortWith(error);
    this.deactivate();
  }

  private deactivate(): void {
    if (this.state === 'active') this.state = 'inactive';
    this.stepSoon();
  }

  private stepSoon(): void {
    if (this.isStepDue || !this.hasLocks || this.state === 'finished') return;
    this.isStepDue = true;
    this.db.scope.queueTask(() => {
      this.isStepDue = false;
      if (this.state !== 'finished') this.step();
    });
  }

  private step(): void {
    if (this.done === this.queue.length) {
      this.end(true);
      return;
    }
    const { request, run } = this.queue[this.done++];
    if (this.done === this.queue.length) [this.queue, this.done] = [[], 0];
    let outcome: { result?: unknown; error?: unknown };
    try {
      outcome = { result: this.db.scope.world.expose(run()) };
    } catch (error) {
      outcome = { error: unwrap(error) ?? error };
    }
    const { error } = outcome;
    if (request) request.outcome = outcome;
    this.activateFor(() => {
      if (!error) return void request?.fire('success');
      return !request || request.fire('error', ERROR_EVENT) ? error : undefined;
    });
  }

  /** https://w3c.github.io/IndexedDB/#abort-a-transaction */
  private abortWith(error: unknown): void {
    if (this.state === 'finished') return;
    const { scope } = this.db;
    this.error = error;
    this.state = 'finished';
    this.upgrade?.revert();
    for (const { request } of this.queue.splice(0).slice(this.done)) {
      scope.queueTask(() => {
        if (request) request.outcome = { error: abortError() };
        request?.fire('error', ERROR_EVENT);
      });
    }
    scope.queueTask(() => this.end(false));
  }

  private end(commits: boolean): void {
    const { db, upgrade } = this;
    this.state = 'finished';
    db.transactions.delete(this);
    if (upgrade) db.upgrading = null;
    else host.endTransaction(this.id, commits, null);
    this.fire(commits ? 'complete' : 'abort', { bubbles: !commits });
    // An upgrade keeps its turn until its request's answer is queued, so that the next request's events come after.
    upgrade?.conclude(commits);
    if (upgrade) host.endTransaction(this.id, commits, commits ? JSON.stringify(db.stores) : null);
    db.closeIfDue();
  }
}
