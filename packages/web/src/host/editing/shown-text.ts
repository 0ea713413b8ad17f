import { isText, type NodeId } from '@lb/dom';
import type { Rect } from '@lb/layout';
import { comparePoints, indexOf, type Point } from '../dom/live-ranges.js';
import type { PlacedText, Segment } from './lines.js';
import type { Structure } from './structure.js';

/** Stands for an image or the like. */
export const OBJECT = '\ufffc';

/** A stretch of the text, and where it comes from. A line break has no length: it only ends its line. */
export interface Run {
  readonly node: NodeId;
  /** The offset in a text node. */
  readonly from: number;
  readonly start: number;
  length: number;
  readonly block: NodeId;
}

/** The content of an element as it is shown: white space collapsed, and a line feed between paragraphs. */
export class ShownText implements PlacedText {
  text = '';
  readonly runs: Run[] = [];
  private startsLine = false;
  /** White space that shows only if something follows it on the line. */
  private space: { node: NodeId; from: number } | undefined;

  constructor(
    private readonly structure: Structure,
    private readonly root = structure.root,
  ) {
    this.visit(root, root);
  }

  offsetOf(point: Point): number {
    const { dom } = this.structure;
    const { runs } = this;
    let [low, high] = [0, runs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (comparePoints(dom, this.pointIn(runs[middle], runs[middle].length), point) < 0) low = middle + 1;
      else high = middle;
    }
    const [previous, run] = [runs[low - 1], runs[low]];
    if (!run) return this.text.length;
    if (run.node === point.node && isText(dom, run.node) && point.offset >= run.from)
      return run.start + point.offset - run.from;
    if (comparePoints(dom, this.pointIn(run, 0), point) < 0) return run.start + run.length;
    const block = this.structure.blockOf(point.node);
    const isOnEarlierLine = previous?.block === block && (previous.length > 0 || run.block !== block);
    return isOnEarlierLine ? previous.start + previous.length : run.start;
  }

  /** Of the points that an offset stands for, the earliest, as Chromium puts a caret, or else the last. */
  pointAt(offset: number, isLast = false): Point {
    const { dom } = this.structure;
    const run = isLast
      ? this.runs.findLast(({ start }) => start <= offset)
      : this.runs.find(({ start, length }) => offset <= start + length);
    const found = run ?? this.runs.at(-1);
    if (found) return this.pointIn(found, Math.max(0, Math.min(offset - found.start, found.length)));
    let node = this.root;
    while (dom.firstChild(node) && this.structure.roleOf(dom.firstChild(node)) === 'block') node = dom.firstChild(node);
    return { node, offset: 0 };
  }

  /** The runs that have something between two offsets, or that are an empty line there. */
  runsBetween(from: number, to: number): Run[] {
    return this.runs.filter(({ start, length }) =>
      length > 0 ? start < to && start + length > from : start >= from && start < to,
    );
  }

  /** The text between two offsets as it is copied, with an empty line after each `<p>`. */
  copy(from: number, to: number): string {
    const { dom } = this.structure;
    const ends = this.runs.filter(
      ({ block }, index) => dom.tag(block) === 'p' && this.runs[index + 1]?.block !== block,
    );
    const doubled = new Set(ends.map(({ start, length }) => start + length));
    const text = this.text.slice(from, to).replace(/\n/g, (_, at: number) => (doubled.has(from + at) ? '\n\n' : '\n'));
    return text.replaceAll(OBJECT, '');
  }

  segments(): Segment[] {
    const { dom, layout } = this.structure;
    if (!layout.hasGeometry) return [];
    const down = ({ y, height }: Rect) => ({ top: y, bottom: y + height });
    const fragments = new Map<NodeId, ReturnType<NonNullable<typeof layout.textFragments>>>();
    return this.runs.flatMap(({ node, from, start, length }) => {
      if (!isText(dom, node)) {
        const rect = layout.boundingRect(node);
        return rect
          ? { start, end: start + length, ...down(rect), edges: [rect.x, rect.x + rect.width].slice(0, length + 1) }
          : [];
      }
      if (!fragments.has(node)) fragments.set(node, layout.textFragments?.(node) ?? []);
      return (fragments.get(node) ?? []).flatMap((fragment) => {
        const [first, last] = [Math.max(from, fragment.start), Math.min(from + length, fragment.end)];
        if (length > 0 ? first >= last : first !== from || from >= fragment.end) return [];
        const edges = fragment.edges.slice(first - fragment.start, last - fragment.start + 1);
        return { start: start + first - from, end: start + last - from, ...down(fragment.rect), edges };
      });
    });
  }

  private pointIn({ node, from }: Run, offset: number): Point {
    const { dom } = this.structure;
    return isText(dom, node)
      ? { node, offset: from + offset }
      : { node: dom.parent(node), offset: indexOf(dom, node) + offset };
  }

  private visit(parent: NodeId, block: NodeId): void {
    const { structure } = this;
    const { dom } = structure;
    for (let node = dom.firstChild(parent); node; node = dom.nextSibling(node)) {
      const role = structure.roleOf(node);
      const isOnOwnLine = role === 'block' || (role === 'object' && structure.isBlockLevel(node));
      if (isOnOwnLine) this.endLine();
      if (role === 'text') this.addText(node, block);
      else if (role === 'break') this.addBreak(node, 0, block);
      else if (role === 'object') this.add(node, 0, OBJECT, block);
      else if (role !== 'hidden') this.visit(node, role === 'block' ? node : block);
      if (isOnOwnLine) this.endLine();
    }
  }

  private addText(node: NodeId, block: NodeId): void {
    const { keepsSpaces, keepsBreaks } = this.structure.whiteSpaceOf(node);
    const parts = keepsSpaces ? /\n|[^\n]+/g : keepsBreaks ? /\n|[ \t\r]+|[^ \t\r\n]+/g : /[ \t\r\n]+|[^ \t\r\n]+/g;
    for (const { index, 0: part } of this.structure.dom.data(node).matchAll(parts)) {
      if (keepsBreaks && part === '\n') this.addBreak(node, index, block);
      else if (keepsSpaces || !/^[ \t\r\n]/.test(part)) this.add(node, index, part, block);
      else if (!this.startsLine && this.runs.length > 0) this.space ??= { node, from: index };
    }
  }

  private addBreak(node: NodeId, from: number, block: NodeId): void {
    this.space = undefined;
    this.add(node, from, '', block);
    this.endLine();
  }

  private endLine(): void {
    this.space = undefined;
    this.startsLine = true;
  }

  private add(node: NodeId, from: number, content: string, block: NodeId): void {
    const { space, runs } = this;
    this.space = undefined;
    if (space) this.add(space.node, space.from, ' ', block);
    if (this.startsLine && runs.length > 0) this.text += '\n';
    const last = runs.at(-1);
    if (content && !this.startsLine && last?.node === node && last.from + last.length === from)
      last.length += content.length;
    else runs.push({ node, from, start: this.text.length, length: content.length, block });
    this.startsLine = false;
    this.text += content;
  }
}
