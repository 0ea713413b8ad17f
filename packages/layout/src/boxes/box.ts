import type { ComputedStyle, Viewport } from '@lb/css';
import type { Dom, NodeId } from '@lb/dom';
import type { Columns } from '../block/columns.js';
import { NO_STRUT, type Strut } from '../block/strut.js';
import type { FlexSolver } from '../flex/solver.js';
import type { Frame } from '../geometry/frames.js';
import type { Matrix } from '../geometry/rects.js';
import type { GridLines, Inheritance } from '../grid/lines.js';
import type { InlineRun } from '../inline/run.js';
import type { Rect } from '../layout.js';
import type { Placement } from '../positioned/out-of-flow.js';
import type { Natural } from '../replaced/natural.js';
import type { Edges } from '../sizing/edges.js';
import type { Measure, Space } from '../sizing/lay-out.js';
import type { TableGrid } from '../table/table-grid.js';
import { type Traits, traitsOf } from './traits.js';

/** How a box lays out what is inside it. A `replaced` box, as most form controls are, has none but an SVG's foreign objects. */
export type Kind = 'flow' | 'inline' | 'break' | 'flex' | 'grid' | 'replaced' | 'table' | 'section' | 'row' | 'column';

/** The bit of `Independent` that a flex or grid container gives to its children for as long as they are such. */
export const ITEM = 1 << 21;

export const Flag = {
  /** It sits on a line. */
  InlineLevel: 1 << 0,
  /** Floats and margins stay inside it, and outer floats stay out. */
  Independent: (1 << 1) | ITEM,
  Anonymous: 1 << 2,
  Before: 1 << 3,
  After: 1 << 4,
  Marker: 1 << 5,
  /** An automatic width fits the content even in block flow. */
  ShrinksToFit: 1 << 6,
  Button: 1 << 7,
  Fieldset: 1 << 8,
  /** Quirks mode drops default margins at its top. */
  Quirky: 1 << 9,
  /** Quirks mode stretches it to the viewport. */
  FillsViewport: 1 << 10,
  /** Its `overflow` applies to the viewport. */
  LendsOverflow: 1 << 11,
  TopLayer: 1 << 12,
  /** It is a line high even when empty, as an editing host or a list item with an outside marker is. */
  Marked: 1 << 13,
  /** A `<wbr>`. */
  SoftBreak: 1 << 14,
  /** Set on all ancestors of a box that is, or once was, out of flow. */
  HoldsOutOfFlow: 1 << 15,
  /** The last layout would have come out otherwise with another definite height. */
  HeightSensitive: 1 << 16,
  /** The last layout met floats from outside or left some hanging out, so it cannot be reused. */
  Entangled: 1 << 17,
  /** Its top and bottom margins adjoin. Valid with `lead`. */
  CollapsesThrough: 1 << 18,
  LeadsWithFloats: 1 << 19,
  /** `lead` holds a percentage, so it is not kept. */
  LeadVaries: 1 << 20,
  /** Its content has, or once had, floats of the formatting context that it shares with its parent. */
  HoldsFloats: 1 << 22,
  /** Its children are set in columns. Where one spans them all, the runs round it have this flag instead. */
  Columns: 1 << 23,
  /** Its content has another writing mode than what it stands in. */
  Turned: 1 << 24,
  /** A `<select>` whose options are boxes. Its `natural` height is that of its rows. */
  ListBox: 1 << 25,
} as const;

export const PSEUDO = Flag.Before | Flag.After | Flag.Marker;

export interface LayoutWork {
  /** Boxes that were made. */
  built: number;
  /** Layouts and measurements of boxes that no cache answered. */
  laidOut: number;
}

/** What all the boxes of a document share. */
export interface Environment {
  readonly dom: Dom;
  readonly viewport: Viewport;
  readonly quirks: boolean;
  /** Limited quirks mode has this quirk too: an inline box with no text does not hold its line open. */
  readonly lineHeightQuirk: boolean;
  readonly flexSolver: FlexSolver;
  readonly work: LayoutWork;
}

