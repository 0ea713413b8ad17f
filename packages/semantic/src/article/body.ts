// Finds the element that holds an article: the densest prose near the headline, widened for as long as that adds more of it.
import type { Reader } from '../reader.js';
import type { Doubt } from './furniture.js';
import type { Part } from './survey.js';
import { isClutter } from './trimming.js';

/** How much prose counts inside each kind of furniture. It is never nothing, since names mislead. */
const TRUST: Record<Doubt, number> = { landmark: 0.1, replies: 0.1, other: 0.1, widget: 0.4, credit: 0.6, teaser: 0.3 };
/** The share of a block's score that its parent gets. */
const DECAY = 0.5;
/** So much prose can be a whole article. */
const ENOUGH = 500;
/** The share by which neighbours must add to it. */
const WORTH_JOINING = 0.3;
/** In elements after the headline. */
const LEAD_WITHIN = 40;
const BODY_NAME = /(article|entry|post|story|blog|news|rich)[-_]*(body|content|text)|markdown|prose/i;

/** What is left of a part once its clutter has gone. */
function keptIn(part: Part): { prose: number; rest: number } {
  if (part.doubt === 'teaser' || isClutter(part)) return { prose: 0, rest: 0 };
  const kept = { prose: part.ownProse, rest: part.text - part.ownProse };
  for (const child of part.children) {
    const { prose, rest } = keptIn(child);
    kept.prose += prose;
    kept.rest += rest - child.text;
  }
  return kept;
}

const isDeclaredBody = ({ dom }: Reader, { element }: Part) =>
  /articleBody/.test(dom.attribute(element, 'itemprop') ?? '');

/** The block with the most prose directly in it. */
function densest(reader: Reader, parts: readonly Part[], headline: Part | undefined): Part {
  const trust = new Float64Array(parts.length);
  const scores = new Float64Array(parts.length);
  /** How much prose lies between the top of the page and each part. */
  const above = new Float64Array(parts.length + 1);
  for (const part of parts) {
    // A name such as `sidebar-layout` is on what holds the article too.
    const isFrame =
      (headline && part.holds(headline)) ||
      (/other|widget/.test(part.doubt ?? '') && part.prose > 0.8 * parts[0].prose);
    const own = part.doubt && !isFrame ? TRUST[part.doubt] : 1;
    trust[part.start] = Math.min(own, part.parent ? trust[part.parent.start] : 1);
    above[part.start + 1] = above[part.start] + part.ownProse * trust[part.start];
  }
  for (const part of parts.toReversed()) {
    const { parent, start } = part;
    const own = part.ownProse * trust[start];
    // A wrapper round one block is no level of its own.
    const passed = parent && parent.text === part.text ? 1 : DECAY;
    const isParagraph =
      part.ownProse === part.prose ||
      (part.children.length === 1 && scores[start] < 1500 && part.children[0].text === part.text);
    if (parent) scores[parent.start] += (scores[start] + own) * (isParagraph || !part.isBlock ? 1 : passed);
    scores[start] += own;
  }
  let [best, most] = [parts[0], 0];
  for (const part of parts) {
    let score = scores[part.start] * (1 - part.links / (part.text || 1));
    if (score * 3 < most || !part.isBlock) continue;
    if (isDeclaredBody(reader, part) || BODY_NAME.test(reader.dom.attribute(part.element, 'class') ?? '')) score *= 1.5;
    if (headline && part.end < headline.start) score *= 0.4;
    // An article starts at its headline. What comes after much other prose is a comment, or the next one.
    else if (headline && part.start > headline.end)
      score /= 1 + Math.min(2, (above[part.start] - above[headline.end]) / 1500);
    if (score >= most) [best, most] = [part, score];
  }
  return best;
}

/** Whether two blocks stand side by side, as an article and its sidebar do. */
function isBeside(reader: Reader, one: Part, other: Part): boolean {
  const [a, b] = reader.layout.hasGeometry ? [reader.boxOf(one.element), reader.boxOf(other.element)] : [];
  if (!a || !b || a.width === 0 || b.width === 0) return false;
  const shared = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  return shared < 0.1 * Math.min(a.width, b.width) && b.width < 0.8 * a.width;
}

/** A paragraph, or a piece of a table or list, is never an article by itself. */
function containerOf(core: Part): Part {
  let part = core;
  while (part.parent && (!part.isBlock || /^(p|pre|li|ul|ol|dl|dd|blockquote|tr|tbody|table)$/.test(part.tag)))
    part = part.parent;
  return part;
}

