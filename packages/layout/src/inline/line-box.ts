import { type Box, type Child, TextBox } from '../boxes/box.js';
import { traitsOf } from '../boxes/traits.js';
import { setStaticPosition } from '../positioned/out-of-flow.js';
import { levels, paragraphLevels, visualOrder } from './bidi.js';
import { Break, Piece, pieces } from './pieces.js';
import type { Close, InlineRun } from './run.js';
import { atomicAscent, baselineShift } from './vertical-align.js';

/** What shares a baseline: the line's own content, or a subtree that is aligned to the line's top or bottom. */
interface Group {
  readonly edge: 'top' | 'bottom' | null;
  above: number;
  below: number;
}

/** What one box or text has on one line. */
interface Fragment {
  readonly child: Child;
  readonly group: Group;
  /** Of its baseline, below the group's. */
  readonly shift: number;
  left: number;
  right: number;
  starts: boolean;
  ends: boolean;
}

/** The left edge of each piece of the line that is being placed. */
let lefts = new Float64Array(256);
/** Whether those are in another order than the pieces. */
let reordered = false;

function reach({ group, shift }: Fragment, above: number, below: number): void {
  group.above = Math.max(group.above, above - shift);
  group.below = Math.max(group.below, below + shift);
}

/** How much of a line's free space goes to the left of its content. */
function shareBefore({ textAlign }: Box['style'], rightToLeft: boolean): number {
  if (textAlign === 'start' || textAlign === 'justify') return Number(rightToLeft);
  if (textAlign === 'end') return Number(!rightToLeft);
  return textAlign.endsWith('center') ? 0.5 : Number(textAlign.endsWith('right'));
}

function addRect(child: Child, x: number, y: number, width: number, height: number): void {
  if (child.rects === null) child.rects = [x, y, width, height];
  else child.rects.push(x, y, width, height);
}

/** Comes before the line's rectangles are added. `isSplit` says that the text has one on this line already. */
function noteStart(text: TextBox, start: number, isSplit = false): void {
  if (text.starts) text.starts.push(start);
  else if (text.rects || isSplit) text.starts = [0, start];
  else if (start > 0) text.starts = [start];
}

/** Places the lines of a run one after another: https://drafts.csswg.org/css2/#line-height */
export class LineBox {
  /** What the `<br>` that ended the last line clears. */
  clear: Box['style']['clear'] = 'none';
  /** The inline boxes that are open where the next line starts. */
  private open: readonly Box[];
  private fragments!: Fragment[];
  private groups: Group[] | null = null;
  private takesRoom = false;

  constructor(
    private readonly run: InlineRun,
    private readonly container: Box,
    private readonly isBidi: boolean,
  ) {
    this.open = run.continued;
  }

  /** `width` is that of the pieces, less the white space at their end. Returns the height of the line. */
  place(start: number, end: number, x: number, y: number, room: number, width: number): number {
    const { container } = this;
    const { items, continued, isPhantom } = this.run;
    const { style } = container;
    const isPlain =
      items.length === 1 && continued.length === 0 && items[0] instanceof TextBox && items[0].style === style;
    if (isPlain && !isPhantom && !this.isBidi && style.textAlign !== 'justify') {
      noteStart(items[0] as TextBox, pieces.starts[start]);
      return this.placeText(items[0] as TextBox, x + Math.max(0, room - width) * shareBefore(style, false), y, width);
    }
    const lineStart = this.spread(start, end, x, room, width);
    const main = this.gather(start, end, lineStart);
    if (main.above === -Infinity || !this.takesRoom) main.above = main.below = 0;
    for (const { edge, above, below } of this.takesRoom ? (this.groups ?? []) : []) {
      const excess = above + below - main.above - main.below;
      if (excess > 0) main[edge === 'top' ? 'below' : 'above'] += excess;
    }
    const height = Math.max(0, main.above + main.below);
    for (const fragment of this.fragments) {
      const { edge, above, below } = fragment.group;
      const baseline = edge === null || above === -Infinity ? main.above : edge === 'top' ? above : height - below;
      this.finish(fragment, y + baseline + fragment.shift, y, height, x, room);
    }
    if (this.takesRoom) this.countLine(y + main.above);
    return height;
  }

