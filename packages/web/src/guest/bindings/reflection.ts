// https://html.spec.whatwg.org/#reflecting-content-attributes-in-idl-attributes
import type { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import { AttributeCell } from '../svg/cell.js';
import { domException } from '../webidl/dom-exception.js';
import type { Access } from './members.js';
import { definitionOf } from './registry.js';
import type { Reflection } from './spec.js';

const LARGEST = 2 ** 31 - 1;

/** https://html.spec.whatwg.org/#rules-for-parsing-integers; NaN on failure. */
export function parseInteger(text: string | null): number {
  return Number(/^[\t\n\f\r ]*([-+]?\d+)/.exec(text ?? '')?.[1]) + 0;
}

/** https://html.spec.whatwg.org/#rules-for-parsing-floating-point-number-values; NaN on failure. */
export function parseDouble(text: string | null): number {
  const value = Number(/^[\t\n\f\r ]*([-+]?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?)/.exec(text ?? '')?.[1]);
  return Number.isFinite(value) ? value + 0 : Number.NaN;
}

export const asciiLowerCase = (text: string): string => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());

function lowestOf({ kind }: Reflection): number {
  return kind === 'long' ? -LARGEST - 1 : kind.startsWith('positive') ? 1 : 0;
}

function fallbackOf({ kind, fallback }: Reflection): number {
  return fallback ?? (kind === 'non-negative' ? -1 : kind.startsWith('positive') ? 1 : 0);
}

function read(reflection: Reflection, { nodeId: id }: ElementImpl, text: string | null): unknown {
  const { kind, keywords = {}, range } = reflection;
  switch (kind) {
    case 'string':
      return text ?? '';
    case 'nullable':
      return text;
    case 'boolean':
      return text !== null;
    case 'url':
      return text === null ? '' : (host.resolveUrl(id, text) ?? text.toWellFormed());
    case 'action':
      return text ? (host.resolveUrl(id, text) ?? text) : host.documentField(id, 'url');
    case 'enum':
      if (text === null) return reflection.missing;
      return Object.hasOwn(keywords, asciiLowerCase(text)) ? keywords[asciiLowerCase(text)] : reflection.invalid;
    case 'double':
      return parseDouble(text) > (reflection.isPositive ? 0 : -Infinity)
        ? parseDouble(text)
        : (reflection.fallback ?? 0);
  }
  const number = parseInteger(text);
  if (range && number >= 0) return Math.min(Math.max(number, range[0]), range[1]);
  return number >= lowestOf(reflection) && number <= LARGEST ? number : fallbackOf(reflection);
}

/** The attribute's new text; null removes it and undefined leaves it. */
function write(reflection: Reflection, value: unknown): string | null | undefined {
  const { kind } = reflection;
  if (kind === 'boolean') return value ? '' : null;
  if (typeof value !== 'number') return value as string | null;
  if (kind === 'double') return reflection.isPositive && value <= 0 ? undefined : String(value);
  if ((kind === 'non-negative' || kind === 'positive') && value < lowestOf(reflection)) {
    throw domException('IndexSizeError', `The value ${value} is too small.`);
  }
  return String(value >= lowestOf(reflection) && value <= LARGEST ? value : fallbackOf(reflection));
}

function svgObjectOf(element: ElementImpl, reflection: Reflection, type: string): unknown {
  const Value = definitionOf(type).behaviour as new (cell: AttributeCell) => unknown;
  return element.sameObject(`svg ${reflection.name}`, () => new Value(new AttributeCell(element, reflection)));
}

export function reflectedAccess(reflection: Reflection): Access {
  const { name, kind } = reflection;
  return {
    get(element: ElementImpl) {
      if (reflection.svg) return svgObjectOf(element, reflection, reflection.svg.type);
      if (kind === 'tokens') return element.tokenList(name);
      if (kind === 'elements') return element.referencedElements(name);
      return kind === 'element' ? element.referencedElement(name) : read(reflection, element, element.attribute(name));
    },
    set(element: ElementImpl, value) {
      if (kind.startsWith('element'))
        return element.referTo(name, value === null ? null : ([value].flat() as ElementImpl[]));
      const text = write(reflection, value);
      if (text !== undefined) element.setOrRemove(name, text);
    },
  };
}
