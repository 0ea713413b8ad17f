// Whether a page is an article at all. To cut a product's page or a discussion down to its longest text would lose its point.
import type { NodeId } from '@lb/dom';
import type { Declared } from './declared.js';
import type { Part } from './survey.js';
import { isClutter } from './trimming.js';

/** Less prose than this is no article. A page that calls itself one needs half as much. */
const LEAST_PROSE = 300;
const LONG = 2500;
/** In elements. */
const FAR = 60;

export interface Candidate {
  readonly body: readonly Part[];
  readonly omitted: ReadonlySet<NodeId>;
  /** The page's main region. */
  readonly main: Part;
  readonly headline: Part | undefined;
  readonly parts: readonly Part[];
  readonly declared: Declared;
  /** It has an author or a date. */
  readonly hasCredit: boolean;
}

/** What is in some parts, less what `skips`. */
function amountsIn(roots: readonly Part[], skips: (part: Part) => boolean) {
  const amounts = { prose: 0, text: 0, links: 0, teasers: 0 };
  const add = (part: Part, isInTeaser: boolean) => {
    if (skips(part)) return;
    const isTeaser = isInTeaser || part.doubt === 'teaser';
    amounts[isTeaser ? 'teasers' : 'prose'] += part.ownProse;
    amounts.text += part.children.reduce((own, { text }) => own - text, part.text);
    amounts.links += part.children.reduce((own, { links }) => own - links, part.links);
    for (const child of part.children) add(child, isTeaser);
  };
  for (const root of roots) add(root, false);
  return amounts;
}

export function isOneText({ body, omitted, main, headline, parts, declared: { kind }, hasCredit }: Candidate): boolean {
  const { prose, text, links, teasers } = amountsIn(body, ({ element }) => omitted.has(element));
  if (kind === 'other' || prose < LEAST_PROSE / (kind ? 2 : 1) || teasers > prose || links > text / 2) return false;
  if (kind && (hasCredit || prose > LONG)) return true;
  const isAboveBody = (part: Part) => part.holds(body[0]);
  const all = amountsIn([main], (part) => !isAboveBody(part) && /^(landmark|replies|other)$/.test(part.doubt ?? ''));
  const rivals = amountsIn([main], (part) => !isAboveBody(part) && isClutter(part));
  if (!main.holds(body[0]) && !body[0].holds(main) && !kind) return false;
  if (kind || hasCredit) return prose > 0.45 * rivals.prose;
  // The small print below a listing can be long, but is far from its heading.
  const between = parts
    .slice(headline?.end ?? body[0].start, body[0].start)
    .filter((part) => part.children.length === 0);
  if (between.reduce((sum, part) => sum + part.text, 0) > text / 2 && between.length > FAR) return false;
  return prose > 0.6 * rivals.prose && (prose > LONG || text > 0.4 * all.text);
}
