// The styles that an anchored box is laid out with, which depend on where its anchors are.
import { type AnchorQuery, resolveAnchors } from '../properties/anchor-values.js';
import { type Field, LONGHANDS } from '../properties/table.js';
import { serializeTokens } from '../syntax/serialize.js';
import { splitAt } from '../syntax/tokens.js';
import { overriddenStyle } from './compute.js';
import { type ComputedStyle, withValues } from './computed-style.js';
import { declaredTokens } from './declared.js';
import { unitsOf } from './relative-units.js';
import { scaleLength } from './zoom.js';

const MAX_OPTIONS = 5;
const TRIED = /^(top|right|bottom|left|margin\w+|(min|max)?(width|height)|(align|justify)Self|positionArea)$/i;

export interface PositionOption {
  readonly style: ComputedStyle;
  readonly flipsAcross: boolean;
  readonly flipsDown: boolean;
}

/** The values of the fields that have anchor functions. `resolve` answers in pixels. */
export function anchoredValues(
  style: ComputedStyle,
  resolve: (field: Field, query: AnchorQuery) => number | undefined,
): Partial<ComputedStyle> {
  const { anchored, zoom, unzoomed } = style.source;
  const values: Partial<Record<Field, unknown>> = {};
  for (const [{ field, type }, tokens] of anchored ?? []) {
    const resolved = resolveAnchors(tokens, (query) => {
      const pixels = resolve(field, query);
      return pixels && pixels / zoom;
    });
    values[field] = scaleLength(resolved && type.parse(resolved, unitsOf(unzoomed ?? style)), zoom) ?? style[field];
  }
  return values as Partial<ComputedStyle>;
}

/** https://drafts.csswg.org/css-anchor-position-1/#position-options-list, the style itself first. */
export function positionOptions(style: ComputedStyle): PositionOption[] {
  const fallbacks = splitAt(declaredTokens(style, 'position-try-fallbacks'), ',').flatMap((tokens) => {
    const words = tokens.map(({ keyword }) => keyword);
    const name = tokens.find(({ value }) => value.startsWith('--'))?.value;
    const isArea = !name && !words[0]?.startsWith('flip-');
    const declarations = name
      ? style.source.environment.positionTry(name)
      : isArea
        ? `position-area:${serializeTokens(tokens)}`
        : '';
    if (declarations === undefined || words.length === 0 || words[0] === 'none' || words.includes('flip-start'))
      return [];
    const tried = overriddenStyle(style, `position:${style.position};${declarations}`);
    const fields = [...LONGHANDS.values()].filter(({ field }) => TRIED.test(field));
    return {
      style: withValues(style, {
        ...Object.fromEntries(fields.map(({ field }) => [field, tried[field]])),
        source: tried.source,
      }),
      flipsAcross: words.includes('flip-inline') || words.includes('flip-x'),
      flipsDown: words.includes('flip-block') || words.includes('flip-y'),
    };
  });
  return [{ style, flipsAcross: false, flipsDown: false }, ...fallbacks.slice(0, MAX_OPTIONS)];
}
