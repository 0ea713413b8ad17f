import { inputType, isText, type NodeId, nextFlatSibling, optionLabel, selectedOptions } from '@lb/dom';
import { buttonLabel } from '../aria/name.js';
import { shownValue } from '../aria/states.js';
import { formulaOf } from '../inline/formula.js';
import { writeMarked } from '../inline/marks.js';
import { imageName } from '../inline/pictures.js';
import { InlineText, oneLine, shorten } from '../plain-text.js';
import { isInline, MAX_DEPTH, Reader } from '../reader.js';
import type { PageSource, Style, ViewOptions } from '../source.js';
import { type Grid, gridOf, iconIn, inRowsManner, onceEach, type Row, textsOf } from '../tables/grid.js';
import { bylineOf } from './masthead.js';

const LONGEST_PICTURE = 80;

/** The text that a form control shows; undefined for any other element. */
export function controlText(reader: Reader, element: NodeId): string | undefined {
  const { dom } = reader;
  const tag = dom.tag(element);
  if (tag !== 'input' && tag !== 'select' && tag !== 'textarea') return undefined;
  if (!reader.isShown(element) || /^(range|color|image)$/.test(inputType(dom, element))) return '';
  if (tag !== 'select') return oneLine(`${buttonLabel(reader, element)} ${shownValue(dom, element)}`);
  return oneLine(
    selectedOptions(dom, element)
      .map((option) => optionLabel(dom, option))
      .join(', '),
  );
}

class TextWriter {
  output = '';
  private readonly line = new InlineText();
  /** What separates the output from the next text: tabs, or one or two line breaks. */
  private gap = '';
  private table: { grid: Grid; textOf(cell: NodeId): string } | undefined;
  isInCell = false;

  /** It stops once it has written `enough`. */
  constructor(
    private readonly omitted: readonly NodeId[] = [],
    private readonly enough = Infinity,
  ) {}

  read(reader: Reader, depth: number, roots = reader.roots): void {
    for (const root of roots) {
      if (root === reader.document) this.children(reader, root, null, depth);
      else this.element(reader, root, depth);
      this.separate('\n');
    }
  }

  private separate(gap: string): void {
    const text = this.line.take();
    if (text) this.append(text);
    if (gap === '\t') this.gap += this.gap.startsWith('\n') ? '' : gap;
    else if (this.gap !== '\n\n') this.gap = gap;
  }

  private append(text: string): void {
    this.output += this.output ? this.gap + text : text;
    this.gap = '';
  }

  private children(reader: Reader, parent: NodeId, style: Style | null, depth: number): void {
    if (depth >= MAX_DEPTH) return;
    for (let child = reader.firstChild(parent); child; child = nextFlatSibling(reader.dom, child)) {
      if (this.output.length > this.enough) return;
      if (reader.dom.isElement(child)) this.element(reader, child, depth + 1);
      else if (isText(reader.dom, child)) this.line.add(reader.shownText(child, style), style);
    }
  }

  private element(reader: Reader, element: NodeId, depth: number): void {
    const style = reader.styleOf(element);
    if (!style || this.omitted.includes(element)) return;
    const tag = reader.dom.tag(element);
    const frame = reader.frame(element);
    const isCell = style.display === 'table-cell';
    const gap = tag === 'p' ? '\n\n' : '\n';
    const isBlock = !isCell && (!isInline(style.display) || frame !== undefined);
    const row = this.table?.grid.get(element);
    if (row) this.row(reader, row);
    if (row) return;
    if (isBlock) this.separate(gap);
    if (tag === 'br') this.line.breakLine();
    else if (frame) this.read(frame, depth);
    else if (!this.writeWhole(reader, element)) this.content(reader, element, style, depth);
    if (isBlock || isCell) this.separate(isCell ? '\t' : gap);
  }

  private content(reader: Reader, element: NodeId, style: Style, depth: number): void {
    const { table } = this;
    // What is inside a cell comes out as one line, and a search for bare text has no use for columns.
    const grid = !this.isInCell && !reader.options.isBare && gridOf(reader, element);
    if (grid) this.table = { grid, textOf: onceEach((cell) => cellText(reader, cell, depth)) };
    writeMarked(reader, this.line, element, style, () => this.children(reader, element, style, depth));
    this.table = table;
  }

  /** Writes an element that is read as one thing, and says whether it is one. */
  private writeWhole(reader: Reader, element: NodeId): boolean {
    const control = controlText(reader, element);
    const text = control === undefined ? formulaOf(reader, element) : ` ${control} `;
    if (text !== undefined) this.line.add(text);
    const name = text === undefined && imageName(reader, element);
    if (!name) return text !== undefined;
    // An emoji is its own name.
    if (!/[\p{L}\p{N}]/u.test(name)) this.line.add(name);
    else this.line.add(this.isInCell ? ` ${name} ` : `[${shorten(name, LONGEST_PICTURE)}]`);
    // A chart's labels are text too.
    return reader.dom.tag(element) === 'img';
  }

  private row(reader: Reader, row: Row): void {
    const { textOf } = this.table as { textOf(cell: NodeId): string };
    this.separate('\n');
    if (row.cells.some((cell) => textOf(cell) && reader.isInViewport(cell)))
      this.append(textsOf(row, textOf).join('\t').trimEnd());
    this.separate('\n');
  }
}

/** The text that a person can see, frames and shadow trees included. */
export function textOf(source: PageSource, options: ViewOptions = {}): string {
  const writer = new TextWriter();
  const { masthead } = options;
  writer.read(new Reader(source, options), 0);
  return masthead ? [masthead.title, bylineOf(masthead), writer.output].filter(Boolean).join('\n\n') : writer.output;
}

/** What a table's cell shows, as one line. */
export function cellText(reader: Reader, cell: NodeId, depth = 0): string {
  const writer = new TextWriter();
  writer.isInCell = true;
  writer.read(reader, depth, [cell]);
  const text = oneLine(writer.output);
  return text ? inRowsManner(reader, cell, text) : iconIn(reader, cell);
}

/** The text as one line, unless that is longer than `most`. A long page is not read to its end. */
export function shortTextOf(source: PageSource, most: number): string | undefined {
  // A line is shorter than what was written, by the spaces that collapse.
  const enough = 1.25 * most;
  const writer = new TextWriter([], enough);
  const options = { isBare: true };
  writer.read(new Reader(source, options), 0);
  const start = oneLine(writer.output);
  const text = start.length > most || writer.output.length <= enough ? start : oneLine(textOf(source, options));
  return text.length > most ? undefined : text;
}

export function textBelow(reader: Reader, element: NodeId, omitted: readonly NodeId[]): string {
  const writer = new TextWriter(omitted);
  writer.read(reader, 0, [element]);
  return writer.output;
}
