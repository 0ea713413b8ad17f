// An article's title, author and date: what the page shows, checked against and filled in from what it declares.
import { titleOf } from '@lb/dom';
import { oneLine, shorten } from '../plain-text.js';
import type { Reader } from '../reader.js';
import type { Masthead } from '../source.js';
import { textBelow } from '../views/text.js';
import type { Declared } from './declared.js';
import type { Part } from './survey.js';

const LONGEST_TITLE = 300;
const LONGEST_AUTHOR = 150;
const MOST_HEADINGS = 40;
/** A byline lies within so many elements of the headline. */
const NEAR = 250;
const SEPARATOR = /\s+[|\-–—·•»/]\s+|\s*(?:::|[|｜]|(?<=\p{Script=Han})_)\s*/u;
const AUTHOR = /author(?!i[tz])|byline/i;
const BY = /^((Written|Posted|Words) )?(By|by|BY):? \p{Lu}\S*( \p{Lu}|$)/u;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WRITTEN_DATE = new RegExp(
  `\\b(?:(\\d\\d?)(?:st|nd|rd|th|\\.)? )?(${MONTHS.join('|')})[a-z]*\\.?,? (?:(\\d\\d?)(?:st|nd|rd|th)?,? )?(\\d{4})`,
  'i',
);

/** Without the mark that links to a heading. */
const lineOf = (reader: Reader, part: Part) => oneLine(textBelow(reader, part.element, [])).replace(/\s*[¶#§🔗]$/u, '');
const wordsOf = (text: string) => new Set(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu));

/** From 0 to 1. */
function likeness(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return (2 * shared) / (one.size + other.size || 1);
}

/** The titles that the page declares, without the name of its site. */
function titlesOf({ dom, document }: Reader, { titles, site = '' }: Declared): string[] {
  return [...titles, oneLine(titleOf(dom, document))].filter(Boolean).map((title) => {
    const pieces = shorten(title, LONGEST_TITLE).split(SEPARATOR);
    const own = pieces.filter((piece) => likeness(wordsOf(piece), wordsOf(site)) < 0.8);
    const longest = own.reduce((most, piece) => (piece.length > most.length ? piece : most), '');
    return longest.length >= 15 || own.length === 1 ? longest : pieces.join(' - ');
  });
}

/** The heading that is most like the page's title, or else the first `<h1>` that is no logo. */
export function findHeadline(reader: Reader, parts: readonly Part[], declared: Declared): Part | undefined {
  const bare = titlesOf(reader, declared).map(wordsOf);
  const whole = [...declared.titles, titleOf(reader.dom, reader.document)].map((title) =>
    wordsOf(title.slice(0, LONGEST_TITLE)),
  );
  const [titles, site] = [[...bare, ...whole], wordsOf(declared.site ?? '')];
  const isNamed = ({ element, isBlock }: Part) =>
    isBlock && /headline|(post|entry|article)[-_]*title/i.test(reader.dom.attribute(element, 'class') ?? '');
  const headings = parts.filter(
    (part) => part.text > 0 && part.text < LONGEST_TITLE && (/^h[1-3]$/.test(part.tag) || isNamed(part)),
  );
  let [best, most]: [Part | undefined, number] = [undefined, 0.45];
  for (const part of headings.slice(0, MOST_HEADINGS)) {
    // A lesser heading scores at most 0.9.
    if (most >= 0.9 && part.tag !== 'h1') continue;
    const line = wordsOf(lineOf(reader, part));
    const isLink = part.links > part.text / 2;
    let score =
      Math.max(0, ...titles.map((title) => likeness(line, title))) + (part.tag === 'h1' ? (isLink ? 0.2 : 0.5) : -0.1);
    if (likeness(line, site) > 0.8) score -= 0.6;
    // A blog's name may be its `<h1>`, above the post's own title.
    if (part.tag === 'h1' && Math.max(...bare.map((title) => likeness(line, title))) < 0.3)
      score = Math.min(score, 0.55);
    for (let each = part.parent; each; each = each.parent)
      if (each.doubt === 'landmark' && each.prose < parts[0].prose / 2) score -= 0.3;
    if (score > most) [best, most] = [part, score];
  }
  return best;
}

/** As `2024-03-09`, if it can be read without a guess. */
function dayOf(text: string | null | undefined): string | undefined {
  const written = WRITTEN_DATE.exec(text ?? '');
  const [, year, month = '', day = ''] =
    /(?<!\d)(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)/.exec(text ?? '') ??
    (written && ['', written[4], `${MONTHS.indexOf(written[2].toLowerCase()) + 1}`, written[1] ?? written[3]]) ??
    [];
  const isDay =
    Number(year) > 1000 && Number(month) >= 1 && Number(month) <= 12 && Number(day) >= 1 && Number(day) <= 31;
  return isDay ? `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` : undefined;
}

/** The name in a byline. */
function authorIn(byline: string): string | undefined {
  const [name] = byline
    .replace(/\[[^\]]*\]/g, '')
    .replace(/^.*?\b(by|authors?)\b:?\s*|^(par|von|por)\s+/i, '')
    .split(/\s*[|•·]|\s[-–—/]\s|\s+(?:on|updated|published|posted)\b/i);
  const bare = name
    .replace(WRITTEN_DATE, '\n')
    .split('\n')[0]
    .replace(/\b(mon|tues?|wednes|thurs?|fri|satur|sun)(day)?\W*$/i, '')
    .replace(/^[\s,]+|[\s,]+$/g, '')
    .trim();
  return /\p{L}{2}/u.test(bare) && !/\d{2}|^(undefined|null|admin|sat|follow)$/i.test(bare)
    ? shorten(bare, LONGEST_AUTHOR)
    : undefined;
}

