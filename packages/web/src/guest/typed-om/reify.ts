// https://drafts.css-houdini.org/css-typed-om/#reification
import type { Token } from '@lb/css';
import { Impl } from '../bindings/impl.js';
import { propertyOfAttribute } from '../cssom/declarations.js';
import { DOMMatrixImpl } from '../geometry/matrix.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import * as math from './numeric.js';
import * as transforms from './transforms.js';
import { typeOfUnit } from './units.js';
import {
  CSSImageValueImpl,
  CSSKeywordValueImpl,
  CSSStyleValueImpl,
  CSSUnparsedValueImpl,
  CSSVariableReferenceValueImpl,
} from './values.js';

type Tokens = readonly Token[];
type Numeric = math.CSSNumericValueImpl;

/** The properties whose values are lists with commas. */
export const LIST_VALUED = /^((animation|transition)-.+|(background|mask)-(?!color).+)$/;

const tokensOf = (text: string): Tokens => JSON.parse(host.cssTokens(text));
const solid = (tokens: Tokens) => tokens.filter(({ type }) => type !== 'space');
const isDelim = ({ type, value }: Token, characters: string) => type === 'delim' && characters.includes(value);

/** Each part but the first starts with its delimiter. */
function split(tokens: Tokens, characters: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of solid(tokens))
    if (!isDelim(token, characters) || !parts.push([token])) parts[parts.length - 1].push(token);
  return parts;
}

const argumentsOf = (tokens: Tokens) => split(tokens, ',').map((part, index) => part.slice(Number(index > 0)));

function calculation(tokens: Tokens, signs = '+-'): Numeric | undefined {
  const [Kind, Opposite] =
    signs === '+-' ? [math.CSSMathSumImpl, math.CSSMathNegateImpl] : [math.CSSMathProductImpl, math.CSSMathInvertImpl];
  const operands = split(tokens, signs).map((part, index) => {
    const rest = part.slice(Number(index > 0));
    const value = signs === '+-' ? calculation(rest, '*/') : rest.length === 1 ? numeric(rest[0], true) : undefined;
    return value && index > 0 && part[0].value === signs[1] ? new Opposite(value) : value;
  });
  if (operands.includes(undefined)) return undefined;
  return operands.length > 1 ? new Kind(...(operands as Numeric[])) : operands[0];
}

function numeric({ type, value, number, children }: Token, isNested = false): Numeric | undefined {
  const unit =
    type === 'number' ? 'number' : type === 'percentage' ? 'percent' : type === 'dimension' ? value : undefined;
  if (unit) return typeOfUnit(unit) && new math.CSSUnitValueImpl(number, unit);
  if ((type === '(' && isNested) || (type === 'function' && value === 'calc')) {
    const inner = calculation(children);
    return inner instanceof math.CSSUnitValueImpl && !isNested ? new math.CSSMathSumImpl(inner) : inner;
  }
  const Kind = { min: math.CSSMathMinImpl, max: math.CSSMathMaxImpl, clamp: math.CSSMathClampImpl }[value as 'min'];
  if (type !== 'function' || !/^(min|max|clamp)$/.test(value)) return undefined;
  const operands = argumentsOf(children).map((part) => calculation(part));
  return operands.includes(undefined) ? undefined : new Kind(...(operands as Numeric[]));
}

