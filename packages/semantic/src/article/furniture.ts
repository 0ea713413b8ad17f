// What a site puts round and into its articles, as far as an element itself tells.
import type { Dom, NodeId } from '@lb/dom';
import { words } from '../aria/role.js';
import type { Reader } from '../reader.js';
import type { Style } from '../source.js';
import type { Part } from './survey.js';

/**
 * - `landmark`: by its role or name, it belongs to the site.
 * - `replies`: what readers have written, which may be far longer than the article.
 * - `other`: other pages' text, or the site's.
 * - `widget`: it goes unless it turns out to hold a good deal of prose.
 * - `credit`: a byline, date or tag.
 * - `teaser`: one of several cards, each with a heading that links to another page.
 */
export type Doubt = 'landmark' | 'replies' | 'other' | 'widget' | 'credit' | 'teaser';

const LANDMARK_TAGS = words('nav footer aside dialog search');
const WIDGET_TAGS = words('form button select textarea iframe object embed label');
const LANDMARK_ROLES = words(
  'navigation banner contentinfo complementary dialog alertdialog search menu menubar toolbar',
);
/** An author's aside, as against the site's. */
const REMARK = /note|tip|warning|caution|danger|admonition|callout|topic/i;
/** A manual names these for what they are about, which may be printing or dates. */
const TERMS = words('dt dd code var kbd em strong');
const NAMES = new Map<string, Doubt>(
  Object.entries({
    landmark: 'footer',
    replies: 'comment comments commentlist recentcomments disqus replies respond',
    other: `related relatedposts recommended recommendations recirc
      recirculation outbrain taboola trending popular sidebar cookie cookies consent gdpr newsletter bio carousel slideshow gallery`,
    widget: `ad ads advert advertisement advertising adsense adslot dfp sponsor sponsored promo promotion banner share shares sharing
      sharedaddy social subscribe subscription signup login register paywall donate cta widget nav navbar navigation menu
      breadcrumb breadcrumbs pagination pager toolbar tools actions modal popup overlay rail aside masthead skip print noprint
      editsection headerlink toc more readmore next prev previous follow feedback rating disclaimer disclosure copyright nocontent slider teaser excerpt`,
    credit:
      'byline author authors dateline date timestamp published updated meta metadata tags categories topics kicker eyebrow',
  }).flatMap(([doubt, names]) => [...words(names)].map((name): [string, Doubt] => [name, doubt as Doubt])),
);
/** Such a class tells of the page's state or subject, or is one of a utility framework. */
const NO_NAME =
  /^(tag|category|topic|has|with|without|no|is|not|and|show|hide)[-_]|[-_](with|has|no|and|without)[-_]|[:[]/i;
const GRAVITY: readonly (Doubt | undefined)[] = [undefined, 'credit', 'widget', 'other', 'landmark', 'replies'];

const graver = (one: Doubt | undefined, other: Doubt | undefined) =>
  GRAVITY.indexOf(other) > GRAVITY.indexOf(one) ? other : one;

function doubtOfName(name: string): Doubt | undefined {
  if (name === '' || NO_NAME.test(name)) return undefined;
  const parts = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  // Page builders call every block of content a widget.
  const named = parts.filter((part) => part !== 'widget' || !/elementor|siteorigin|^so-|hs_cos|builder/.test(name));
  return named.map((part) => NAMES.get(part)).reduce(graver, undefined);
}

/** Elements with the same classes share their list. */
const byClasses = new WeakMap<readonly string[], Doubt | undefined>();

/** Such a button is a heading, or the question to an answer. */
export const opensSection = (dom: Dom, button: NodeId): boolean =>
  /^h[2-6]$/.test(dom.tag(dom.parent(button))) && dom.hasAttribute(button, 'aria-expanded');

export function doubtOf({ dom }: Reader, part: Part, style: Style): Doubt | undefined {
  const { element, tag } = part;
  const isRemark =
    tag === 'aside' && REMARK.test(`${dom.attribute(element, 'role')} ${dom.attribute(element, 'class')}`);
  if (
    isRemark ||
    (tag === 'footer' && part.parent?.tag === 'blockquote') ||
    (tag === 'button' && opensSection(dom, element))
  )
    return undefined;
  if (LANDMARK_TAGS.has(tag) || LANDMARK_ROLES.has(dom.attribute(element, 'role') ?? '') || style.position === 'fixed')
    return 'landmark';
  if (WIDGET_TAGS.has(tag)) return 'widget';
  if (tag === 'main' || part.text + part.pictures === 0 || dom.attributes(element).length === 0 || TERMS.has(tag))
    return undefined;
  const classes = dom.classes(element);
  if (!byClasses.has(classes)) byClasses.set(classes, classes.map(doubtOfName).reduce(graver, undefined));
  // A heading's id, or that of its section, is often made from its words.
  const isNamedByTitle =
    part.isHeading ||
    part.parent?.isHeading ||
    (part.children[0]?.isHeading && tag === 'section' && classes.length === 0);
  const names = [
    isNamedByTitle ? null : dom.attribute(element, 'id'),
    dom.attribute(element, 'data-testid'),
    dom.attribute(element, 'data-component'),
  ];
  const property = dom.attribute(element, 'itemprop') ?? '';
  if (property === 'articleBody') return undefined;
  return names.reduce(
    (doubt, name) => (name ? graver(doubt, doubtOfName(name)) : doubt),
    byClasses.get(classes) ?? doubtOfName(property),
  );
}

/** Whether it is the caption or the credit of a picture. */
export function isCaption({ dom }: Reader, { tag, element, text, parent, isData }: Part): boolean {
  if (isData || text === 0 || text > 600) return false;
  if (tag === 'figcaption') return !!parent?.pictures || parent?.text === text;
  const name = dom.attribute(element, 'class') ?? '';
  const isByPicture =
    !!parent?.pictures || !!parent?.parent?.pictures || /image|img|photo|video|media|figure/i.test(name);
  return isByPicture && /caption|credit|cutline/i.test(name);
}

const LONGEST_TEASER = 900;

/** Whether a part is short, and has a heading that is a link to another page. */
function isCard(reader: Reader, part: Part, parts: readonly Part[]): boolean {
  if (!part.isBlock || part.isHeading || part.text > LONGEST_TEASER || part.links === 0) return false;
  const inside = parts.slice(part.start, part.end + 1);
  const leaves = ({ element, tag }: Part) => tag === 'a' && /^[^#]/.test(reader.dom.attribute(element, 'href') ?? '');
  return inside.some((each) => each.isHeading && each.text > 0 && each.links > 0.8 * each.text) && inside.some(leaves);
}

export function markTeasers(reader: Reader, parent: Part, parts: readonly Part[]): void {
  if (parent.children.length < 2 || parent.links === 0) return;
  const cards = parent.children.filter((child) => isCard(reader, child, parts));
  if (cards.length >= 2) for (const card of cards) card.doubt ??= 'teaser';
}
