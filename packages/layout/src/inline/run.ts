import { Box, type Child, Flag, TextBox } from '../boxes/box.js';
import { collapsesAway } from '../text/transform.js';

/** The end of an inline box among the items of a run. */
export class Close {
  constructor(readonly box: Box) {}
}

/** An inline box stands for its own start. */
export type Item = Child | Close;

const NO_BOXES: readonly Box[] = [];

/** The inline content between two blocks, flattened. */
export class InlineRun {
  items: readonly Item[] = NO_BOXES;
  /** Its lines take no room, and margins collapse through them. */
  isPhantom = true;
  hasFloats = false;
  /** Set by layout, from the top of the container's border box. */
  top: number;
  bottom: number;
  lines = 0;
  /** Where each line ends, unless all are equally high. */
  bottoms: readonly number[] | null = null;

  /** `continued` are the inline boxes, outermost first, that a block has split and that go on here. */
  constructor(
    readonly continued: readonly Box[],
    readonly isFirst: boolean,
  ) {
    this.top = this.bottom = 0;
  }

  /** Where the first `count` lines end. */
  lineBottom(count: number): number {
    return this.bottoms?.[count - 1] ?? this.top + ((this.bottom - this.top) * count) / this.lines;
  }
}

class FlowBuilder {
  readonly flow: (Box | InlineRun)[] = [];
  private run: InlineRun | null = null;
  private readonly open: Box[] = [];
  private readonly items: Item[] = [];
  private isFirst = true;

  add(parent: Box): void {
    for (const child of parent.children) {
      if (child instanceof TextBox) this.push(child, !collapsesAway(child.text, child.style));
      else if (child.kind === 'inline') {
        const { edges, hasPercentEdges } = child.traits;
        this.push(child, edges.left !== 0 || edges.marginLeft !== 0 || hasPercentEdges);
        this.open.push(child);
        this.add(child);
        this.push(new Close(child), edges.right !== 0 || edges.marginRight !== 0);
        this.open.pop();
      } else if (child.is(Flag.InlineLevel)) this.push(child, !child.is(Flag.SoftBreak));
      else if (!child.traits.floating && !child.traits.outOfFlow) {
        this.endRun();
        this.isFirst = false;
        this.flow.push(child);
      } else if (this.run || this.open.length > 0 || (child.traits.outOfFlow && child.style.inlineOrigin)) {
        this.push(child, false).hasFloats ||= child.traits.floating;
      } else this.flow.push(child);
    }
  }

  endRun(): void {
    if (this.run) this.run.items = this.items.splice(0);
    this.run = null;
  }

  private push(item: Item, takesRoom: boolean): InlineRun {
    if (!this.run) {
      this.run = new InlineRun(this.open.length > 0 ? [...this.open] : NO_BOXES, this.isFirst);
      this.flow.push(this.run);
    }
    this.items.push(item);
    if (takesRoom) this.run.isPhantom = false;
    return this.run;
  }
}

/** The blocks and runs of a block container. A block inside an inline box comes between two runs. */
export function flowOf(box: Box): readonly (Box | InlineRun)[] {
  if (box.flow !== null) return box.flow;
  const { children } = box;
  if (children.length === 1 && children[0] instanceof TextBox) {
    const run = new InlineRun(NO_BOXES, true);
    run.items = children;
    run.isPhantom = collapsesAway(children[0].text, children[0].style);
    box.flow = [run];
  } else if (
    children.every((child) => child instanceof Box && !child.is(Flag.InlineLevel) && !child.traits.outOfFlow)
  ) {
    box.flow = children as readonly Box[];
  } else {
    const builder = new FlowBuilder();
    builder.add(box);
    builder.endRun();
    box.flow = builder.flow.slice();
  }
  return box.flow;
}
