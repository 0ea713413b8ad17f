import type { NodeId } from '@lb/dom';
import type { ComputedStyle } from '../cascade/computed-style.js';
import { unitsOf } from '../cascade/relative-units.js';
import { isDelim, parseTokens, someToken, splitAt, type Token, type Tokens } from '../syntax/tokens.js';
import { evaluateCondition, evaluateFeature, type Truth } from './condition.js';
import { sizeFeature } from './media.js';

/** An element that size queries and container units refer to. */
export interface QueryContainer {
  readonly element: NodeId;
  /** Of the content box. Until layout has measured it, the viewport's size stands in. */
  readonly width: number;
  readonly height: number;
  /** Some style depends on the size. */
  queried: boolean;
}

/** Takes the style of the nearest element that may be the container. */
export type ContainerQuery = (nearest: ComputedStyle) => boolean;

/** The nearest inclusive ancestor that is a size container and passes a test. */
export function findContainer(style: ComputedStyle, test: (style: ComputedStyle) => boolean): ComputedStyle | null {
  let found = style.source.containerStyle;
  while (found && !test(found)) found = found.source.parent?.source.containerStyle ?? null;
  if (found?.source.container) found.source.container.queried = true;
  return found;
}

/** Whether a size that only layout knows may have gone into a style. */
export function dependsOnContainer({ source }: ComputedStyle): boolean {
  for (let each = source.containerStyle; each; each = each.source.parent?.source.containerStyle ?? null)
    if (each.source.container?.queried) return true;
  return false;
}

function styleFeature(text: string, tokens: Tokens, style: ComputedStyle): Truth {
  const nested = evaluateCondition(tokens, (token) => styleFeature(text, token.children, style));
  if (nested !== undefined || !tokens[0]?.value.startsWith('--')) return nested ?? null;
  const value = style.source.variables.get(tokens[0].value);
  if (!isDelim(tokens[1], ':')) return value !== undefined;
  return value?.trim() === text.slice(tokens[2]?.start ?? 0, tokens[2] ? tokens.at(-1)?.end : 0);
}

function parseOne(text: string, tokens: Tokens): ContainerQuery {
  const name = tokens[0]?.type === 'ident' && tokens[0].keyword !== 'not' ? tokens[0].value : '';
  const condition = tokens.slice(name ? 1 : 0);
  const needsHeight = someToken(condition, (token) =>
    /(height|block-size|aspect-ratio|orientation)$/.test(token.keyword),
  );
  const needsSize = needsHeight || someToken(condition, (token) => /(width|inline-size)$/.test(token.keyword));
  const isNamed = (style: ComputedStyle) => !name || style.containerName.includes(name);
  return (nearest) => {
    let style: ComputedStyle | null = nearest;
    if (needsSize)
      style = findContainer(nearest, (other) => isNamed(other) && (!needsHeight || other.containerType === 'size'));
    else while (style && !isNamed(style)) style = style.source.parent;
    const found = style;
    if (!found) return false;
    const size = found.source.container;
    const features = (feature: string) =>
      size ? sizeFeature(feature.replace('inline-size', 'width').replace('block-size', 'height'), size) : undefined;
    const test = (token: Token) => {
      if (token.type === '(') return evaluateFeature(token.children, features, unitsOf(found));
      return token.value === 'style' ? styleFeature(text, token.children, found) : null;
    };
    return condition.length === 0 || evaluateCondition(condition, test) === true;
  };
}

export function parseContainerQuery(text: string): ContainerQuery {
  const queries = splitAt(parseTokens(text), ',').map((tokens) => parseOne(text, tokens));
  return (nearest) => queries.some((query) => query(nearest));
}
