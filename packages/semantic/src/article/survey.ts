// One walk over what a page shows, which measures each element's text.
import { bodyOf, isText, type NodeId, nextFlatSibling } from '@lb/dom';
import { words } from '../aria/role.js';
import { isInline, MAX_DEPTH, type Reader } from '../reader.js';
import { isDataTable } from '../tables/data-table.js';
import { type Doubt, doubtOf, markTeasers, opensSection } from './furniture.js';

/** So much text is prose even without a full stop, and with one, this much is. */
const LONG = 110;
const SHORT = 30;
const ENDING = 12;
const SENTENCE_END = /[.!?:;…。！？؟।]["'”’»」)\]*\d\s]*$/;
/** A character of these scripts says about as much as three letters. */
const HAS_DENSE = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/;
const DENSE = new RegExp(HAS_DENSE, 'g');

const PICTURES = words('img video picture');
const CONTROLS = words('input select textarea button');
const ITEMS = words('li dd dt blockquote');

/** An element that is displayed. Amounts are in characters, and include all that it holds. */
export class Part {
  readonly children: Part[] = [];
  doubt: Doubt | undefined;
  /** It lies in a table of data or in code, where nothing is furniture. */
  isData = false;
  text = 0;
  /** Of its text, what is in links and controls. */
  links = 0;
  /** What is in sentences, with a share of what is in code, tables and lists. */
  prose = 0;
  /** The prose of its own paragraphs, as opposed to those of the blocks in it. */
  ownProse = 0;
  pictures = 0;
  /** Fields and buttons. */
  controls = 0;
  /** Its place among the parts, and that of the last one that it holds. */
  start = 0;
  end = 0;

  constructor(
    readonly element: NodeId,
    readonly tag: string,
    readonly isBlock: boolean,
    readonly parent: Part | undefined,
  ) {}

  get isHeading(): boolean {
    return this.tag.length === 2 && this.tag[0] === 'h' && this.tag !== 'hr';
  }

  holds(other: Part): boolean {
    return this.start <= other.start && other.start <= this.end;
  }
}

/** What the text at some place is part of. */
interface Setting {
  readonly block: Part;
  readonly isLink: boolean;
  readonly isCode: boolean;
  readonly kind: 'flow' | 'item' | 'data' | 'code' | 'heading';
}

class Surveyor {
  readonly parts: Part[] = [];
  /** The paragraph in progress. */
  private run = { text: 0, links: 0, last: '' };

  constructor(private readonly reader: Reader) {}

  visit(element: NodeId, parent: Part | undefined, outer: Setting | undefined, depth: number): void {
    const { reader, parts } = this;
    const { dom } = reader;
    const style = reader.styleOf(element);
    if (!style || depth > MAX_DEPTH) return;
    const tag = dom.localName(element);
    const part = new Part(element, tag, !outer || !isInline(style.display), parent);
    part.start = parts.push(part) - 1;
    parent?.children.push(part);
    if (outer && part.isBlock) this.endRun(outer);
    const kind = this.kindIn(part, outer?.kind ?? 'flow');
    const leads =
      (tag === 'a' && dom.hasAttribute(element, 'href')) || (tag === 'button' && !opensSection(dom, element));
    // A manual links every name in its code, which makes that no menu.
    const isCode = !!outer?.isCode || tag === 'code' || tag === 'pre';
    const isLink = (!!outer?.isLink || leads) && !isCode;
    const setting = { block: part.isBlock || !outer ? part : outer.block, isLink, isCode, kind };
    if (PICTURES.has(tag)) part.pictures++;
    else if (CONTROLS.has(tag)) part.controls++;
    for (let child = reader.firstChild(element); child; child = nextFlatSibling(dom, child)) {
      if (dom.isElement(child)) this.visit(child, part, setting, depth + 1);
      else if (isText(dom, child)) this.addText(child, part, setting);
    }
    if (part.isBlock) this.endRun(setting);
    part.end = parts.length - 1;
    part.prose += part.ownProse;
    part.isData = outer?.kind === 'code' || outer?.kind === 'data';
    if (parent && !part.isData) part.doubt = doubtOf(reader, part, style);
    markTeasers(reader, part, parts);
    if (!parent) return;
    parent.text += part.text;
    parent.links += part.links;
    parent.prose += part.prose;
    parent.pictures += part.pictures;
    parent.controls += part.controls;
  }

  private kindIn(part: Part, outer: Setting['kind']): Setting['kind'] {
    const { tag } = part;
    if (tag === 'pre' || tag === 'code' || outer === 'code') return part.isBlock || outer === 'code' ? 'code' : outer;
    if (tag === 'table') return isDataTable(this.reader.dom, part.element) ? 'data' : 'flow';
    if (part.isHeading) return 'heading';
    return outer === 'flow' && ITEMS.has(tag) ? 'item' : outer;
  }

  private addText(node: NodeId, part: Part, { isLink }: Setting): void {
    const { reader, run } = this;
    const data = reader.dom.data(node).trim();
    if (!data || !reader.isShown(node)) return;
    // Only text that was wrapped in its source has much space to collapse.
    const line = data.includes('\n') ? data.replace(/\s\s+/g, ' ') : data;
    const length = line.length + 1 + (HAS_DENSE.test(line) ? 2 * (line.match(DENSE)?.length ?? 0) : 0);
    run.text += length;
    run.last = line.length > ENDING ? line : run.last + line;
    part.text += length;
    if (!isLink) return;
    run.links += length;
    part.links += length;
  }

  private endRun({ block, kind }: Setting): void {
    const { text, links, last } = this.run;
    if (text === 0) return;
    this.run = { text: 0, links: 0, last: '' };
    const own = text - links;
    const isSentence = own >= LONG || (own >= SHORT && SENTENCE_END.test(last.slice(-ENDING)));
    if (kind === 'heading' || (links > 0.6 * text && own < LONG)) return;
    if (isSentence) block.ownProse += own + links / 2;
    else if (kind !== 'flow') block.ownProse += own / 2;
  }
}

/** The parts of a page's body in order, the body first. Empty if it has none. */
export function survey(reader: Reader): Part[] {
  const body = bodyOf(reader.dom, reader.document);
  const surveyor = new Surveyor(reader);
  if (body) surveyor.visit(body, undefined, undefined, 0);
  return surveyor.parts;
}
