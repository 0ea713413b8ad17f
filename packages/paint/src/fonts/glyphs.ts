// From a line of characters, which layout has placed, to glyphs.
import type { ComputedStyle } from '@lb/css';
import { fill, group, type Ink, type Item, type Pen, type Wording } from '../display-list.js';
import type { Context } from '../record/context.js';
import { CLEAR } from '../record/looks.js';
import type { Choice } from './document-fonts.js';

export interface Line {
  readonly text: string;
  readonly style: ComputedStyle;
  readonly x: number;
  readonly baseline: number;
  /** How far from `x` each offset of the text is, from 0 to its length. */
  readonly edges: readonly number[];
  readonly isReversed?: boolean;
}

interface Finish {
  /** A shadow's, whose words are not to be read twice. */
  readonly isEcho?: boolean;
  readonly isSubpixel?: boolean;
  readonly blur?: number;
  readonly pen?: Pen;
}

interface Run {
  readonly choice: Choice;
  readonly start: number;
  end: number;
}

interface Placed {
  readonly glyphs: number[];
  readonly places: number[];
  readonly runs: Run[];
  squeeze: number;
}

/** These have no glyph of their own, or go with the character before them. */
const FOLLOWS = /[\p{M}\p{Cf}\p{Emoji_Modifier}]/u;
const SLANT = 0.25;

function runsOf({ text }: Line, choose: (code: number) => Choice): Run[] {
  const runs: Run[] = [];
  let run: Run | undefined;
  let at = 0;
  for (const character of text) {
    const code = character.codePointAt(0) as number;
    const isSpace = code <= 32 || (code >= 127 && /[\p{Z}\p{Cc}]/u.test(character));
    const follows = code >= 0xad && FOLLOWS.test(character);
    const choice: Choice | undefined = isSpace ? undefined : follows ? run?.choice : choose(code);
    if (choice && run?.choice.typeface !== choice.typeface) {
      run = { choice, start: at, end: at };
      runs.push(run);
    }
    at += character.length;
    if (choice && run) run.end = at;
    else run = undefined;
  }
  return runs;
}

function place(line: Line, { choice, start, end }: Run, into: Placed): void {
  const { typeface, isMeasured, isBuiltIn } = choice;
  const { x, baseline, edges, isReversed, style } = line;
  const word = line.text.slice(start, end);
  const add = (glyph: number, left: number, top = baseline) => {
    into.glyphs.push(glyph);
    into.places.push(x + left, top);
  };
  if (isBuiltIn && !isReversed && /^[!-\u00ac\u00ae-\u02ff]*$/.test(word)) {
    for (let i = start; i < end; i++) add(typeface.glyphOf(line.text.charCodeAt(i)), edges[i]);
    return;
  }
  const shaped = typeface.shape(word, isReversed === true, style.letterSpacing === 0);
  const size = style.fontSize;
  const natural = shaped.reduce((sum, { advance }) => sum + advance * size, 0);
  const room = Math.abs(edges[end] - edges[start]);
  // Layout has only estimated this word, which is made to fit. A symbol keeps its shape.
  const stretch = shaped.length > 2 && natural > 0 ? room / natural : 1;
  let [pen, cluster] = [Math.min(edges[start], edges[end]), -1];
  const keepsPlaces = isMeasured && !isReversed;
  if (!keepsPlaces) into.squeeze = Math.min(1, stretch);
  for (const glyph of shaped) {
    if (keepsPlaces && glyph.cluster !== cluster) pen = edges[start + glyph.cluster];
    cluster = glyph.cluster;
    add(glyph.id, pen + glyph.x * size, baseline - glyph.y * size);
    pen += glyph.advance * size * (keepsPlaces ? 1 : stretch);
  }
}

/** Skia cannot set the axes of a variable font, so its glyphs are drawn as shapes. */
function recordOutlines(
  { typeface, fakesSlant }: Choice,
  { glyphs, places }: Placed,
  size: number,
  ink: Ink,
  { blur, pen }: Finish,
): Item[] {
  const unit = size / typeface.unitsPerEm;
  return glyphs.map((glyph, index) =>
    group(
      {
        matrix: [
          unit,
          0,
          fakesSlant ? SLANT * unit : 0,
          -unit,
          Math.round(places[2 * index]),
          Math.round(places[2 * index + 1]),
        ],
      },
      [
        {
          ...fill({ path: typeface.outlineOf(glyph) }, ink),
          blur: blur && blur / unit,
          pen: pen && { ...pen, width: pen.width / unit },
        },
      ],
    ),
  );
}

function wordingOf(
  { text, edges, x, baseline, style }: Line,
  { typeface, isBuiltIn = false }: Choice,
  runs: Run[],
): Wording {
  const words = runs.map(({ start, end }) => {
    const last =
      text[end] === ' ' && edges[end + 1] > edges[end] && style.wordSpacing === 0 && style.textAlign !== 'justify'
        ? end + 1
        : end;
    const left = Math.min(edges[start], edges[last]);
    return { word: text.slice(start, last), x: x + left, y: baseline, width: Math.abs(edges[last] - edges[start]) };
  });
  return { words, spacing: style.letterSpacing, fontName: typeface.nameForPdf, isBuiltIn };
}

export function recordGlyphs({ fonts, recording }: Context, line: Line, ink: Ink, finish: Finish = {}): Item[] {
  const size = line.style.fontSize;
  const batches: [Choice, Placed][] = [];
  for (const run of runsOf(line, fonts.chooserFor(line.style))) {
    const canJoin = run.choice.isMeasured && !line.isReversed && batches.at(-1)?.[0] === run.choice;
    if (!canJoin) batches.push([run.choice, { glyphs: [], places: [], runs: [], squeeze: 1 }]);
    const [, placed] = batches[batches.length - 1];
    place(line, run, placed);
    placed.runs.push(run);
  }
  return batches.flatMap(([choice, placed]) => {
    const { typeface, fakesBold: isBold = false, fakesSlant: isSlanted = false } = choice;
    const { glyphs, places, runs, squeeze } = placed;
    const { isEcho, ...rest } = finish;
    const text = recording.print && !isEcho ? wordingOf(line, choice, runs) : undefined;
    const fake = { isBold, isSlanted, squeeze };
    const item: Item = { kind: 'glyphs', font: typeface.file, size, glyphs, places, ink, fake, text, ...rest };
    if (!typeface.isVaried) return item;
    const unseen = text ? [{ ...item, glyphs: [], places: [], ink: CLEAR }] : [];
    return [...recordOutlines(choice, placed, size, ink, finish), ...unseen];
  });
}
