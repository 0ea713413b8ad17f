import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import type { DOMStringListImpl } from '../html/string-list.js';
import { domException } from '../webidl/dom-exception.js';
import { checkKeyPath, type KeyPath } from './keys.js';
import type { IDBObjectStoreImpl } from './object-store.js';
import { invalidState } from './request.js';
import { checkNameIsFree, named, type StoreSchema, tablesOf } from './schema.js';
import { IDBTransactionImpl, namesOf } from './transaction.js';

/** A connection. It has its own copy of the schema, which only an upgrade changes. */
export class IDBDatabaseImpl extends EventTargetImpl {
  upgrading: IDBTransactionImpl | null = null;
  isClosing = false;
  readonly transactions = new Set<IDBTransactionImpl>();
  private lastTable: number;

  constructor(
    readonly scope: GlobalScope,
    readonly id: number,
    readonly name: string,
    public version: number,
    public stores: StoreSchema[],
    private readonly onClosed: () => void,
  ) {
    super();
    this.lastTable = Math.max(0, ...tablesOf(stores));
  }

  get objectStoreNames(): DOMStringListImpl {
    return namesOf(this.stores);
  }

  transaction(names: string | string[], mode: string, { durability }: { durability: string }): IDBTransactionImpl {
    if (this.upgrading || this.isClosing) throw invalidState('The connection is upgrading or closing.');
    const stores = [...new Set([names].flat())].map((name) => named(this.stores, name));
    if (stores.length === 0) throw domException('InvalidAccessError', 'No store was named.');
    if (mode === 'versionchange') throw new TypeError("The mode must be 'readonly' or 'readwrite'.");
    return new IDBTransactionImpl(this, stores, mode, durability);
  }

  createObjectStore(
    name: string,
    { keyPath, autoIncrement }: { keyPath: KeyPath | null; autoIncrement: boolean },
  ): IDBObjectStoreImpl {
    const upgrade = this.activeUpgrade();
    if (keyPath !== null) checkKeyPath(keyPath);
    checkNameIsFree(this.stores, name);
    if (autoIncrement && (keyPath === '' || Array.isArray(keyPath))) {
      throw domException('InvalidAccessError', 'A key generator needs a key path that names one property.');
    }
    this.stores = [...this.stores, { id: this.nextTable(), name, keyPath, autoIncrement, indexes: [] }];
    return upgrade.objectStore(name);
  }

  deleteObjectStore(name: string): void {
    const upgrade = this.activeUpgrade();
    const store = named(this.stores, name);
    this.stores = this.stores.filter((other) => other !== store);
    for (const table of tablesOf([store])) upgrade.enqueue(null, () => host.dropTable(upgrade.id, table));
    store.indexes = [];
  }

  close(): void {
    this.isClosing = true;
    this.closeIfDue();
  }

  closeIfDue(): void {
    if (!this.isClosing || this.transactions.size > 0) return;
    host.closeDatabase(this.id);
    this.onClosed();
  }

  nextTable(): number {
    return ++this.lastTable;
  }

  /** Gives the step that puts the schema back as it is now, in the same objects, since handles refer to them. */
  checkpoint(): () => void {
    const { stores } = this;
    const saved = stores.flatMap((store) => [store, ...store.indexes]).map((each) => [each, { ...each }]);
    return () => {
      for (const store of this.stores) store.indexes = [];
      this.stores = stores;
      for (const [each, copy] of saved) Object.assign(each, copy);
    };
  }

  private activeUpgrade(): IDBTransactionImpl {
    if (!this.upgrading) throw invalidState('The database is not being upgraded.');
    this.upgrading.checkActive();
    return this.upgrading;
  }
}
