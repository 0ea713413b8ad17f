// Takes out of an article's blocks what is no part of it.
import { descendantText, type NodeId } from '@lb/dom';
import type { Reader } from '../reader.js';
import { isCaption } from './furniture.js';
import type { Part } from './survey.js';

const CONTAINER = /^(div|section|header|article|center|main|body|td|tr|tbody|form|span|font)$/;
const LIST = /^(ul|ol|dl)$/;
/** These are content even with no sentence in them. */
const STRUCTURE = /^(table|pre|ul|ol|dl|blockquote|figure|math|details)$/;
const POINTER =
  /^\W*(read (more|also|next)|also read|related( \w+)?|see also|more|don['’]t miss|recommended|watch|up next)\b\s*[:>»|–—-]/i;
const LABEL =
  /^\W*(advertisement|advertising|sponsored|ad|anzeige|publicité|publicidad|(story|article) continues below.{0,20}|share( this( \w+)?)?|loading)\W*$/i;

/** The site's own last words: a plea to follow or subscribe, a credit or a notice. */
const SIGN_OFF =
  /\b(subscribe|sign(ing)? up|newsletters?|follow (us|me|him|her|them|@|\S+( \S+)? on)|click here|contact (us|him|her)|can be reached|all rights reserved|contributed (to this|reporting)|(reporting|editing) by|(originally|first) (appeared|published)|affiliate|in the comments)\b|©|^copyright\b|\S@\w+\.\w/i;

const isLinkList = ({ text, links, prose }: Part) => links > 0.6 * text && prose < 0.3 * text;

/** Whether a part is furniture, or a box of little but links. */
export function isClutter(part: Part): boolean {
  const { doubt, text, prose, tag, isBlock } = part;
  if (doubt === 'credit') return isBlock && prose < 800;
  if (doubt === 'widget')
    return isBlock ? prose < 400 : part.controls > 0 || text === 0 || (tag !== 'a' && text < 30) || text <= 2;
  if (doubt && doubt !== 'teaser') return isBlock;
  return isBlock && (CONTAINER.test(tag) || LIST.test(tag)) && isLinkList(part);
}

class Trimmer {
  readonly omitted = new Set<NodeId>();
  /** The blocks that are left and have no others in them, in order. */
  private readonly leaves: Part[] = [];
  private readonly teasers = new Set<Part>();

  constructor(
    private readonly reader: Reader,
    private readonly repeated: readonly Part[],
  ) {}

  visit(part: Part, isRoot = false, isInLeaf = false, isInTeaser = false): void {
    const isDropped = this.repeated.includes(part) || (!isRoot && this.isNoise(part, isInLeaf));
    const isLeaf =
      !isInLeaf &&
      (part.ownProse > 0 || STRUCTURE.test(part.tag) || !part.children.some(({ isBlock }) => isBlock)) &&
      part.isBlock;
    if (isDropped) {
      this.omitted.add(part.element);
      if (!isInLeaf && part.isBlock && part.links > 0) this.dropItsHeading(part);
      return;
    }
    const isTeaser = isInTeaser || part.doubt === 'teaser';
    if (isLeaf && !part.isData && part.text + part.pictures > 0) this.leaves.push(part);
    if (isLeaf && isTeaser) this.teasers.add(part);
    // A block with loose text of its own may still hold whole boxes.
    const closes = isLeaf && (part.ownProse === part.prose || (STRUCTURE.test(part.tag) && part.tag !== 'table'));
    for (const child of part.children) this.visit(child, false, isInLeaf || closes, isTeaser);
  }

  /** What comes before the first sentence or after the last is a label, a date or a list of tags. */
  trimEnds(): void {
    const { leaves, teasers } = this;
    const total = (list: Iterable<Part>) => [...list].reduce((sum, { prose }) => sum + prose, 0);
    const isListing = total(teasers) > total(leaves) / 2;
    const isContent = (part: Part) => (part.prose > 0 || STRUCTURE.test(part.tag)) && (isListing || !teasers.has(part));
    const [first, last] = [leaves.findIndex(isContent), leaves.findLastIndex(isContent)];
    if (first < 0) return;
    const isSignOff = (part: Part) => part.text < 350 && !STRUCTURE.test(part.tag) && SIGN_OFF.test(this.textOf(part));
    for (const part of leaves.slice(first + 2).reverse()) {
      if (isSignOff(part)) this.omitted.add(part.element);
      else if (isContent(part)) break;
    }
    const [head, tail] = [leaves.slice(0, first), leaves.slice(last + 1)];
    // Verse, credits and addresses have no sentences either, but go on for longer.
    const isBrief = (list: Part[]) =>
      list.reduce((sum, part) => sum + (teasers.has(part) ? 0 : part.text - part.links), 0) < 200;
    for (const part of isBrief(head) ? head : [])
      if (!part.isHeading && part.pictures === 0 && part.tag !== 'p') this.omitted.add(part.element);
    for (const part of isBrief(tail) ? tail : [])
      if (teasers.has(part) || (part.text > 0 && (part.tag !== 'p' || part.links > part.text / 2)))
        this.omitted.add(part.element);
  }

  private textOf({ element }: Part): string {
    return descendantText(this.reader.dom, element).trim();
  }

  private isNoise(part: Part, isInLeaf: boolean): boolean {
    if (!part.doubt && isInLeaf && !CONTAINER.test(part.tag)) return false;
    if (!part.doubt && part.isData) return false;
    if (isClutter(part)) return !!part.doubt || !this.isIntroduced(part);
    if (!part.isBlock || part.text === 0 || part.text > 250) return false;
    return part.links > 0.4 * part.text
      ? POINTER.test(this.textOf(part))
      : part.text < 50 && LABEL.test(this.textOf(part));
  }

  /** An author's own list of links follows a colon, or a heading of the text. */
  private isIntroduced(part: Part): boolean {
    const before = this.leaves.at(-1);
    if (!before || !LIST.test(part.tag) || before.parent !== part.parent || part.pictures > 0) return false;
    const words = this.textOf(before);
    return (
      !POINTER.test(`${words}:`) &&
      !/^(more|related|you (may|might))\b/i.test(words) &&
      (before.isHeading || words.endsWith(':'))
    );
  }

  private dropItsHeading(dropped: Part): void {
    const before = this.leaves.at(-1);
    const siblings = dropped.parent?.children ?? [];
    const isLast = siblings.findLast(({ text }) => text > 0) === dropped;
    if (
      before &&
      before.parent === dropped.parent &&
      before.prose === 0 &&
      (isLast || POINTER.test(`${this.textOf(before)}:`))
    )
      this.omitted.add((this.leaves.pop() as Part).element);
  }
}

/** The elements to leave out of the body. `repeated` are those that the masthead says. News has loose ends, and a manual none. */
export function trim(
  reader: Reader,
  body: readonly Part[],
  repeated: readonly Part[],
  hasLooseEnds: boolean,
): Set<NodeId> {
  const trimmer = new Trimmer(reader, repeated);
  const total = body.reduce((sum, { prose }) => sum + prose, 0);
  for (const part of body) trimmer.visit(part, part.prose > total / 2);
  if (hasLooseEnds) trimmer.trimEnds();
  return trimmer.omitted;
}

/** The pictures that stand between paragraphs, and their captions. */
export function picturesIn(reader: Reader, parts: readonly Part[]): NodeId[] {
  const standsAlone = (part: Part) => {
    let block = part.parent;
    while (block && !block.isBlock) block = block.parent;
    return (
      part.isBlock ||
      !block ||
      block.children.reduce((own, child) => own - (child.isBlock ? child.text : 0), block.text) === 0
    );
  };
  const isPicture = (part: Part) => (part.tag === 'img' || part.tag === 'svg') && !part.isData && standsAlone(part);
  return parts.filter((part) => isPicture(part) || isCaption(reader, part)).map(({ element }) => element);
}
