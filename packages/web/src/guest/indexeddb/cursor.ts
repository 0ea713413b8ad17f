import { after, type Span } from '../../bridge/key-order.js';
import { Impl } from '../bindings/impl.js';
import { domException } from '../webidl/dom-exception.js';
import { dataError, keyValue, validKey } from './keys.js';
import { IDBRequestImpl, invalidState } from './request.js';
import type { Found, Source } from './source.js';

export class IDBCursorImpl extends Impl {
  readonly request: IDBRequestImpl;
  key: unknown;
  primaryKey: unknown;
  value: unknown;
  private row: Found | undefined;
  private hasArrived = false;

  constructor(
    readonly source: Source,
    private readonly span: Span,
    readonly direction: string,
  ) {
    super();
    this.request = new IDBRequestImpl(source, source.store.transaction);
    this.move(span[this.isForward ? 0 : 1]);
  }

  private get isForward(): boolean {
    return this.direction.startsWith('next');
  }

  private get isOnIndex(): boolean {
    return this.source !== this.source.store;
  }

  advance(count: number): void {
    if (count === 0) throw new TypeError('The count must be at least 1.');
    this.move(this.beyond(this.current()), count - 1);
  }

  continue(target: unknown): void {
    const row = this.current();
    if (target === undefined) this.move(this.beyond(row));
    else this.moveTo(validKey(target), row[0]);
  }

  continuePrimaryKey(key: unknown, primaryKey: unknown): void {
    this.source.store.transaction.checkActive();
    this.source.checkExists();
    if (!this.isOnIndex || this.direction.endsWith('unique')) {
      throw domException('InvalidAccessError', 'The cursor must be on an index, and not skip duplicates.');
    }
    const row = this.current();
    this.moveTo(validKey(key) + validKey(primaryKey), row[0] + row[1]);
  }

  update(value: unknown): IDBRequestImpl {
    return this.change((key) => this.source.store.storing(value, key, true));
  }

  delete(): IDBRequestImpl {
    return this.change((key) => this.source.store.deletion([key, after(key)]));
  }

  private change(prepare: (key: string) => () => unknown): IDBRequestImpl {
    const { transaction } = this.source.store;
    transaction.checkWritable();
    const [, primaryKey] = this.current();
    if (!(this instanceof IDBCursorWithValueImpl)) throw invalidState('The cursor has only keys.');
    return transaction.enqueue(new IDBRequestImpl(this, transaction), prepare(primaryKey));
  }

  private current(): Found {
    this.source.store.transaction.checkActive();
    this.source.checkExists();
    if (!this.row || !this.hasArrived) throw invalidState('The cursor is moving, or is past its end.');
    return this.row;
  }

  /** Where the rest of the span begins, once a row has been seen. */
  private beyond([key, primaryKey]: Found): string {
    const position = this.isOnIndex && !this.direction.endsWith('unique') ? key + primaryKey : key;
    return this.isForward ? after(position) : position;
  }

  private moveTo(target: string, position: string): void {
    if (this.isForward ? target <= position : target >= position) dataError('The key is not beyond the cursor.');
    this.move(this.isForward ? target : after(target));
  }

  /** https://w3c.github.io/IndexedDB/#iterate-a-cursor */
  private move(edge: string, skip = 0): void {
    const { source } = this;
    const rest: Span = this.isForward ? [edge, this.span[1]] : [this.span[0], edge];
    const withValue = this instanceof IDBCursorWithValueImpl;
    this.hasArrived = false;
    source.store.transaction.enqueue(this.request, () => {
      const [row] = source.scan(rest, this.direction, 1, withValue, skip) as (Found | undefined)[];
      this.row = row;
      this.hasArrived = true;
      this.key = row && source.expose(keyValue(row[0]));
      this.primaryKey = row && source.expose(keyValue(row[1]));
      this.value = row && withValue ? source.revive(row[2]) : undefined;
      return row ? this : null;
    });
  }
}

export class IDBCursorWithValueImpl extends IDBCursorImpl {}