  /** The usual line, which holds nothing but its container's own text. */
  private placeText(text: TextBox, x: number, y: number, width: number): number {
    const { above, lineHeight, font } = this.container.traits;
    addRect(text, x, y + above - font.ascent, width, font.ascent + font.descent);
    this.countLine(y + above);
    return lineHeight;
  }

  private countLine(baseline: number): void {
    const { container } = this;
    this.run.lines++;
    container.lastBaseline = baseline;
    if (Number.isNaN(container.baseline)) container.baseline = baseline;
  }

  /** Gives each piece its place along the line. Returns where the line's content starts. */
  private spread(start: number, end: number, x: number, room: number, width: number): number {
    const { kinds, widths, spaces, breaks } = pieces;
    const { textAlign } = this.container.style;
    const rightToLeft = this.isBidi && paragraphLevels[start] === 1;
    if (lefts.length < kinds.length) lefts = new Float64Array(kinds.length);
    let last = end - 1;
    for (
      ;
      last >= start && (kinds[last] > Piece.Atomic || (kinds[last] === Piece.Text && spaces[last] === widths[last]));
      last--
    ) {
      if (kinds[last] === Piece.Text) widths[last] = spaces[last] = 0;
    }
    if (last >= start) {
      widths[last] -= spaces[last];
      spaces[last] = 0;
    }
    const free = room - width;
    let share = free > 0 ? shareBefore(this.container.style, rightToLeft) : Number(rightToLeft);
    if (textAlign === 'justify' && free > 0 && end < pieces.count && breaks[end - 1] !== Break.Never) {
      const gaps = spaces.subarray(start, end).reduce((count, space) => count + Number(space > 0), 0);
      for (let i = start; i < end; i++) if (spaces[i] > 0) widths[i] += free / gaps;
      if (gaps > 0) share = 0;
    }
    const lineStart = x + free * share;
    const order = this.isBidi ? visualOrder(this.run, start, end) : null;
    reordered = order !== null;
    for (let i = start, left = lineStart; i < end; i++) {
      const index = order ? order[i - start] : i;
      lefts[index] = left;
      left += widths[index];
    }
    return rightToLeft ? lineStart + width : lineStart;
  }

  /** Makes the fragments of a line, and finds how far they reach above and below its baseline. */
  private gather(start: number, end: number, lineStart: number): Group {
    const { container, run } = this;
    const { kinds, widths, items } = pieces;
    const quirky = container.environment.lineHeightQuirk;
    const main: Group = { edge: null, above: -Infinity, below: -Infinity };
    const root: Fragment = {
      child: container,
      group: main,
      shift: 0,
      left: Infinity,
      right: -Infinity,
      starts: false,
      ends: false,
    };
    const stack = [root];
    this.fragments = [];
    this.groups = null;
    this.clear = 'none';
    this.takesRoom = false;
    if (!quirky) this.addStrut(root);
    for (const box of this.open) stack.push(this.addInline(box, stack[stack.length - 1], false));
    let text: Fragment | undefined;
    for (let i = start; i < end; i++) {
      const item = run.items[items[i]];
      const kind = kinds[i];
      let parent = stack[stack.length - 1];
      const left = lefts[i];
      const right = left + widths[i];
      if (item instanceof TextBox) {
        if (text?.child !== item || (reordered && levels[i] !== levels[i - 1] && widths[i] !== 0)) {
          noteStart(item, pieces.starts[i], text?.child === item);
          if (reordered && levels[i] % 2 === 1) item.reversed = [...(item.reversed ?? []), pieces.starts[i]];
          text = this.add(item, parent.group, parent.shift, left, right);
          if (kind === Piece.Newline || widths[i] !== 0 || pieces.codes[i] > 32) {
            this.takesRoom = true;
            const { above, lineHeight } = traitsOf(item.style);
            reach(text, above, lineHeight - above);
          }
        }
        if (!reordered || widths[i] !== 0) widen(text, left, right);
      } else if (kind === Piece.Open) {
        widen(parent, left, right);
        parent = this.addInline(item as Box, parent, true);
        stack.push(parent);
      } else if (kind === Piece.Atomic) {
        const box = item as Box;
        const above = atomicAscent(box);
        const below = box.height + box.edges.marginsDown - above;
        reach(widen(this.addAligned(box, parent, above, below), left, right), above, below);
        this.takesRoom = true;
      } else if (kind === Piece.Newline) {
        this.add(item as Box, parent.group, parent.shift, left, left);
        if (quirky && parent.group.above === -Infinity) this.addStrut(parent);
        this.clear = (item as Box).style.clear;
        this.takesRoom = true;
      } else if (kind === Piece.Aside && (item as Box).traits.outOfFlow && (item as Box).kind !== 'break') {
        // Only what stands before it on the line moves a block down to the next.
        this.add(item as Box, main, 0, left, left).starts = !this.takesRoom;
      }
      widen(parent, left, right);
      if (kind === Piece.Open || kind === Piece.Close) this.takesRoom ||= widths[i] !== 0;
      if (kind === Piece.Close && parent.child === (item as Close).box) {
        parent.ends = true;
        stack.pop();
        widen(stack[stack.length - 1], parent.left, parent.right);
      }
    }
    for (let depth = stack.length - 1; depth > 0; depth--) {
      const fragment = stack[depth];
      if (fragment.left === Infinity) widen(fragment, lineStart, lineStart);
      widen(stack[depth - 1], fragment.left, fragment.right);
    }
    if (stack.length > 1 || this.open.length > 0) this.open = stack.slice(1).map(({ child }) => child as Box);
    return main;
  }

