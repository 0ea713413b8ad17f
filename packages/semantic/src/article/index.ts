// An entry of its own, so that only a page that is asked for its article loads it.
import { findElement, type NodeId } from '@lb/dom';
import { hiderOf } from '../progress/content.js';
import { Reader } from '../reader.js';
import type { PageSource, ViewOptions } from '../source.js';
import { columnsBeside, findBody, manualAround } from './body.js';
import { type Declared, declaredBy } from './declared.js';
import { isOneText } from './judging.js';
import { mainRegion } from './main-region.js';
import { findHeadline, mastheadOf } from './masthead.js';
import { type Part, survey } from './survey.js';
import { picturesIn, trim } from './trimming.js';

/** Options for any view, which make it show a page's main content alone. */
export interface Article extends Pick<ViewOptions, 'roots' | 'omitted' | 'masthead' | 'unveiled'> {
  /** If not, they select the page's main region. */
  isArticle: boolean;
}

/** A PDF has no site round it. What goes is its outline, and what each page repeats at its top and bottom. */
function wholePdf(reader: Reader, parts: readonly Part[], declared: Declared): Article {
  const first = parts.find(
    (part) => part.tag === 'h1' && part.start < 50 + (parts.find(({ tag }) => tag === 'main')?.start ?? 0),
  );
  const [masthead] = mastheadOf(reader, parts.slice(0, 1), declared, first, parts[0]);
  const margins = parts.filter((part) => /^(nav|header|footer)$/.test(part.tag) || part === first);
  return { isArticle: true, masthead, omitted: new Set(margins.map(({ element }) => element)) };
}

const isNews = ({ tag, doubt }: Part) => tag === 'time' || doubt === 'replies' || doubt === 'teaser';

function articleIn(source: PageSource, keepsPictures: boolean, unveiled?: NodeId): Article {
  const reader = new Reader(source, { unveiled });
  const parts = survey(reader);
  if (parts.length === 0) return { isArticle: false };
  const declared = declaredBy(source.dom, source.document);
  if (source.dom.attribute(source.dom.parent(parts[0].element), 'data-from') === 'pdf')
    return wholePdf(reader, parts, declared);
  const headline = findHeadline(reader, parts, declared);
  const { main, furniture } = mainRegion(reader, parts);
  const region = { roots: [main.element], omitted: furniture };
  const found = findBody(reader, parts, headline);
  const manual = declared.kind || parts.some(isNews) ? undefined : manualAround(found, headline, main);
  const body = manual ?? found;
  const [masthead, repeated] = mastheadOf(reader, parts, declared, headline, body[0]);
  const omitted = trim(reader, body, repeated, !manual);
  for (const { element } of manual ? columnsBeside(reader, found.at(-1) as Part) : []) omitted.add(element);
  const isArticle = isOneText({
    body,
    omitted,
    main,
    headline,
    parts,
    declared,
    hasCredit: !!(masthead.author || masthead.date),
  });
  const chosen = isArticle ? { roots: body.map(({ element }) => element), omitted, masthead, unveiled } : region;
  if (!keepsPictures) for (const picture of picturesIn(reader, parts)) chosen.omitted.add(picture);
  return { isArticle, ...chosen };
}

/** Many sites hide all their content until a script has run, which on a page without scripts is never. */
function veilOver(source: PageSource): NodeId | undefined {
  const { dom, document } = source;
  const heading = !dom.document(document).scripting && findElement(dom, document, (each) => dom.tag(each) === 'h1');
  const [veil] = (heading && hiderOf(new Reader(source), heading)) || [];
  return veil && findElement(dom, veil, (each) => dom.tag(each) === 'p') ? veil : undefined;
}

/** Without `pictures`, those between the paragraphs are left out with their captions, as suits plain text. */
export function findArticle(source: PageSource, { pictures = true } = {}): Article {
  const shown = articleIn(source, pictures);
  const veil = shown.isArticle ? undefined : veilOver(source);
  const veiled = veil ? articleIn(source, pictures, veil) : undefined;
  return veiled?.isArticle ? veiled : shown;
}
