// The reading half of https://drafts.css-houdini.org/css-typed-om/.
import { Impl } from '../bindings/impl.js';
import { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import { computedNamesOf, propertyOfAttribute } from './declarations.js';

export class CSSStyleValueImpl extends Impl {
  text = '';

  override toString(): string {
    return this.text;
  }
}

export class CSSKeywordValueImpl extends CSSStyleValueImpl {
  constructor(public value: string) {
    super();
  }

  override toString(): string {
    return this.value;
  }
}

export class CSSUnitValueImpl extends CSSStyleValueImpl {
  constructor(
    public value: number,
    readonly unit: string,
  ) {
    super();
  }

  override toString(): string {
    return `${this.value}${{ number: '', percent: '%' }[this.unit] ?? this.unit}`;
  }
}

/** https://drafts.css-houdini.org/css-typed-om/#reification */
function reify(property: string, text: string): CSSStyleValueImpl {
  const [, number, unit, keyword] =
    (!property.startsWith('--') && /^(?:(-?[\d.]+(?:e[-+]\d+)?)(%|[a-z]*)|([a-z-]+))$/.exec(text)) || [];
  if (number) return new CSSUnitValueImpl(Number(number), unit === '%' ? 'percent' : unit || 'number');
  return keyword ? new CSSKeywordValueImpl(keyword) : Object.assign(new CSSStyleValueImpl(), { text });
}

export class StylePropertyMapReadOnlyImpl extends Impl {
  constructor(private readonly element: ElementImpl) {
    super();
  }

  get size(): number {
    return computedNamesOf(this.element).length;
  }

  get(name: string): CSSStyleValueImpl | undefined {
    const property = name.startsWith('--') ? name : name.toLowerCase();
    if (!name.startsWith('--') && propertyOfAttribute(property) !== property)
      throw new TypeError(`'${name}' is not a CSS property.`);
    const text = host.computedValue(this.element.nodeId, property);
    return text === '' ? undefined : reify(property, text);
  }

  getAll(name: string): CSSStyleValueImpl[] {
    return [this.get(name) ?? []].flat();
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  pairs(): [string, CSSStyleValueImpl[]][] {
    return computedNamesOf(this.element).map((name) => [name, this.getAll(name)]);
  }
}

/** @idl Element */
export class ElementStyleMap extends ElementImpl {
  computedStyleMap(): StylePropertyMapReadOnlyImpl {
    return this.sameObject('computedStyleMap', () => new StylePropertyMapReadOnlyImpl(this));
  }
}
