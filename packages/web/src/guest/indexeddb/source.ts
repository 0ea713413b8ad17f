import type { Span } from '../../bridge/key-order.js';
import { bufferKind, converterFor } from '../bindings/convert.js';
import { Impl, isObject } from '../bindings/impl.js';
import { unwrap } from '../bindings/slot.js';
import { host } from '../host.js';
import { deserialize, fromText } from '../html/structured-clone.js';
import { IDBCursorImpl, IDBCursorWithValueImpl } from './cursor.js';
import { spanOf } from './key-range.js';
import { isDate, keyValue } from './keys.js';
import type { IDBObjectStoreImpl } from './object-store.js';
import { IDBRequestImpl, invalidState } from './request.js';
import { checkNameIsFree, type IndexSchema, type StoreSchema } from './schema.js';

export type Found = [key: string, primaryKey: string, value: string];

interface GetAllOptions {
  query: unknown;
  count?: number;
  direction: string;
}

export class IDBRecordImpl extends Impl {
  constructor(
    readonly key: unknown,
    readonly primaryKey: unknown,
    readonly value: unknown,
  ) {
    super();
  }
}

/** What a store and an index have in common: their names, and the ways of reading them. */
export abstract class Source<Schema extends StoreSchema | IndexSchema = StoreSchema | IndexSchema> extends Impl {
  abstract readonly store: IDBObjectStoreImpl;
  private exposedPath: unknown;

  constructor(readonly schema: Schema) {
    super();
  }

  get name(): string {
    return this.schema.name;
  }

  set name(name: string) {
    this.checkUpgrading();
    if (name !== this.schema.name) checkNameIsFree(this.siblings(), name);
    this.schema.name = name;
  }

  get keyPath(): unknown {
    this.exposedPath ??= this.expose(this.schema.keyPath);
    return this.exposedPath;
  }

  get(query: unknown): IDBRequestImpl {
    return this.read(
      query,
      true,
      (span) => this.scan(span, 'next', 1, true).map(([, , value]) => this.revive(value))[0],
    );
  }

  getKey(query: unknown): IDBRequestImpl {
    return this.read(
      query,
      true,
      (span) => this.scan(span, 'next', 1, false).map(([, primary]) => keyValue(primary))[0],
    );
  }

  count(query: unknown): IDBRequestImpl {
    return this.read(query, false, (span) => host.countRows(this.store.transaction.id, this.schema.id, ...span));
  }

  getAll(query: unknown, count?: number): IDBRequestImpl {
    return this.readAll(this.optionsOf(query, count), true, ([, , value]) => this.revive(value));
  }

  getAllKeys(query: unknown, count?: number): IDBRequestImpl {
    return this.readAll(this.optionsOf(query, count), false, ([, primary]) => keyValue(primary));
  }

  getAllRecords(options: GetAllOptions): IDBRequestImpl {
    const exposed = (key: string) => this.expose(keyValue(key));
    return this.readAll(
      options,
      true,
      ([key, primary, value]) => new IDBRecordImpl(exposed(key), exposed(primary), this.revive(value)),
    );
  }

  openCursor(query: unknown, direction: string): IDBRequestImpl {
    this.checkReadable();
    return new IDBCursorWithValueImpl(this, spanOf(query), direction).request;
  }

  openKeyCursor(query: unknown, direction: string): IDBRequestImpl {
    this.checkReadable();
    return new IDBCursorImpl(this, spanOf(query), direction).request;
  }

  scan(span: Span, direction: string, limit: number, withValues: boolean, skip = 0): Found[] {
    const { transaction, schema } = this.store;
    return JSON.parse(
      host.scanRows(transaction.id, this.schema.id, ...span, direction, skip, limit, withValues ? schema.id : 0),
    );
  }

  revive(text: string): unknown {
    return deserialize(fromText(text), this.store.transaction.db.scope.world);
  }

  expose(value: unknown): unknown {
    return this.store.transaction.db.scope.world.expose(value);
  }

  checkExists(): void {
    if (!this.siblings().includes(this.schema)) throw invalidState('The store or index has been deleted.');
  }

  protected checkUpgrading(): void {
    if (this.store.transaction.mode !== 'versionchange') throw invalidState('The database is not being upgraded.');
    this.checkReadable();
  }

  protected request(run: () => unknown): IDBRequestImpl {
    const { transaction } = this.store;
    return transaction.enqueue(new IDBRequestImpl(this, transaction), run);
  }

  protected abstract siblings(): readonly Schema[];

  private checkReadable(): void {
    this.checkExists();
    this.store.transaction.checkActive();
  }

  private read(query: unknown, isRequired: boolean, run: (span: Span) => unknown): IDBRequestImpl {
    this.checkReadable();
    const span = spanOf(query, isRequired);
    return this.request(() => run(span));
  }

  private readAll(
    { query, count, direction }: GetAllOptions,
    withValues: boolean,
    pick: (row: Found) => unknown,
  ): IDBRequestImpl {
    return this.read(query, false, (span) =>
      this.scan(span, direction, count || Number.POSITIVE_INFINITY, withValues).map(pick),
    );
  }

  /** https://w3c.github.io/IndexedDB/#is-a-potentially-valid-key-range */
  private optionsOf(query: unknown, count: number | undefined): GetAllOptions {
    const isQuery = !isObject(query) || unwrap(query) || Array.isArray(query) || isDate(query) || bufferKind(query);
    return isQuery ? { query, count, direction: 'next' } : (converterFor('IDBGetAllOptions')(query) as GetAllOptions);
  }
}