  private add(child: Child, group: Group, shift: number, left: number, right: number): Fragment {
    const fragment = { child, group, shift, left, right, starts: false, ends: false };
    this.fragments.push(fragment);
    return fragment;
  }

  private addAligned(box: Box, parent: Fragment, above: number, below: number): Fragment {
    const { verticalAlign } = box.style;
    if (verticalAlign !== 'top' && verticalAlign !== 'bottom') {
      return this.add(
        box,
        parent.group,
        parent.shift + baselineShift(box, parent.child as Box, above, below),
        Infinity,
        -Infinity,
      );
    }
    const group: Group = { edge: verticalAlign, above: -Infinity, below: -Infinity };
    this.groups ??= [];
    this.groups.push(group);
    return this.add(box, group, 0, Infinity, -Infinity);
  }

  private addInline(box: Box, parent: Fragment, starts: boolean): Fragment {
    const { above, lineHeight } = box.traits;
    const fragment = this.addAligned(box, parent, above, lineHeight - above);
    fragment.starts = starts;
    if (!box.environment.lineHeightQuirk || box.edges.horizontal > 0) this.addStrut(fragment);
    return fragment;
  }

  private addStrut(fragment: Fragment): void {
    const { above, lineHeight } = (fragment.child as Box).traits;
    reach(fragment, above, lineHeight - above);
  }

  private finish(
    { child, left, right, starts, ends }: Fragment,
    baseline: number,
    top: number,
    height: number,
    x: number,
    room: number,
  ): void {
    const { ascent, descent } = traitsOf(child.style).font;
    if (child instanceof TextBox || child.kind === 'break')
      addRect(child, left, baseline - ascent, right - left, ascent + descent);
    else if (child.kind === 'inline') {
      const { edges } = child;
      const rightToLeft = child.style.direction === 'rtl';
      const from = left + ((rightToLeft ? ends : starts) ? edges.marginLeft : 0);
      const width = Math.max(0, right - ((rightToLeft ? starts : ends) ? edges.marginRight : 0) - from);
      if (this.takesRoom) addRect(child, from, baseline - ascent - edges.top, width, ascent + descent + edges.vertical);
      else addRect(child, from, top, 0, 0);
    } else if (child.traits.outOfFlow) {
      const share = Number(this.container.style.direction === 'rtl');
      if (child.style.inlineOrigin) setStaticPosition(child, left, top, share, 0);
      else
        setStaticPosition(child, share ? x + room : this.container.edges.left, starts ? top : top + height, share, 0);
    } else {
      child.x = left + child.edges.marginLeft;
      child.y = baseline - atomicAscent(child) + child.edges.marginTop;
    }
  }
}

/** In order, a fragment runs from its first piece to its last, even where a negative margin steps back. */
function widen(fragment: Fragment, left: number, right: number): Fragment {
  if (reordered ? left < fragment.left : fragment.left === Infinity) fragment.left = left;
  if (!reordered || right > fragment.right) fragment.right = right;
  return fragment;
}
