import { boundedCache } from '../syntax/bounded-cache.js';
import { serializeToken, serializeTokens } from '../syntax/serialize.js';
import { parseTokens, splitAt, type Token, type Tokens } from '../syntax/tokens.js';
import { areaUnit, type Viewport } from '../values/units.js';
import { evaluateCondition, evaluateFeature, type Truth } from './condition.js';

/** Those of headless Chromium, which has no pointing device. */
const DEFAULT_FEATURES = new Map<string, number | string>(
  Object.entries({
    resolution: 1,
    '-webkit-device-pixel-ratio': 1,
    '-webkit-transform-3d': 1,
    color: 8,
    'color-index': 0,
    monochrome: 0,
    grid: 0,
    'color-gamut': 'srgb',
    'dynamic-range': 'standard',
    'display-mode': 'browser',
    hover: 'none',
    'any-hover': 'none',
    pointer: 'none',
    'any-pointer': 'none',
    update: 'fast',
    scripting: 'enabled',
    'overflow-block': 'scroll',
    'overflow-inline': 'scroll',
    'forced-colors': 'none',
    'prefers-color-scheme': 'light',
    'prefers-contrast': 'no-preference',
    'prefers-reduced-motion': 'no-preference',
    'prefers-reduced-transparency': 'no-preference',
  }),
);

/** The features that a viewport and a query container share. */
export function sizeFeature(name: string, { width, height }: Viewport): number | string | undefined {
  if (name === 'width') return width;
  if (name === 'height') return height;
  if (name === 'aspect-ratio') return width / height;
  return name === 'orientation' ? (width > height ? 'landscape' : 'portrait') : undefined;
}

function evaluateQuery(tokens: Tokens, viewport: Viewport): Truth {
  const { type: mediaType = 'screen', features: given = {} } = viewport.media ?? {};
  const features = (name: string) =>
    sizeFeature(name.replace(/^device-/, ''), viewport) ??
    (Object.hasOwn(given, name) ? given[name] : DEFAULT_FEATURES.get(name));
  const units = (unit: string) => (/^([sld]?v|cq)/.test(unit) ? areaUnit(unit, viewport) : /ex|ch/.test(unit) ? 8 : 16);
  const test = (token: Token) => (token.type === '(' ? evaluateFeature(token.children, features, units) : null);
  const modifier = tokens[1]?.type === 'ident' && /^(not|only)$/.test(tokens[0].keyword) ? tokens[0].keyword : '';
  const [type, and, ...condition] = tokens.slice(modifier ? 1 : 0);
  if (!type?.keyword || (type.keyword === 'not' && !modifier)) return evaluateCondition(tokens, test);
  if (/^(not|only|and|or|layer)$/.test(type.keyword) || (and && and.keyword !== 'and')) return undefined;
  const truth = and ? evaluateCondition(condition, test) : true;
  if (truth === undefined || condition[1]?.keyword === 'or') return undefined;
  const whole = (type.keyword === 'all' || type.keyword === mediaType) && truth;
  return modifier === 'not' && whole !== null ? !whole : whole;
}

const queriesOf = boundedCache(1000, (text) => {
  const tokens = parseTokens(text);
  return tokens.length === 0 ? [] : splitAt(tokens, ',');
});

export function matchesMedia(query: string, viewport: Viewport): boolean {
  const queries = queriesOf(query);
  return queries.length === 0 || queries.some((tokens) => evaluateQuery(tokens, viewport));
}

function write(tokens: Tokens): string {
  return serializeTokens(tokens, (token) => token.keyword || serializeToken(token, write)).replace(/([<>]) =/g, '$1=');
}

/** https://drafts.csswg.org/cssom/#serialize-a-media-query-list */
export function serializeMedia(query: string): string {
  const isValid = (tokens: Tokens) => evaluateQuery(tokens, { width: 1, height: 1 }) !== undefined;
  return queriesOf(query)
    .map((tokens) => (isValid(tokens) ? write(tokens).replace(/^all and /, '') : 'not all'))
    .join(', ');
}