function component({ value: name, children, start, end }: Token, text: string): transforms.CSSTransformComponentImpl {
  const [, family, axis] = /^(translate|scale|rotate|skew|matrix|perspective)(.*)$/.exec(name) ?? [];
  if (family === 'matrix') return new transforms.CSSMatrixComponentImpl(new DOMMatrixImpl(text.slice(start, end)));
  const unit = family === 'translate' || family === 'perspective' ? 'px' : 'deg';
  const neutral = family === 'scale' ? math.rectify(1) : new math.CSSUnitValueImpl(0, unit);
  const values = argumentsOf(children).map(([token], index) => {
    const needsUnit = token.type === 'number' && family !== 'scale' && (name !== 'rotate3d' || index === 3);
    return needsUnit ? neutral : (numeric(token) as Numeric);
  });
  const [first, second = family === 'scale' ? first : neutral, third] = values;
  const vector = (on: Numeric, off: Numeric) => [...'xyz'].map((each) => (each === axis ? on : off));
  const [x, y, z] = axis.length === 1 ? vector(first, neutral).slice(0, axis === 'z' ? 3 : 2) : [first, second, third];
  if (family === 'translate') return new transforms.CSSTranslateImpl(x, y, z);
  if (family === 'scale') return new transforms.CSSScaleImpl(x, y, z);
  if (family === 'rotate')
    return new transforms.CSSRotateImpl(
      ...(axis.length === 1 ? vector(math.rectify(1), math.rectify(0)) : []),
      ...values,
    );
  if (family === 'perspective') return new transforms.CSSPerspectiveImpl(first ?? 'none');
  return axis
    ? new (axis === 'x' ? transforms.CSSSkewXImpl : transforms.CSSSkewYImpl)(first)
    : new transforms.CSSSkewImpl(x, y);
}

function unparsed(tokens: Tokens, text: string, start: number, end: number): CSSUnparsedValueImpl {
  const segments: CSSUnparsedValueImpl['items'] = [];
  let done = start;
  const visit = (token: Token) => {
    if (token.type !== 'function' || token.value !== 'var') return token.children.forEach(visit);
    const [name, comma, ...rest] = solid(token.children);
    const fallback = comma ? unparsed(rest, text, comma.end, token.end - 1) : null;
    segments.push(text.slice(done, token.start), new CSSVariableReferenceValueImpl(name.value, fallback));
    done = token.end;
  };
  tokens.forEach(visit);
  return new CSSUnparsedValueImpl([...segments, text.slice(done, end)].filter((segment) => segment !== ''));
}

/** `text` is a valid value of the property. */
export function reify(property: string, text: string): CSSStyleValueImpl[] {
  const all = tokensOf(text);
  if (property.startsWith('--') || /\bvar\(/i.test(text)) return [unparsed(all, text, 0, text.length)];
  return (LIST_VALUED.test(property) ? argumentsOf(all) : [solid(all)]).map((tokens) => {
    const [first] = tokens;
    const own = text.slice(first.start, tokens[tokens.length - 1].end);
    if (property === 'transform' && first.type === 'function')
      return new transforms.CSSTransformValueImpl(tokens.map((token) => component(token, text)));
    if (
      tokens.length === 1 &&
      first.keyword &&
      !(property.endsWith('color') && !host.supportsDeclaration('width', own))
    )
      return new CSSKeywordValueImpl(own);
    const isImage = tokens.length === 1 && /^url\(/.test(own);
    return (
      (tokens.length === 1 && numeric(first)) || new (isImage ? CSSImageValueImpl : CSSStyleValueImpl)().withText(own)
    );
  });
}

export function checkProperty(name: string): string {
  const property = name.startsWith('--') ? name : name.toLowerCase();
  if (!name.startsWith('--') && propertyOfAttribute(property) !== property)
    throw new TypeError(`'${name}' is not a CSS property.`);
  return property;
}

export function checkValue(property: string, text: string): string {
  if (!host.supportsDeclaration(property, text))
    throw new TypeError(`'${text}' is not a valid value of '${property}'.`);
  return text;
}

/** @idl CSSStyleValue */
export class StyleValueParsing extends Impl {
  static parse(name: string, text: string): CSSStyleValueImpl {
    return StyleValueParsing.parseAll(name, text)[0];
  }

  static parseAll(name: string, text: string): CSSStyleValueImpl[] {
    const property = checkProperty(name);
    return reify(property, checkValue(property, text));
  }
}

/** @idl CSSNumericValue */
export class NumericParsing extends Impl {
  static parse(text: string): Numeric {
    const tokens = solid(tokensOf(text));
    const value = tokens.length === 1 && numeric(tokens[0]);
    if (!value) throw domException('SyntaxError', `'${text}' is not a numeric value.`);
    return value;
  }
}