/** What only some boxes have. */
export interface Details {
  natural?: Natural;
  placement?: Placement;
  table?: TableGrid;
  grid?: readonly [columns: GridLines, rows: GridLines];
  /** What a subgrid takes from its parent, for columns and for rows. */
  subgrid?: readonly [Inheritance | null, Inheritance | null];
  columns?: Columns;
  /** For a `<foreignObject>`: from its border box to that of its `<svg>`. */
  drawing?: () => Matrix;
  /** Its element's style, while it has one whose anchors have been resolved. */
  unanchored?: ComputedStyle;
}

export type Child = Box | TextBox;

const NO_CHILDREN: readonly Child[] = [];
const NO_DETAILS: Readonly<Details> = {};

/** A run of text in one style. */
export class TextBox {
  parent: Box | null = null;
  /** x, y, width and height for each line, or each part of one that runs one way, in the coordinates of the parent's children. */
  rects: number[] | null = null;
  /** Where in the text each line starts; null for one line that starts with it. */
  starts: number[] | null = null;
  /** The starts of those that run from right to left. */
  reversed: number[] | null = null;

  /** A symbol, such as a bullet, has a `fixedWidth` in place of its text's. */
  constructor(
    readonly node: NodeId,
    public style: ComputedStyle,
    readonly text: string,
    readonly fixedWidth = -1,
  ) {}
}

/**
 * Numeric fields are declared bare and set in the constructor: V8 then stores whole numbers in place, where a field
 * that starts as a number would soon hold every value in a heap cell of its own.
 */
export class Box {
  parent: Box | null = null;
  children = NO_CHILDREN;
  /** The children of a block container as it lays them out: blocks, and runs of inline content. */
  flow: readonly (Box | InlineRun)[] | null = null;
  traits: Traits;
  edges: Edges;
  override: { readonly edges: Edges; readonly padded: boolean } | null = null;
  details = NO_DETAILS;

  /** The border box, from that of the nearest ancestor that is not an inline box; if out of flow, of its containing block. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** An inline box has fragments instead, kept as those of a `TextBox` are. */
  rects: number[] | null = null;
  /** From the top of the border box, before `shift`; NaN if there is none. */
  baseline: number;
  lastBaseline: number;
  contentHeight: number;
  /** How far alignment moves all the content down. */
  shift: number;

  /** What the last layout was given; null when it no longer holds. */
  space: Space | null = null;
  measure: Measure | null = null;
  /** Of the content box; negative until measured. */
  minContent: number;
  maxContent: number;
  /** Its top margin and those of descendants that collapse with it. */
  lead: Strut | null = null;
  /** The margins of descendants that collapse with its bottom margin. */
  trail = NO_STRUT;
  frame: Frame | null = null;
  /** The bounds of its content, before `shift`; undefined until they are asked for. */
  overflow: Rect | null | undefined = undefined;

  /** A pseudo-element has the node of its element, and an anonymous box that of its parent. */
  constructor(
    readonly environment: Environment,
    readonly node: NodeId,
    public style: ComputedStyle,
    readonly kind: Kind,
    public flags: number,
  ) {
    this.traits = traitsOf(style);
    this.edges = this.traits.edges;
    this.x = this.y = this.width = this.height = this.contentHeight = this.shift = 0;
    this.baseline = this.lastBaseline = Number.NaN;
    this.minContent = this.maxContent = -1;
    environment.work.built++;
  }

  is(flags: number): boolean {
    return (this.flags & flags) !== 0;
  }

  set(flags: number, on: boolean): void {
    this.flags = on ? this.flags | flags : this.flags & ~flags;
  }

  note(details: Details): void {
    this.details = { ...this.details, ...details };
  }

  /** Whether its overflow is other than `visible` and `clip`. */
  get isScrollContainer(): boolean {
    const { overflowX } = this.style;
    return overflowX !== 'visible' && overflowX !== 'clip' && this.mayClip && this.kind !== 'replaced';
  }

  get mayClip(): boolean {
    const { kind } = this;
    return kind !== 'inline' && kind !== 'row' && kind !== 'section' && !this.is(Flag.LendsOverflow);
  }

  /** Forgets what was worked out for this box alone. */
  clearCaches(): void {
    this.space = this.measure = this.lead = null;
    this.minContent = this.maxContent = -1;
    if (this.details.table) this.note({ table: undefined });
  }
}

/** The children that take part in a flex, grid or table layout, where no text stands outside a box. */
export function childBoxes(box: Box): readonly Box[] {
  return box.children as readonly Box[];
}
