import { after, EVERYTHING, type Span } from '../../bridge/key-order.js';
import { Impl } from '../bindings/impl.js';
import { unwrap } from '../bindings/slot.js';
import { dataError, keyValue, validKey } from './keys.js';

export class IDBKeyRangeImpl extends Impl {
  readonly span: Span;

  constructor(
    private readonly from: string | undefined,
    private readonly to: string | undefined,
    readonly lowerOpen: boolean,
    readonly upperOpen: boolean,
  ) {
    super();
    this.span = [
      from ? (lowerOpen ? after(from) : from) : EVERYTHING[0],
      to ? (upperOpen ? to : after(to)) : EVERYTHING[1],
    ];
    if (this.span[0] >= this.span[1]) dataError('The range is empty.');
  }

  static only(value: unknown): IDBKeyRangeImpl {
    const key = validKey(value);
    return new IDBKeyRangeImpl(key, key, false, false);
  }

  static lowerBound(lower: unknown, open: boolean): IDBKeyRangeImpl {
    return new IDBKeyRangeImpl(validKey(lower), undefined, open, true);
  }

  static upperBound(upper: unknown, open: boolean): IDBKeyRangeImpl {
    return new IDBKeyRangeImpl(undefined, validKey(upper), true, open);
  }

  static bound(lower: unknown, upper: unknown, lowerOpen: boolean, upperOpen: boolean): IDBKeyRangeImpl {
    return new IDBKeyRangeImpl(validKey(lower), validKey(upper), lowerOpen, upperOpen);
  }

  get lower(): unknown {
    return this.from && keyValue(this.from);
  }

  get upper(): unknown {
    return this.to && keyValue(this.to);
  }

  includes(value: unknown): boolean {
    const key = validKey(value);
    return key >= this.span[0] && key < this.span[1];
  }
}

/** https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range */
export function spanOf(query: unknown, isRequired = false): Span {
  if (!isRequired && (query === undefined || query === null)) return EVERYTHING;
  const range = unwrap(query);
  return (range instanceof IDBKeyRangeImpl ? range : IDBKeyRangeImpl.only(query)).span;
}
