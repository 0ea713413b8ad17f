import { isDelim, splitAt, type Token, type Tokens } from '../syntax/tokens.js';
import { ABSOLUTE_UNITS, type Dimension, isRelativeUnit, type UnitResolver } from './units.js';

/** A value in canonical units, plus a percentage of something that is not known yet. */
export interface Quantity {
  readonly kind: Dimension | 'number' | 'percentage';
  readonly value: number;
  /** Null where no percentage was written. */
  readonly percent: number | null;
  /** Set where the result is not linear in the percentage's basis, as with `min(50%, 20em)`. */
  readonly curve: ((basis: number) => number) | null;
}

const CONSTANTS = new Map([
  ['pi', Math.PI],
  ['e', Math.E],
  ['infinity', Infinity],
  ['-infinity', -Infinity],
  ['nan', Number.NaN],
]);
const ROUNDINGS = new Map([
  ['nearest', Math.round],
  ['up', Math.ceil],
  ['down', Math.floor],
  ['to-zero', Math.trunc],
]);
type Operation = (...values: number[]) => number;
/** Functions whose result has the kind of their arguments, with how many they take (0 for any). */
const KIND_KEEPING = new Map<string, readonly [number, Operation]>([
  ['calc', [1, (value) => value]],
  ['-webkit-calc', [1, (value) => value]],
  ['min', [0, Math.min]],
  ['max', [0, Math.max]],
  ['hypot', [0, Math.hypot]],
  ['clamp', [3, (low, value, high) => Math.max(low, Math.min(value, high))]],
  ['abs', [1, Math.abs]],
  ['mod', [2, (a, b) => a - b * Math.floor(a / b)]],
  ['rem', [2, (a, b) => a % b]],
]);
const NUMERIC = new Set(['sin', 'cos', 'tan', 'pow', 'sqrt', 'exp', 'log', 'sign', 'asin', 'acos', 'atan', 'atan2']);

const plain = (kind: Quantity['kind'], value: number): Quantity => ({ kind, value, percent: null, curve: null });
const at = ({ value, percent, curve }: Quantity, basis: number) =>
  curve ? curve(basis) : value + ((percent ?? 0) * basis) / 100;

export function isMathFunction({ type, value }: Token): boolean {
  return type === 'function' && (KIND_KEEPING.has(value) || NUMERIC.has(value) || value === 'round');
}

function commonKind(terms: readonly Quantity[]): Quantity['kind'] | undefined {
  const kind = terms.find((term) => term.kind !== 'percentage')?.kind ?? 'percentage';
  return terms.every((term) => term.kind === kind || (term.kind === 'percentage' && kind !== 'number'))
    ? kind
    : undefined;
}

function scaled(term: Quantity, factor: number): Quantity {
  const { kind, value, percent, curve } = term;
  const share = percent === null ? null : percent * factor;
  return { kind, value: value && value * factor, percent: share, curve: curve && ((basis) => curve(basis) * factor) };
}

function product(a: Quantity, b: Quantity, divide: boolean): Quantity | undefined {
  if (b.kind === 'number') return scaled(a, divide ? 1 / b.value : b.value);
  if (!divide) return a.kind === 'number' ? scaled(b, a.value) : undefined;
  if (a.kind === 'percentage' && b.kind === 'percentage') return plain('number', at(a, 1) / at(b, 1));
  return a.kind === b.kind && a.percent === null && b.percent === null ? plain('number', a.value / b.value) : undefined;
}

function sum(a: Quantity, b: Quantity): Quantity | undefined {
  const kind = commonKind([a, b]);
  const percent = a.percent === null ? b.percent : a.percent + (b.percent ?? 0);
  const curve = a.curve || b.curve ? (basis: number) => at(a, basis) + at(b, basis) : null;
  return kind && { kind, value: a.value + b.value, percent, curve };
}

function expression(tokens: Tokens, units: UnitResolver): Quantity | undefined {
  const operand = (token: Token | undefined) => {
    if (token?.type === '(') return expression(token.children, units);
    const constant = token && CONSTANTS.get(token.keyword);
    return constant === undefined ? token && quantityOf(token, units) : plain('number', constant);
  };
  let total: Quantity | undefined;
  let term = operand(tokens[0]);
  for (let i = 1; term && i < tokens.length; i += 2) {
    const next = operand(tokens[i + 1]);
    const sign = tokens[i];
    if (!next) return undefined;
    if (isDelim(sign, '*') || isDelim(sign, '/')) term = product(term, next, sign.value === '/');
    else if (
      (isDelim(sign, '+') || isDelim(sign, '-')) &&
      tokens[i - 1].end < sign.start &&
      sign.end < tokens[i + 1].start
    ) {
      total = total ? sum(total, term) : term;
      term = total && (sign.value === '-' ? scaled(next, -1) : next);
    } else return undefined;
  }
  return total && term ? sum(total, term) : term;
}

function mathFunction({ value: name, children }: Token, units: UnitResolver): Quantity | undefined {
  const parts = splitAt(children, ',');
  const rounding = name === 'round' ? ROUNDINGS.get(parts[0][0]?.keyword) : undefined;
  const terms = parts.slice(rounding ? 1 : 0).map((part) => expression(part, units));
  if (terms.length === 0 || !terms.every((term) => term !== undefined)) return undefined;
  const kind = commonKind(terms);
  if (!kind) return undefined;
  if (NUMERIC.has(name)) {
    const values = terms.map((term) => (kind === 'angle' ? (term.value * Math.PI) / 180 : at(term, 1)));
    const result = (Math[name as 'pow'] as Operation)(...values);
    return name.startsWith('a') ? plain('angle', (result * 180) / Math.PI) : plain('number', result);
  }
  const round: Operation = (value, step = 1) => (rounding ?? Math.round)(value / step) * step;
  const [count, operation] = KIND_KEEPING.get(name) ?? [0, round];
  if (count > 0 && terms.length !== count) return undefined;
  if (name.endsWith('calc')) return terms[0];
  const curve = (basis: number) => operation(...terms.map((term) => at(term, basis)));
  if (terms.every((term) => term.percent === null)) return plain(kind, curve(0));
  return kind === 'percentage'
    ? { kind, value: 0, percent: curve(100), curve: null }
    : { kind, value: 0, percent: 0, curve };
}

/** Evaluates a number, percentage, dimension or math function: https://drafts.csswg.org/css-values/#math */
export function quantityOf(token: Token, units: UnitResolver): Quantity | undefined {
  if (token.type === 'number') return plain('number', token.number);
  if (token.type === 'percentage') return { kind: 'percentage', value: 0, percent: token.number, curve: null };
  if (token.type !== 'dimension') return isMathFunction(token) ? mathFunction(token, units) : undefined;
  const absolute = ABSOLUTE_UNITS.get(token.value);
  if (absolute) return plain(absolute[0], token.number * absolute[1]);
  return isRelativeUnit(token.value) ? plain('length', token.number * units(token.value)) : undefined;
}