/** The blocks that make up the article, in order. */
export function findBody(reader: Reader, parts: readonly Part[], headline: Part | undefined): Part[] {
  const { dom } = reader;
  const densestPart = densest(reader, parts, headline);
  for (let each: Part | undefined = densestPart; each; each = each.parent) each.doubt = undefined;
  const core = containerOf(densestPart);
  const kindOf = ({ tag, element }: Part) => `${tag} ${dom.classes(element).slice(0, 2)}`;
  let body = [core];
  let { prose } = keptIn(core);
  for (let inner = core; inner.parent; inner = inner.parent) {
    const { parent } = inner;
    const holdsHeadline = !!headline && inner.holds(headline);
    if ((inner.tag === 'main' || (inner.tag === 'article' && (holdsHeadline || !headline))) && prose > ENOUGH) break;
    const column = parent.children.filter((other) => other === inner || !isBeside(reader, inner, other));
    const isAlike = (other: Part) =>
      kindOf(other) === kindOf(inner) && (dom.classes(inner.element).length > 0 || inner.tag !== 'div');
    let gain = parent.ownProse;
    const joining = column.filter((other) => {
      if (other === inner) return true;
      // What holds both the headline and its text is complete, unless the page is a series of such blocks.
      if ((headline && other.end < headline.start) || (holdsHeadline && prose > ENOUGH && !isAlike(other)))
        return false;
      const kept = keptIn(other);
      if (kept.prose <= kept.rest) return false;
      gain += kept.prose * (isAlike(other) || other.tag === 'p' ? 4 : 1) - kept.rest;
      return true;
    });
    if (gain <= WORTH_JOINING * prose) continue;
    const isLoose = parent.ownProse > WORTH_JOINING * prose;
    body = isLoose ? [parent] : column.slice(column.indexOf(joining[0]), column.indexOf(joining.at(-1) as Part) + 1);
    prose = body.reduce((sum, each) => sum + keptIn(each).prose, 0);
  }
  return [...leadOf(parts, headline, body[0]), ...body];
}

/** The summary that stands between a headline and its text, in a box of its own: a paragraph, a table of facts or code. */
function leadOf(parts: readonly Part[], headline: Part | undefined, first: Part): Part[] {
  if (!headline || headline.end >= first.start) return [];
  const isPlain = (part: Part | undefined): boolean =>
    !part ||
    part.holds(first) ||
    part.holds(headline) ||
    (!part.doubt && !/^(figure|figcaption|li)$/.test(part.tag) && isPlain(part.parent));
  const isLead = (part: Part) =>
    part.ownProse >= 80 &&
    part.ownProse === part.prose &&
    part.links < part.text / 4 &&
    !part.holds(first) &&
    isPlain(part);
  const isFacts = (part: Part) =>
    (part.tag === 'pre' || part.tag === 'table') &&
    !!part.children[0]?.isData &&
    !isClutter(part) &&
    part.links < part.text / 2 &&
    isPlain(part);
  const between = parts
    .slice(headline.end + 1, Math.min(first.start, headline.end + LEAD_WITHIN))
    .filter((part) => !part.holds(first));
  const facts = between.filter((part) => !part.isData && isFacts(part));
  const lead = between.find((part) => !part.isData && isLead(part) && !facts.some((each) => part.holds(each)));
  return between.filter((part) => part === lead || facts.includes(part));
}

/**
 * A page of a manual is not all prose: it may begin with a synopsis and end with a list of options. So it is all that follows
 * the headline in the main landmark, or without one all from the headline to the end of its text.
 */
export function manualAround(body: readonly Part[], headline: Part | undefined, main: Part): Part[] | undefined {
  const last = body.at(-1) as Part;
  if (!headline || headline.start > last.end || !main.holds(headline) || !main.holds(last)) return undefined;
  if (main.parent) return [main];
  let around = last;
  while (!around.holds(headline)) around = around.parent as Part;
  const span = around.children.filter((part) => part.end >= headline.start && part.start <= last.end);
  const textOf = (parts: readonly Part[]) => parts.reduce((sum, { text }) => sum + text, 0);
  return around !== last && around.ownProse === 0 && textOf(body) > 0.6 * textOf(span) ? span : undefined;
}

/** The narrower columns that stand beside a block or its ancestors. */
export function columnsBeside(reader: Reader, block: Part): Part[] {
  const { parent } = block;
  if (!parent) return [];
  return [
    ...parent.children.filter((other) => other !== block && isBeside(reader, block, other)),
    ...columnsBeside(reader, parent),
  ];
}
