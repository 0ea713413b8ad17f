// https://drafts.css-houdini.org/css-typed-om/#numeric-objects
import { Impl } from '../bindings/impl.js';
import { domException } from '../webidl/dom-exception.js';
import { addTypes, canonicalUnit, multiplyPowers, type Powers, samePowers, typeOfUnit } from './units.js';
import { CSSStyleValueImpl } from './values.js';

export type Numberish = number | CSSNumericValueImpl;
type Term = readonly [value: number, units: Powers];

export const rectify = (value: Numberish): CSSNumericValueImpl =>
  typeof value === 'number' ? new CSSUnitValueImpl(value, 'number') : value;

const isUnitValue = (value: CSSNumericValueImpl): value is CSSUnitValueImpl => value instanceof CSSUnitValueImpl;

function checkUnit(written: string): string {
  const unit = written.toLowerCase();
  if (!typeOfUnit(unit)) throw domException('SyntaxError', `'${written}' is not a unit.`);
  return unit;
}

const unitPowers = (unit: string): Powers => (unit === 'number' ? {} : { [canonicalUnit(unit)[0]]: 1 });

export abstract class CSSNumericValueImpl extends CSSStyleValueImpl {
  abstract readonly powers: Powers;
  /** https://drafts.css-houdini.org/css-typed-om/#create-a-sum-value */
  abstract terms(): Term[];
  /** Inside a calculation. */
  abstract written(): string;

  add(...others: Numberish[]): CSSNumericValueImpl {
    return this.fold(CSSMathSumImpl, others, (values) => values.reduce((sum, value) => sum + value));
  }

  sub(...others: Numberish[]): CSSNumericValueImpl {
    const negated = (value: CSSNumericValueImpl) =>
      value instanceof CSSMathNegateImpl
        ? value.value
        : isUnitValue(value)
          ? new CSSUnitValueImpl(-value.value, value.unit)
          : new CSSMathNegateImpl(value);
    return this.add(...others.map(rectify).map(negated));
  }

  mul(...others: Numberish[]): CSSNumericValueImpl {
    const all = [...(this instanceof CSSMathProductImpl ? this.operands : [this]), ...others.map(rectify)];
    const units = all.filter(isUnitValue).filter(({ unit }) => unit !== 'number');
    if (!all.every(isUnitValue) || units.length > 1) return new CSSMathProductImpl(...all);
    return new CSSUnitValueImpl(
      all.reduce((product, { value }) => product * value, 1),
      units[0]?.unit ?? 'number',
    );
  }

  div(...others: Numberish[]): CSSNumericValueImpl {
    const inverted = (value: CSSNumericValueImpl) => {
      if (!isUnitValue(value) || value.unit !== 'number')
        return value instanceof CSSMathInvertImpl ? value.value : new CSSMathInvertImpl(value);
      if (value.value === 0) throw new RangeError('A value cannot be divided by zero.');
      return 1 / value.value;
    };
    return this.mul(...others.map(rectify).map(inverted));
  }

  min(...others: Numberish[]): CSSNumericValueImpl {
    return this.fold(CSSMathMinImpl, others, (values) => Math.min(...values));
  }

  max(...others: Numberish[]): CSSNumericValueImpl {
    return this.fold(CSSMathMaxImpl, others, (values) => Math.max(...values));
  }

  equals(...others: Numberish[]): boolean {
    return others
      .map(rectify)
      .every((other) => other.definition === this.definition && other.written() === this.written());
  }

  to(written: string): CSSUnitValueImpl {
    return this.toSum(written).operands[0] as CSSUnitValueImpl;
  }

  toSum(...written: string[]): CSSMathSumImpl {
    const wanted = written.map(checkUnit);
    let terms = this.terms();
    const units = wanted.length > 0 ? wanted : terms.map(([, powers]) => Object.keys(powers)[0] ?? 'number').sort();
    const values = units.map((unit) => {
      const term = terms.find(([, powers]) => samePowers(powers, unitPowers(unit)));
      terms = terms.filter((each) => each !== term);
      return new CSSUnitValueImpl((term?.[0] ?? 0) / canonicalUnit(unit)[1], unit);
    });
    if (terms.length > 0) throw new TypeError('The value cannot be given in those units.');
    return new CSSMathSumImpl(...values);
  }

  type(): object {
    return { ...this.powers };
  }

  private fold(
    Kind: new (...values: Numberish[]) => CSSMathValueImpl,
    others: Numberish[],
    combine: (values: number[]) => number,
  ) {
    const all = [...(this instanceof Kind ? this.operands : [this]), ...others.map(rectify)];
    if (!all.every(isUnitValue) || all.some(({ unit }) => unit !== all[0].unit)) return new Kind(...all);
    return new CSSUnitValueImpl(combine(all.map(({ value }) => value)), all[0].unit);
  }
}

