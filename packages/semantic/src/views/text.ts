import { inputType, isText, type NodeId, nextFlatSibling, optionLabel, selectedOptions } from '@lb/dom';
import { buttonLabel } from '../aria/name.js';
import { shownValue } from '../aria/states.js';
import { InlineText, oneLine } from '../plain-text.js';
import { isInline, MAX_DEPTH, Reader } from '../reader.js';
import type { PageSource, Style, ViewOptions } from '../source.js';

/** The text that a form control shows; undefined for any other element. */
export function controlText(reader: Reader, element: NodeId): string | undefined {
  const { dom } = reader;
  const tag = dom.tag(element);
  if (tag !== 'input' && tag !== 'select' && tag !== 'textarea') return undefined;
  if (!reader.isShown(element) || /^(range|color|image)$/.test(inputType(dom, element))) return '';
  if (tag !== 'select') return oneLine(buttonLabel(reader, element) || shownValue(dom, element));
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
    if (text) {
      this.output += this.output ? this.gap + text : text;
      this.gap = '';
    }
    if (gap === '\t') this.gap += this.gap.startsWith('\n') ? '' : gap;
    else if (this.gap !== '\n\n') this.gap = gap;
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
    const control = controlText(reader, element);
    if (isBlock) this.separate(gap);
    if (tag === 'br') this.line.breakLine();
    else if (frame) this.read(frame, depth);
    else if (control !== undefined) this.line.add(` ${control} `);
    else this.children(reader, element, style, depth);
    if (isBlock || isCell) this.separate(isCell ? '\t' : gap);
  }
}

/** The text that a person can see, frames and shadow trees included. */
export function textOf(source: PageSource, options: ViewOptions = {}): string {
  const writer = new TextWriter();
  writer.read(new Reader(source, options), 0);
  return writer.output;
}

/** The text as one line, unless that is longer than `most`. A long page is not read to its end. */
export function shortTextOf(source: PageSource, most: number): string | undefined {
  // A line is shorter than what was written, by the spaces that collapse.
  const enough = 1.25 * most;
  const writer = new TextWriter([], enough);
  writer.read(new Reader(source), 0);
  const start = oneLine(writer.output);
  const text = start.length > most || writer.output.length <= enough ? start : oneLine(textOf(source));
  return text.length > most ? undefined : text;
}

export function textBelow(reader: Reader, element: NodeId, omitted: readonly NodeId[]): string {
  const writer = new TextWriter(omitted);
  writer.read(reader, 0, [element]);
  return writer.output;
}
