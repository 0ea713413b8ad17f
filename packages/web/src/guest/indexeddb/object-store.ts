import { EVERYTHING, type Span } from '../../bridge/key-order.js';
import { host } from '../host.js';
import type { DOMStringListImpl } from '../html/string-list.js';
import { deserialize, type Serialized, serialize, toText } from '../html/structured-clone.js';
import { domException } from '../webidl/dom-exception.js';
import { spanOf } from './key-range.js';
import { checkKeyPath, dataError, type KeyPath, keyValue, prepareInjection, validKey, valueAt } from './keys.js';
import { type IDBRequestImpl, invalidState } from './request.js';
import { checkNameIsFree, type IndexSchema, indexKeysOf, named, type StoreSchema } from './schema.js';
import { Source } from './source.js';
import { type IDBTransactionImpl, namesOf } from './transaction.js';

export class IDBIndexImpl extends Source<IndexSchema> {
  constructor(
    readonly store: IDBObjectStoreImpl,
    schema: IndexSchema,
  ) {
    super(schema);
  }

  get objectStore(): IDBObjectStoreImpl {
    return this.store;
  }

  get unique(): boolean {
    return this.schema.unique;
  }

  get multiEntry(): boolean {
    return this.schema.multiEntry;
  }

  protected siblings(): readonly IndexSchema[] {
    return this.store.schema.indexes;
  }
}

export class IDBObjectStoreImpl extends Source<StoreSchema> {
  readonly store = this;
  private readonly indexHandles = new Map<IndexSchema, IDBIndexImpl>();

  constructor(
    readonly transaction: IDBTransactionImpl,
    schema: StoreSchema,
  ) {
    super(schema);
  }

  get indexNames(): DOMStringListImpl {
    return namesOf(this.schema.indexes);
  }

  get autoIncrement(): boolean {
    return this.schema.autoIncrement;
  }

  put(value: unknown, key: unknown): IDBRequestImpl {
    return this.write(value, key, true);
  }

  add(value: unknown, key: unknown): IDBRequestImpl {
    return this.write(value, key, false);
  }

  delete(query: unknown): IDBRequestImpl {
    this.checkWritable();
    return this.request(this.deletion(spanOf(query, true)));
  }

  clear(): IDBRequestImpl {
    this.checkWritable();
    return this.request(this.deletion(EVERYTHING));
  }

  index(name: string): IDBIndexImpl {
    this.checkExists();
    if (this.transaction.state === 'finished') throw invalidState('The transaction has finished.');
    const schema = named(this.schema.indexes, name);
    const handle = this.indexHandles.get(schema) ?? new IDBIndexImpl(this, schema);
    this.indexHandles.set(schema, handle);
    return handle;
  }

  createIndex(
    name: string,
    keyPath: KeyPath,
    { unique, multiEntry }: { unique: boolean; multiEntry: boolean },
  ): IDBIndexImpl {
    const { schema, transaction } = this;
    this.checkUpgrading();
    checkNameIsFree(schema.indexes, name);
    checkKeyPath(keyPath);
    if (multiEntry && Array.isArray(keyPath))
      throw domException('InvalidAccessError', 'A multi-entry index needs a single key path.');
    const index = { id: transaction.db.nextTable(), name, keyPath, unique, multiEntry };
    schema.indexes = [...schema.indexes, index];
    transaction.enqueue(null, () => {
      for (const [key, , value] of this.scan(EVERYTHING, 'next', Number.POSITIVE_INFINITY, true)) {
        host.indexRecord(transaction.id, schema.id, key, indexKeysOf(this.revive(value), [index]));
      }
    });
    return this.index(name);
  }

  deleteIndex(name: string): void {
    const { schema, transaction } = this;
    this.checkUpgrading();
    const index = named(schema.indexes, name);
    schema.indexes = schema.indexes.filter((other) => other !== index);
    transaction.enqueue(null, () => host.dropTable(transaction.id, index.id));
  }

  deletion(span: Span): () => void {
    return () => host.deleteRows(this.transaction.id, this.schema.id, ...span);
  }

  /** https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store: checks now, and gives the step that stores. */
  storing(value: unknown, givenKey: string | undefined, overwrites: boolean): () => unknown {
    const { id, keyPath, autoIncrement, indexes } = this.schema;
    const { world } = this.transaction.db.scope;
    const serialized = this.serializeWhileInactive(value);
    const copy = keyPath !== null || indexes.length > 0 ? deserialize(serialized, world) : undefined;
    const found = keyPath === null ? undefined : valueAt(copy, keyPath);
    const isGenerated = autoIncrement && found === undefined && givenKey === undefined;
    const known = keyPath === null || isGenerated ? givenKey : validKey(found);
    if (givenKey !== undefined && known !== givenKey) dataError('The value has another key than the cursor.');
    const inject = isGenerated && keyPath !== null ? prepareInjection(world, copy, keyPath as string) : undefined;
    return () => {
      const key = known ?? validKey(host.nextGeneratedKey(this.transaction.id, id));
      const result = keyValue(key);
      inject?.(result as number);
      const passed = autoIncrement && typeof result === 'number' ? result : 0;
      const text = toText(inject ? serialize(copy) : serialized);
      host.putRecord(this.transaction.id, id, key, text, indexKeysOf(copy, indexes), overwrites, passed);
      return result;
    };
  }

  protected siblings(): readonly StoreSchema[] {
    return this.transaction.db.stores;
  }

  /** https://w3c.github.io/IndexedDB/#clone-value, so that a getter cannot make requests. */
  private serializeWhileInactive(value: unknown): Serialized {
    const { transaction } = this;
    transaction.state = 'inactive';
    try {
      return serialize(value);
    } finally {
      if (transaction.state === 'inactive') transaction.state = 'active';
    }
  }

  private checkWritable(): void {
    this.checkExists();
    this.transaction.checkWritable();
  }

  private write(value: unknown, key: unknown, overwrites: boolean): IDBRequestImpl {
    const { keyPath, autoIncrement } = this.schema;
    this.checkWritable();
    if (keyPath !== null && key !== undefined) dataError('The store takes its keys from the values.');
    if (keyPath === null && !autoIncrement && key === undefined) dataError('The store needs a key.');
    return this.request(this.storing(value, key === undefined ? key : validKey(key), overwrites));
  }
}
