import { isDelim, type Token, type Tokens } from '../syntax/tokens.js';
import { quantityOf } from '../values/calc.js';
import type { UnitResolver } from '../values/units.js';

/** Null is unknown, which stays unknown under `not`. Undefined is a syntax error. */
export type Truth = boolean | null | undefined;

/** `not`, `and`, `or` and brackets, as `@media`, `@supports` and `@container` share them. */
export function evaluateCondition(tokens: Tokens, test: (token: Token) => Truth): Truth {
  const operand = (token: Token | undefined): Truth => {
    if (token?.type !== '(' && token?.type !== 'function') return undefined;
    const nested = token.type === '(' ? evaluateCondition(token.children, test) : undefined;
    return nested === undefined ? test(token) : nested;
  };
  if (tokens[0]?.keyword === 'not') {
    const truth = tokens.length === 2 ? operand(tokens[1]) : undefined;
    return typeof truth === 'boolean' ? !truth : truth;
  }
  const joiner = tokens[1]?.keyword ?? 'and';
  if ((joiner !== 'and' && joiner !== 'or') || tokens.length % 2 === 0) return undefined;
  if (tokens.some((token, index) => index % 2 === 1 && token.keyword !== joiner)) return undefined;
  const truths = tokens.filter((_, index) => index % 2 === 0).map(operand);
  if (truths.includes(undefined)) return undefined;
  const decisive = joiner === 'or';
  return truths.includes(decisive) ? decisive : truths.includes(null) ? null : !decisive;
}

/** A feature's value: a number in canonical units, or a keyword. */
export type Features = (name: string) => number | string | undefined;

const FALSY = new Set<number | string>([0, 'none', 'no-preference']);

function numberOf(tokens: Tokens, name: string, units: UnitResolver): number | undefined {
  const [first, , second] = tokens.map((token) => quantityOf(token, units));
  if (tokens.length === 3 && isDelim(tokens[1], '/')) return first && second && first.value / second.value;
  if (tokens.length !== 1 || !first) return undefined;
  const kind = /(width|height|size)$/.test(name) ? 'length' : name === 'resolution' ? 'resolution' : 'number';
  return first.kind === kind || (first.kind === 'number' && first.value === 0) ? first.value : undefined;
}

function compare(left: number | undefined, operator: string, right: number | undefined): boolean | null {
  if (left === undefined || right === undefined) return null;
  if (Math.abs(left - right) < 1e-6) return operator.endsWith('=');
  return operator.startsWith(left < right ? '<' : '>');
}

const GAMUTS = ['srgb', 'p3', 'rec2020'];

/** What stands in brackets: https://drafts.csswg.org/mediaqueries/#mq-features */
export function evaluateFeature(tokens: Tokens, features: Features, units: UnitResolver): boolean | null {
  if (tokens.length === 1) {
    const value = features(tokens[0].keyword);
    return value === undefined ? null : !FALSY.has(value);
  }
  if (isDelim(tokens[1], ':')) {
    const [, vendor = '', bound, rest] = /^(-webkit-)?(?:(min|max)-)?(.*)$/s.exec(tokens[0].keyword) ?? [];
    const value = features(vendor + rest);
    // A gamut takes in the smaller ones.
    if (rest === 'color-gamut' && !bound && GAMUTS.includes(tokens[2]?.keyword))
      return GAMUTS.indexOf(tokens[2].keyword) <= GAMUTS.indexOf(`${value}`);
    if (typeof value === 'string')
      return !bound && tokens.length === 3 && tokens[2].keyword ? tokens[2].keyword === value : null;
    return compare(value, bound === 'min' ? '>=' : bound ? '<=' : '=', numberOf(tokens.slice(2), rest, units));
  }
  const operands: Token[][] = [[]];
  const operators: string[] = [];
  for (const token of tokens) {
    const last = operands[operands.length - 1];
    if (token.type !== 'delim' || !'<>='.includes(token.value)) last.push(token);
    else if (last.length === 0 && operators.length > 0) operators[operators.length - 1] += token.value;
    else {
      operators.push(token.value);
      operands.push([]);
    }
  }
  const named = operands.findIndex((operand) => operand.length === 1 && operand[0].keyword);
  const name = operands[named]?.[0].keyword ?? '';
  const value = features(name);
  if (typeof value !== 'number' || operators.length === 0 || operators.length > 2) return null;
  const values = operands.map((operand, index) => (index === named ? value : numberOf(operand, name, units)));
  const truths = operators.map((operator, index) => compare(values[index], operator, values[index + 1]));
  return truths.includes(null) ? null : !truths.includes(false);
}