/** The short parts round the top of an article that are not in other text, such as comments. */
function nearTop(parts: readonly Part[], top: Part): Part[] {
  const isForeign = (part: Part | undefined): boolean =>
    !!part &&
    !part.holds(top) &&
    (part.doubt === 'other' || part.doubt === 'replies' || part.tag === 'nav' || isForeign(part.parent));
  const around = [...parts.slice(top.end + 1, top.end + NEAR), ...parts.slice(Math.max(0, top.start - 20), top.start)];
  return around.filter((part) => part.text > 0 && part.text < LONGEST_AUTHOR && !isForeign(part));
}

/** The masthead, and the parts that show the same. */
export function mastheadOf(
  reader: Reader,
  parts: readonly Part[],
  declared: Declared,
  headline: Part | undefined,
  first: Part,
): [Masthead, Part[]] {
  const { dom } = reader;
  const near = nearTop(parts, headline ?? parts[Math.max(first.start - 1, 0)]);
  const isMarked = ({ element, parent }: Part) =>
    ['rel', 'itemprop', 'class'].some((name) => AUTHOR.test(dom.attribute(element, name) ?? '')) ||
    (parent?.ownProse === 0 && /\/authors?\//.test(dom.attribute(element, 'href') ?? ''));
  const saysBy = (part: Part) =>
    part.isBlock &&
    part.text < 80 &&
    part.prose === 0 &&
    !part.isHeading &&
    part.children.every(({ isBlock }) => !isBlock) &&
    BY.test(lineOf(reader, part));
  const bylines = near.filter((part) => isMarked(part) || saysBy(part));
  const named = bylines.filter((part) => authorIn(lineOf(reader, part)));
  // The innermost has the name alone, unless it is one of several.
  const inner = named.filter(
    (part) => named[0].holds(part) && !named.some((other) => other !== part && part.holds(other)),
  );
  const shownAuthor = [...new Set(inner.map((part) => authorIn(lineOf(reader, part))))].join(', ');
  const dayIn = (part: Part) => dayOf(dom.attribute(part.element, 'datetime')) ?? dayOf(lineOf(reader, part));
  const dated = near.find(
    (part) => (part.tag === 'time' || part.doubt === 'credit' || bylines.includes(part)) && dayIn(part),
  );
  const masthead = {
    title: (headline && lineOf(reader, headline)) || titlesOf(reader, declared)[0],
    author: (declared.author && authorIn(declared.author)) || shownAuthor || undefined,
    date: dayOf(declared.date) ?? (dated && dayIn(dated)),
  };
  return [
    masthead,
    [headline, named[0]].filter((part): part is Part => !!part?.isBlock || (!!part && part === headline)),
  ];
}
