import { INITIAL_VALUES, longhandsOf } from '../properties/catalog.js';
import { CSS_WIDE_KEYWORDS } from '../properties/grammar.js';
import { shapeOf, WHITE_SPACE } from '../properties/shorthands.js';
import { parseTokens, splitAt } from '../syntax/tokens.js';

/** Gives the text of a longhand. */
type Read = (longhand: string) => string;

function fourSides([top, right, bottom, left]: readonly string[]): string {
  if (left !== right) return `${top} ${right} ${bottom} ${left}`;
  return bottom !== top ? `${top} ${right} ${bottom}` : right !== top ? `${top} ${right}` : top;
}

const isInitial = (longhand: string, text: string) =>
  text === 'initial' || text === INITIAL_VALUES.get(longhand) || (text === 'medium' && longhand.endsWith('width'));

function splitText(text: string, delimiter: string): string[] {
  return splitAt(parseTokens(text), delimiter).map((part) => text.slice(part[0]?.start ?? 0, part.at(-1)?.end ?? 0));
}

function border(name: string, read: Read, computed: boolean): string {
  const longhands = longhandsOf(name);
  if (longhands.some((longhand) => longhand.includes('image') && !isInitial(longhand, read(longhand)))) return '';
  const parts: string[] = [];
  for (const aspect of ['-width', '-style', '-color']) {
    const sides = longhands.filter((longhand) => longhand.endsWith(aspect) && !longhand.includes('image'));
    if (sides.some((side) => read(side) !== read(sides[0]))) return '';
    if (computed || !isInitial(sides[0], read(sides[0])) || read(sides[0]) === '3px') parts.push(read(sides[0]));
  }
  return parts.join(' ') || 'none';
}

function radii(values: readonly string[]): string {
  const corners = values.map((value) => parseTokens(value).map((token) => value.slice(token.start, token.end)));
  const [across, down] = [0, -1].map((index) => fourSides(corners.map((corner) => corner.at(index) as string)));
  return across === down ? across : `${across} / ${down}`;
}

function font(read: Read): string {
  const optional = (longhand: string) =>
    isInitial(longhand, read(longhand)) || read(longhand) === 'normal' ? [] : [read(longhand)];
  const size = [read('font-size'), ...optional('line-height')].join(' / ');
  return [
    ...['font-style', 'font-variant-caps', 'font-weight', 'font-stretch'].flatMap(optional),
    size,
    read('font-family'),
  ].join(' ');
}

function gridLines(values: readonly string[]): string {
  const lines = [...values];
  const implied = (index: number) => {
    const model = lines[index === 3 ? 1 : 0];
    return /^[a-z_-][\w-]*$/i.test(model) ? model : 'auto';
  };
  while (lines.length > 1 && lines[lines.length - 1] === implied(lines.length - 1)) lines.pop();
  return lines.join(' / ');
}

function gridTemplate(read: Read): string {
  const [rows, columns, areas] = longhandsOf('grid-template').map(read);
  if (areas === 'none') return rows === 'none' && columns === 'none' ? 'none' : `${rows} / ${columns}`;
  const sizes = parseTokens(rows).map((token) => rows.slice(token.start, token.end));
  const strings = parseTokens(areas).map((token) => areas.slice(token.start, token.end));
  if (rows === 'none' || sizes.length !== strings.length) return '';
  const text = strings
    .map((string, index) => (sizes[index] === 'auto' ? string : `${string} ${sizes[index]}`))
    .join(' ');
  return columns === 'none' ? text : `${text} / ${columns}`;
}

function layers(name: string, read: Read, computed: boolean): string {
  let longhands = longhandsOf(name).filter((longhand) => !/^animation-(timeline|range)/.test(longhand));
  if (computed && name === 'background')
    longhands = [8, 0, 4, 5, 1, 2, 3, 6, 7].map((index) => longhandsOf(name)[index]);
  const lists = longhands.map((longhand) => splitText(read(longhand), ','));
  const count = Math.max(...lists.map((list) => list.length));
  const writesAll = name.endsWith('position') || (computed ? name === 'background' : name === 'animation');
  const layer = (index: number) => {
    const texts = lists.map((list) => list[index % list.length]);
    const differs = (pattern: RegExp) =>
      longhands.some((longhand, i) => pattern.test(longhand) && !isInitial(longhand, texts[i]));
    const parts = longhands.flatMap((longhand, i) => {
      if (longhand === 'background-color' && index < count - 1) return [];
      const needed = /-position-/.test(longhand)
        ? differs(/-(position-.|size)$/)
        : longhand.endsWith('duration') && differs(/-delay$/);
      if (!writesAll && !needed && isInitial(longhand, texts[i])) return [];
      return [longhand.endsWith('-size') ? `/ ${texts[i]}` : texts[i]];
    });
    return parts.join(' ') || (name === 'transition' ? 'all' : 'none');
  };
  return Array.from({ length: count }, (_, index) => layer(index)).join(', ');
}

/** https://drafts.csswg.org/cssom/#serialize-a-css-value; empty where the shorthand cannot say what its longhands do. */
export function writeShorthand(name: string, read: Read, computed: boolean): string {
  const longhands = longhandsOf(name);
  const values = longhands.map(read);
  const allSame = values.every((value) => value === values[0]);
  if (values.some((value) => CSS_WIDE_KEYWORDS.has(value)) || name === 'all') return allSame ? values[0] : '';
  const shape = shapeOf(name);
  if (shape === 'four-sides') return fourSides(values);
  if (shape === 'pair') return allSame ? values[0] : values.join(' ');
  if (shape === 'border') return border(name, read, computed);
  if (/^(background|mask)(-position)?$|^(animation|transition)$/.test(name)) return layers(name, read, computed);
  if (/^grid-(area|row|column)$/.test(name)) return gridLines(values);
  const given = values.filter((value, index) => !isInitial(longhands[index], value));
  switch (name) {
    case 'border-radius':
      return radii(values);
    case 'flex':
      return values.join(' ');
    case 'font':
      return font(read);
    case 'white-space':
      return [...WHITE_SPACE].find(([, meaning]) => meaning === values.join(' '))?.[0] ?? given.join(' ');
    case 'grid-template':
      return gridTemplate(read);
    case 'grid':
      if (computed) return values.join(' / ');
      return longhands.slice(3).every((longhand) => isInitial(longhand, read(longhand))) ? gridTemplate(read) : '';
    case 'container':
      return values[1] === 'normal' ? values[0] : values.join(' / ');
    case 'flex-flow':
    case 'list-style':
    case 'outline':
      return computed
        ? values.join(' ')
        : given.join(' ') || values[name === 'flex-flow' ? 0 : name === 'outline' ? 1 : 2];
    case 'text-decoration':
      return given.filter((value) => value !== read('color')).join(' ') || 'none';
    default:
      return allSame ? values[0] : given.join(' ') || values[0];
  }
}
