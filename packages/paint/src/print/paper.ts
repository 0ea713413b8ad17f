// https://drafts.csswg.org/css-page/#page-size
import { parseTokens, resolveLength } from '@lb/css';
import type { Size } from '@lb/layout';
import { styleWith } from '../canvas/styles.js';
import { PaintError } from '../limits.js';
import type { Context } from '../record/context.js';
import { SIDES, type Sides } from '../record/shapes.js';

/** In CSS pixels. */
export interface Paper extends Size {
  readonly margins: Sides;
}

const MM = 96 / 25.4;
/** The widest that PDF allows, which is 200 inches. */
const LONGEST_SIDE = 200 * 96;

export const PAPERS: ReadonlyMap<string, Size> = new Map(
  Object.entries({
    letter: [8.5 * 96, 11 * 96],
    legal: [8.5 * 96, 14 * 96],
    tabloid: [11 * 96, 17 * 96],
    ledger: [11 * 96, 17 * 96],
    a3: [297 * MM, 420 * MM],
    a4: [210 * MM, 297 * MM],
    a5: [148 * MM, 210 * MM],
    b4: [250 * MM, 353 * MM],
    b5: [176 * MM, 250 * MM],
  }).map(([name, [width, height]]) => [name, { width, height }]),
);

function sizeOf({ recording }: Context, text: string, given: Size): Size {
  const tokens = parseTokens(text);
  const looks = recording.looksOf(styleWith('', 16));
  const [width, height = width] = tokens.flatMap((token) => looks.pixels(token) ?? []);
  const size = width ? { width, height } : (tokens.map(({ keyword }) => PAPERS.get(keyword)).find(Boolean) ?? given);
  const [shorter, longer] = [size.width, size.height].sort((a, b) => a - b);
  if (tokens.some(({ keyword }) => keyword === 'landscape')) return { width: longer, height: shorter };
  return tokens.some(({ keyword }) => keyword === 'portrait') ? { width: shorter, height: longer } : size;
}

/** As in Chromium, the margins of `@page` win over those that were asked for, and its size only if that is wanted. */
export function paperOf(context: Context, given: Paper, prefersCssSize: boolean): Paper {
  const declarations = context.styles.pageDeclarations();
  const written = prefersCssSize ? declarations.findLast(({ name }) => name === 'size') : undefined;
  const { width, height } = written ? sizeOf(context, written.value, given) : given;
  const own = declarations
    .filter(({ name }) => name.startsWith('margin'))
    .map(({ name, value }) => `${name}: ${value}`);
  const style = styleWith(
    [`margin: ${SIDES.map((side) => `${given.margins[side]}px`).join(' ')}`, ...own].join(';'),
    16,
  );
  const [top, right, bottom, left] = [style.marginTop, style.marginRight, style.marginBottom, style.marginLeft].map(
    (margin, side) => (typeof margin === 'string' ? 0 : resolveLength(margin, side % 2 ? width : height)),
  );
  if (Math.max(width, height) > LONGEST_SIDE)
    throw new PaintError('TOO_LARGE', 'a side of the paper is over 200 inches');
  if (!(width - left - right >= 1 && height - top - bottom >= 1))
    throw new PaintError('BAD_OPTION', 'the margins leave no room on the paper');
  return { width, height, margins: { top, right, bottom, left } };
}
