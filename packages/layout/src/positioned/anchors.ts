// https://drafts.csswg.org/css-anchor-position-1/#target
import { type ComputedStyle, declaredNames } from '@lb/css';
import { Box, Flag, PSEUDO } from '../boxes/box.js';
import type { Frames } from '../geometry/frames.js';
import { boundingOf, invert, moved, transformRect } from '../geometry/rects.js';
import type { Rect } from '../layout.js';

function closest(start: Box | null, test: (box: Box) => boolean): Box | null {
  let box = start;
  while (box && !test(box)) box = box.parent;
  return box;
}

/** Finds anchors during one layout. */
export class Anchors {
  private readonly named = new Map<string, Box[]>();
  private readonly invokers = new Map<number, Box>();
  private readonly names = new Map<ComputedStyle, { own: string[]; scoped: string[] }>();

  /** Nothing inside a box that is still `waiting` for its place can be an anchor. */
  constructor(
    private readonly root: Box,
    private readonly frames: Frames,
    private readonly waiting: ReadonlyMap<Box, unknown>,
  ) {
    const invokers = new Set(this.implicitAnchors?.values());
    const visit = (parent: Box) => {
      for (const child of parent.children) {
        if (!(child instanceof Box)) continue;
        if (invokers.has(child.node) && !child.is(Flag.Anonymous | PSEUDO)) this.invokers.set(child.node, child);
        for (const name of this.namesOf(child).own) {
          if (!this.named.get(name)?.push(child)) this.named.set(name, [child]);
        }
        visit(child);
      }
    };
    visit(root);
  }

  /** Among the children of `block`, which is the containing block of `box`. An empty name is the default anchor's. */
  rectOf(written: string, box: Box, style: ComputedStyle, block: Box): Rect | undefined {
    const name = written || (declaredNames(style, 'position-anchor')[0] ?? 'auto');
    const anchor = name.startsWith('--')
      ? this.find(name, box, block)
      : name === 'none'
        ? undefined
        : this.implicit(box);
    const { frames } = this;
    const rect = anchor && this.isAcceptable(anchor, block) && boundingOf(frames.rects(anchor));
    if (!rect) return undefined;
    if (block === this.root && style.position === 'fixed') return rect;
    const [{ innerX, innerY }, inverse] = [frames.of(block), invert(frames.matrixOn(block))];
    return inverse ? moved(transformRect(inverse, rect), -innerX, block.shift - innerY) : undefined;
  }

  private get implicitAnchors() {
    return this.root.environment.dom.document(this.root.node).implicitAnchors;
  }

  private implicit(box: Box): Box | undefined {
    return box.is(PSEUDO) ? (box.parent ?? undefined) : this.invokers.get(this.implicitAnchors?.get(box.node) ?? 0);
  }

  private find(name: string, box: Box, block: Box): Box | undefined {
    const scopeOf = (start: Box) =>
      closest(start, (each) => this.namesOf(each).scoped.some((scoped) => scoped === name || scoped === 'all'));
    const scope = scopeOf(box);
    const fits = (anchor: Box) => this.isAcceptable(anchor, block) && scopeOf(anchor) === scope;
    return (
      closest(box.parent, (each) => this.namesOf(each).own.includes(name) && fits(each)) ??
      this.named.get(name)?.findLast(fits)
    );
  }

  private isAcceptable(anchor: Box, block: Box): boolean {
    return anchor !== block && closest(anchor, (each) => each === block || this.waiting.has(each)) === block;
  }

  private namesOf({ style }: Box): { own: string[]; scoped: string[] } {
    const names = this.names.get(style) ?? {
      own: declaredNames(style, 'anchor-name'),
      scoped: declaredNames(style, 'anchor-scope'),
    };
    this.names.set(style, names);
    return names;
  }
}
