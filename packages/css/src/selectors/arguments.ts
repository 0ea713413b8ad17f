import { asciiLowerCase, intern } from '@lb/dom';
import { boundedCache } from '../syntax/bounded-cache.js';
import { serializeIdentifier, serializeString } from '../syntax/serialize.js';
import { isDelim, type Tokens } from '../syntax/tokens.js';
import type { AttributeOperator, AttributeSelector } from './selector.js';

/** From a prefix to its namespace. The empty prefix is the default namespace. */
export type Namespaces = ReadonlyMap<string, string>;

/** https://html.spec.whatwg.org/#case-sensitivity-of-selectors */
const CASELESS_VALUES = new Set(
  `accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer dir
  direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref noresize
  noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype
  vlink`.split(/\s+/),
);

export const internedLowerCase = boundedCache(1000, (name) => intern(asciiLowerCase(name)));

export interface QualifiedName {
  /** Empty for `*`. */
  readonly name: string;
  readonly prefixed: boolean;
  readonly namespace: string | null | undefined;
  readonly prefixText: string;
  readonly next: number;
}

/** Undefined where no name stands, and null where its prefix is not declared. */
export function qualifiedName(tokens: Tokens, at: number, namespaces?: Namespaces): QualifiedName | null | undefined {
  const nameAt = (i: number) => (tokens[i]?.type === 'ident' ? tokens[i].value : isDelim(tokens[i], '*') ? '' : null);
  const first = nameAt(at);
  const bar = first === null ? at : at + 1;
  const name = isDelim(tokens[bar], '|') ? nameAt(bar + 1) : null;
  if (name === null) {
    return first === null ? undefined : { name: first, prefixed: false, namespace: null, prefixText: '', next: at + 1 };
  }
  const namespace = first === null ? null : first ? namespaces?.get(first) : undefined;
  if (first && namespace === undefined) return null;
  const prefixText = `${first === '' ? '*' : serializeIdentifier(first ?? '')}|`;
  return { name, prefixed: true, namespace: namespace === '' ? null : namespace, prefixText, next: bar + 2 };
}

export function parseAttribute(tokens: Tokens, namespaces?: Namespaces): [AttributeSelector, string] | null {
  let at = 0;
  const skipSpace = () => {
    if (tokens[at]?.type === 'space') at++;
  };
  skipSpace();
  const qualified = qualifiedName(tokens, at, namespaces);
  if (!qualified?.name) return null;
  at = qualified.next;
  skipSpace();
  let operator = '';
  let value = '';
  let flag = '';
  if (at < tokens.length) {
    if (tokens[at].type === 'delim' && '~|^$*'.includes(tokens[at].value)) operator = tokens[at++].value;
    if (!isDelim(tokens[at++], '=')) return null;
    operator += '=';
    skipSpace();
    if (tokens[at]?.type !== 'ident' && tokens[at]?.type !== 'string') return null;
    value = tokens[at++].value;
    skipSpace();
    if (tokens[at]?.keyword === 'i') flag = tokens[at++].keyword;
    skipSpace();
    if (at < tokens.length) return null;
  }
  const lowerName = internedLowerCase(qualified.name);
  const caseless = !flag && qualified.namespace === null && CASELESS_VALUES.has(lowerName);
  const selector: AttributeSelector = {
    kind: 'attribute',
    namespace: qualified.namespace,
    name: qualified.name,
    lowerName,
    operator: operator as AttributeOperator,
    value,
    lowerValue: asciiLowerCase(value),
    ignoreCase: flag === 'i' ? 'always' : caseless ? 'in-html' : 'never',
  };
  const name = (qualified.namespace === null ? '' : qualified.prefixText) + serializeIdentifier(lowerName);
  return [selector, `[${name}${operator && operator + serializeString(value)}${flag && ` ${flag}`}]`];
}

/** https://drafts.csswg.org/css-syntax/#anb-microsyntax */
export function parseAnPlusB(source: string, tokens: Tokens): { step: number; offset: number; text: string } | null {
  const written = tokens.map((token) => token.keyword || source.slice(token.start, token.end)).join('');
  const formula = asciiLowerCase(written)
    .trim()
    .replace(/^odd$/, '2n+1')
    .replace(/^even$/, '2n');
  const parts = /^(?:([+-]?)(\d*)n(?:\s*([+-])\s*(\d+))?|([+-]?\d+))$/.exec(formula);
  if (!parts) return null;
  const step = parts[5] ? 0 : Number(parts[1] + (parts[2] || 1));
  const offset = Number(parts[5] ?? (parts[3] ?? '') + (parts[4] ?? 0));
  const factor = step === 1 ? '' : step === -1 ? '-' : step;
  return { step, offset, text: step === 0 ? `${offset}` : `${factor}n${offset > 0 ? '+' : ''}${offset || ''}` };
}
