// https://drafts.css-houdini.org/css-typed-om/#stylevalue-objects
import { converterFor } from '../bindings/convert.js';
import { Impl } from '../bindings/impl.js';

export class CSSStyleValueImpl extends Impl {
  protected text = '';

  /** For a value that has no type of its own. */
  withText(text: string): this {
    this.text = text;
    return this;
  }

  override toString(): string {
    return this.text;
  }
}

export class CSSImageValueImpl extends CSSStyleValueImpl {}

export class CSSKeywordValueImpl extends CSSStyleValueImpl {
  constructor(value: string) {
    super();
    this.value = value;
  }

  get value(): string {
    return this.text;
  }

  set value(value: string) {
    if (value === '') throw new TypeError('A keyword cannot be empty.');
    this.text = value;
  }
}

export abstract class ListValue<T> extends CSSStyleValueImpl {
  constructor(readonly items: T[]) {
    super();
  }

  get length(): number {
    return this.items.length;
  }

  item(index: number): T | undefined {
    return this.items[index];
  }

  protected put(index: number, item: unknown): void {
    if (index > this.length) throw new RangeError('The index is beyond the end of the list.');
    this.items[index] = item as T;
  }
}

export class CSSUnparsedValueImpl extends ListValue<string | CSSVariableReferenceValueImpl> {
  setIndexed(index: number, item: unknown): void {
    this.put(index, converterFor(['union', 'USVString', 'CSSVariableReferenceValue'])(item));
  }

  override toString(): string {
    return this.items.join('');
  }
}

export class CSSVariableReferenceValueImpl extends Impl {
  constructor(
    public variable: string,
    readonly fallback: CSSUnparsedValueImpl | null,
  ) {
    super();
    if (!variable.startsWith('--')) throw new TypeError(`'${variable}' is not the name of a custom property.`);
  }

  override toString(): string {
    return `var(${this.variable}${this.fallback ? `,${this.fallback}` : ''})`;
  }
}