export class CSSUnitValueImpl extends CSSNumericValueImpl {
  readonly unit: string;
  readonly powers: Powers;

  constructor(
    public value: number,
    unit: string,
  ) {
    super();
    this.unit = unit === '%' ? 'percent' : unit.toLowerCase();
    const powers = typeOfUnit(this.unit);
    if (!powers) throw new TypeError(`'${unit}' is not a unit.`);
    this.powers = powers;
  }

  terms(): Term[] {
    return [[this.value * canonicalUnit(this.unit)[1], unitPowers(this.unit)]];
  }

  written(): string {
    return `${Number(this.value.toPrecision(6))}${{ number: '', percent: '%' }[this.unit] ?? this.unit}`;
  }

  override toString(): string {
    return this.written();
  }
}

export class CSSNumericArrayImpl extends Impl {
  constructor(private readonly items: readonly CSSNumericValueImpl[]) {
    super();
  }

  get length(): number {
    return this.items.length;
  }

  item(index: number): CSSNumericValueImpl | undefined {
    return this.items[index];
  }
}

export abstract class CSSMathValueImpl extends CSSNumericValueImpl {
  readonly operands: CSSNumericValueImpl[];
  readonly powers: Powers;
  readonly values: CSSNumericArrayImpl;

  constructor(...operands: Numberish[]) {
    super();
    if (operands.length === 0) throw domException('SyntaxError', 'A calculation needs a value.');
    this.operands = operands.map(rectify);
    this.values = new CSSNumericArrayImpl(this.operands);
    const types = this.operands.map(({ powers }) => powers);
    if (this.operator === 'invert') this.powers = multiplyPowers({}, types[0], -1);
    else
      this.powers = types.reduce((all, type) => (this.operator === 'product' ? multiplyPowers : addTypes)(all, type));
  }

  get operator(): string {
    return this.definition.name.slice('CSSMath'.length).toLowerCase();
  }

  get value(): CSSNumericValueImpl {
    return this.operands[Number(this.operator === 'clamp')];
  }

  terms(): Term[] {
    const lists = this.operands.map((operand) => operand.terms());
    const [[[value, units]]] = lists;
    if (this.operator === 'negate') return lists[0].map((term) => [-term[0], term[1]]);
    if (this.operator === 'product')
      return lists.reduce((all, list) =>
        all.flatMap(([a, first]) => list.map(([b, second]): Term => [a * b, multiplyPowers(first, second)])),
      );
    if (this.operator === 'sum') {
      const sums = new Map<string, Term>();
      for (const [each, powers] of lists.flat())
        sums.set(JSON.stringify(powers), [each + (sums.get(JSON.stringify(powers))?.[0] ?? 0), powers]);
      return [...sums.values()];
    }
    if (lists.some((list) => list.length > 1 || !samePowers(list[0][1], units)))
      throw new TypeError('The value has no single unit.');
    const values = lists.map(([[each]]) => each);
    if (this.operator === 'invert') return [[1 / value, multiplyPowers({}, units, -1)]];
    if (this.operator === 'clamp') return [[Math.max(value, Math.min(values[1], values[2])), units]];
    return [[Math[this.operator as 'min'](...values), units]];
  }

  written(): string {
    const { operator, operands } = this;
    if (operator === 'negate' || operator === 'invert')
      return `(${operator === 'negate' ? '-' : '1 / '}${this.value.written()})`;
    if (operator !== 'sum' && operator !== 'product')
      return `${operator}(${operands.map((each) => each.written().replace(/^\((.*)\)$/, '$1')).join(', ')})`;
    const [Opposite, signs] = operator === 'sum' ? [CSSMathNegateImpl, '+-'] : [CSSMathInvertImpl, '*/'];
    const rest = operands
      .slice(1)
      .map((each) =>
        each instanceof Opposite ? ` ${signs[1]} ${each.value.written()}` : ` ${signs[0]} ${each.written()}`,
      );
    return `(${operands[0].written()}${rest.join('').replaceAll(' + -', ' - ')})`;
  }

  override toString(): string {
    return this.written().replace(/^\(/, 'calc(');
  }
}

export class CSSMathSumImpl extends CSSMathValueImpl {}
export class CSSMathProductImpl extends CSSMathValueImpl {}
export class CSSMathNegateImpl extends CSSMathValueImpl {}
export class CSSMathInvertImpl extends CSSMathValueImpl {}
export class CSSMathMinImpl extends CSSMathValueImpl {}
export class CSSMathMaxImpl extends CSSMathValueImpl {}

export class CSSMathClampImpl extends CSSMathValueImpl {
  readonly lower = this.operands[0];
  readonly upper = this.operands[2];
}

/** @idl CSS */
export class UnitFactories extends Impl {
  /** `CSS.px` and its kin, which the build gives the name of. */
  static unitValue(unit: string, value: number): CSSUnitValueImpl {
    return new CSSUnitValueImpl(value, unit);
  }
}
