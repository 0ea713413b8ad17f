import { closestTag, findElement, inputType, isChecked, isText, type NodeId, nextFlatSibling } from '@lb/dom';
import { nameOf } from '../aria/name.js';
import { roleOf } from '../aria/role.js';
import { statesOf } from '../aria/states.js';
import { languageOf } from '../inline/code.js';
import { formulaOf } from '../inline/formula.js';
import { writeMarked } from '../inline/marks.js';
import { imageName } from '../inline/pictures.js';
import { InlineText, oneLine } from '../plain-text.js';
import { isInline, MAX_DEPTH, Reader } from '../reader.js';
import type { PageSource, Style, ViewOptions } from '../source.js';
import { type Grid, gridOf, headersOf, iconIn, inRowsManner, onceEach, textsOf } from '../tables/grid.js';
import { bylineOf } from './masthead.js';
import { cellText, controlText, textBelow } from './text.js';

const EMPHASES = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*' }));

const escapeText = (text: string) => text.replace(/[\\`*[\]]|(?<!\w)_|_(?!\w)|<(?=[a-z/!])|~(?=~)/gi, '\\$&');
/** Keeps text at the start of a line from being read as a heading, quote or list item. */
const escapeLineStarts = (text: string) =>
  text.replace(/^(?=#+ |>|[+-] |[-=]{3})/gm, '\\').replace(/^(\d+)(?=[.)] )/gm, '$1\\');
/** TeX has no escapes for Markdown's signs, but a space keeps it from forming a tag or a link where maths is not known. */
const escapeFormula = (tex: string) => tex.replace(/<(?=[a-z/!?])|\](?=[([:])/gi, '$& ').replaceAll('`', "'");
const destination = (url: string) => url.replace(/[ ()<>]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);

function fenceFor(code: string, shortest: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** What the writers of one view share. */
interface Shared {
  /** The number of each URL that is listed at the end. */
  readonly references: Map<string, number>;
  /** The rows that a table has written already. */
  readonly rows: Set<NodeId>;
}

class MarkdownWriter {
  private readonly blocks: string[] = [];
  private readonly line = new InlineText();
  /** It writes what must come out as one line. */
  private isInCell = false;
  private isInLink = false;
  private bareReader: Reader | undefined;

  constructor(
    private readonly reader: Reader,
    private depth: number,
    private readonly shared: Shared,
  ) {}

  read(): string[] {
    for (const root of this.reader.roots) {
      if (root === this.reader.document) this.children(root, null);
      else this.element(root);
      this.block('');
    }
    return this.blocks;
  }

  /** Ends the paragraph in progress, and adds a block unless it is empty. */
  private block(text: string): void {
    const paragraph = this.line.take();
    if (paragraph) this.blocks.push(escapeLineStarts(paragraph).replace(/(?<!\n)\n(?!\n)/g, '  \n'));
    if (text) this.blocks.push(text);
  }

  /** Blocks that start inside struck text are struck too. What goes back into the line gets its marks there. */
  private nested(isForLine = false): MarkdownWriter {
    const writer = new MarkdownWriter(this.reader, this.depth + 1, this.shared);
    writer.line.isStruck = this.line.isStruck && !isForLine;
    writer.isInCell = this.isInCell;
    writer.isInLink = this.isInLink;
    return writer;
  }

  private inner(element: NodeId, isForLine = false): string[] {
    const writer = this.nested(isForLine);
    writer.isInLink ||= this.reader.target(element) !== undefined;
    writer.children(element, this.reader.styleOf(element));
    writer.block('');
    return writer.blocks;
  }

  private children(parent: NodeId, style: Style | null): void {
    const { reader } = this;
    if (this.depth >= MAX_DEPTH) return;
    this.depth++;
    for (let child = reader.firstChild(parent); child; child = nextFlatSibling(reader.dom, child)) {
      if (reader.dom.isElement(child)) this.element(child);
      else if (isText(reader.dom, child)) this.line.add(escapeText(reader.shownText(child, style)), style);
    }
    this.depth--;
  }

  private element(element: NodeId): void {
    const style = this.reader.styleOf(element);
    if (!style || this.shared.rows.has(element)) return;
    const isBlock = !isInline(style.display);
    if (isBlock) this.block('');
    writeMarked(this.reader, this.line, element, style, () => {
      const block = this.asBlock(element);
      if (block !== undefined) this.block(block);
      else if (!this.writeInline(element)) this.children(element, style);
    });
    if (isBlock) this.block('');
  }

  /** Code has no marks. */
  private code(element: NodeId): string {
    const { source, options, document } = this.reader;
    this.bareReader ??= new Reader({ ...source, document }, { ...options, isBare: true });
    return textBelow(this.bareReader, element, []);
  }

  /** A link or an image, in the style that was asked for. */
  private reference(label: string, url: string): string {
    const { references } = this.shared;
    if (this.reader.options.links !== 'end') return `[${label}](${destination(url)})`;
    if (!references.has(url)) references.set(url, references.size + 1);
    return `[${label}][${references.get(url)}]`;
  }

  private asBlock(element: NodeId): string | undefined {
    const { reader } = this;
    const tag = reader.dom.tag(element);
    const frame = reader.frame(element);
    if (frame) return new MarkdownWriter(frame, this.depth, this.shared).read().join('\n\n');
    const grid = !this.isInCell && gridOf(reader, element);
    if (grid) return this.table(element, grid);
    const isHeading =
      /^h[1-6]$/.test(tag) || (reader.dom.hasAttribute(element, 'role') && roleOf(reader.dom, element) === 'heading');
    if (isHeading && !this.isInCell) {
      const level = Math.min(Number(statesOf(reader.dom, element, 'heading').level), 6);
      const title = oneLine(this.inner(element).join(' ')).replace(/^(\d+)\\/, '$1');
      return title && `${'#'.repeat(level)} ${title}`;
    }
    switch (tag) {
      case 'hr':
        return reader.isShown(element) ? '---' : '';
      case 'pre': {
        if (this.isInCell) return undefined;
        const code = this.code(element);
        return code && `${fenceFor(code, 3)}${languageOf(reader.dom, element)}\n${code}\n${fenceFor(code, 3)}`;
      }
      case 'blockquote':
        return this.inner(element)
          .join('\n\n')
          .replace(/^(?=.|\n)/gm, '> ');
      case 'ul':
      case 'ol':
      case 'menu':
        return this.list(element);
      default:
        return undefined;
    }
  }

  /** Writes an element that has a form of its own inside a paragraph, and says whether it did. */
  private writeInline(element: NodeId): boolean {
    const { reader, line } = this;
    const { dom } = reader;
    const tag = dom.tag(element);
    const url = reader.target(element);
    const mark = EMPHASES.get(tag);
    const control = controlText(reader, element);
    const formula = formulaOf(reader, element);
    const picture = imageName(reader, element);
    const isLink = (each: NodeId) => reader.target(each) !== undefined;
    if (tag === 'br') line.breakLine();
    else if (formula !== undefined) line.put(escapeFormula(formula));
    else if (picture) {
      const source =
        (tag === 'img' && reader.options.links !== 'none' && reader.resolve(dom.attribute(element, 'src') || null)) ||
        '';
      const name = escapeText(picture);
      if (source && !source.startsWith('data:')) line.put(`!${this.reference(name, source)}`);
      else line.add(this.isInLink || this.isInCell ? ` ${name} ` : `![${name}]()`);
      return tag === 'img';
    } else if (inputType(dom, element) === 'checkbox' && reader.isShown(element)) {
      line.add(isChecked(dom, element) ? '[x] ' : '[ ] ');
    } else if (control !== undefined) line.add(` ${escapeText(control)} `);
    else if (
      (tag === 'code' || tag === 'pre') &&
      !findElement(dom, element, (each) => isLink(each) || /^(su[bp]|pre)$/.test(dom.tag(each)))
    ) {
      const code = oneLine(this.code(element));
      const padding = code.includes('`') ? ' ' : '';
      this.spaced(element, code && fenceFor(code, 1) + padding + code + padding + fenceFor(code, 1));
    } else if (url && reader.options.links !== 'none') {
      let label = oneLine(
        this.inner(element, true)
          .map((block) => block.replace(/^#+ /, ''))
          .join(' '),
      );
      if (!label && reader.isShown(element)) label = escapeText(nameOf(reader, element, true).name);
      this.spaced(element, label && this.reference(label, url));
    } else if (mark && !closestTag(dom, dom.parent(element), tag)) {
      const blocks = this.inner(element, true);
      if (blocks.length > 1) this.block(blocks.join('\n\n'));
      else this.spaced(element, blocks.length > 0 ? mark + blocks[0] + mark : '');
    } else return false;
    return true;
  }

  /** Markdown's marks must touch their text, so the spaces at an element's edges move outside them. */
  private spaced(element: NodeId, text: string): void {
    const { dom } = this.reader;
    const [first, last] = [dom.firstChild(element), dom.lastChild(element)];
    if (isText(dom, first) && /^\s/.test(dom.data(first))) this.line.space();
    this.line.put(text);
    if (isText(dom, last) && /\s/.test(dom.data(last).slice(-1))) this.line.space();
  }

  private list(list: NodeId): string {
    const { reader } = this;
    const { dom } = reader;
    const items: string[] = [];
    let number = Number.parseInt(dom.attribute(list, 'start') ?? '', 10) || 1;
    for (let child = reader.firstChild(list); child; child = nextFlatSibling(dom, child)) {
      const writer = this.nested();
      if (dom.isElement(child) && this.depth < MAX_DEPTH) writer.element(child);
      else if (isText(dom, child)) writer.line.add(escapeText(reader.shownText(child, null)));
      writer.block('');
      if (writer.blocks.length === 0) continue;
      const marker = dom.tag(list) === 'ol' ? `${number++}. ` : '- ';
      items.push(marker + writer.blocks.join('\n').replaceAll('\n', `\n${' '.repeat(marker.length)}`));
    }
    return items.join('\n');
  }

  private cell(cell: NodeId): string {
    const writer = this.nested();
    writer.isInCell = true;
    writer.element(cell);
    writer.block('');
    const text = oneLine(writer.blocks.join(' '));
    return text ? inRowsManner(this.reader, cell, text) : escapeText(iconIn(this.reader, cell));
  }

  private table(table: NodeId, grid: Grid): string {
    const { reader } = this;
    for (const row of grid.keys()) this.shared.rows.add(row);
    // Its caption, and whatever else is in no row.
    const around = this.inner(table);
    const textOf = onceEach((cell) => this.cell(cell));
    const plainTextOf = onceEach((cell) => escapeText(cellText(reader, cell)));
    // One heading across a wide table is its title, and no part of each column's name.
    const [top] = grid.values();
    const isTitled = !!top?.isHeader && top.slots.length > 2 && new Set(top.slots).size === 1;
    if (isTitled && textOf(top.cells[0])) around.push(textOf(top.cells[0]));
    const named = headersOf(isTitled ? new Map([...grid].slice(1)) : grid, textOf);
    const data = [...grid.values()].filter(({ isHeader, cells }) => !isHeader && cells.some(textOf));
    const rows = data.map((row) => textsOf(row, textOf, plainTextOf));
    if (rows.length === 0 && !named.some(Boolean)) return around.join('\n\n');
    // Markdown needs a header. In a table with no `<th>` that is the first row, and one whose rows have their own has none.
    const hasOwn = named.length > 0 || data[0].cells.some((cell) => roleOf(reader.dom, cell).endsWith('header'));
    const first = hasOwn ? named : (rows.shift() as string[]);
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), first.length);
    const header = Array.from({ length: width }, (_, index) => first[index] ?? '');
    const lines = [header, header.map(() => '---'), ...rows].map(
      (row) => `| ${row.map((text) => text.replaceAll('|', '\\|')).join(' | ')} |`,
    );
    return [...around, lines.join('\n')].join('\n\n');
  }
}

/** The visible page as GitHub-flavoured Markdown, with absolute URLs. */
export function markdownOf(source: PageSource, options: ViewOptions = {}): string {
  const { masthead = {} } = options;
  const references = new Map<string, number>();
  const blocks = new MarkdownWriter(new Reader(source, options), 0, { references, rows: new Set() }).read();
  const head = [masthead.title && `# ${escapeText(masthead.title)}`, escapeText(bylineOf(masthead))];
  const list = [...references].map(([url, number]) => `[${number}]: ${destination(url)}`);
  return [...head, ...blocks, list.join('\n')].filter(Boolean).join('\n\n');
}
