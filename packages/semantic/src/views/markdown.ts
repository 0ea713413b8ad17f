import { closestTag, firstElementChild, inputType, isChecked, isText, type NodeId, nextFlatSibling } from '@lb/dom';
import { nameOf } from '../aria/name.js';
import { InlineText, oneLine } from '../plain-text.js';
import { isInline, MAX_DEPTH, Reader } from '../reader.js';
import type { PageSource, Style, ViewOptions } from '../source.js';
import { cellsOf, isDataTable, rowsOf } from '../tables.js';
import { controlText, textOf } from './text.js';

const MARKS = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*', del: '~~', s: '~~' }));
const MAX_COLUMN_SPAN = 20;

const escapeText = (text: string) => text.replace(/[\\`*[\]]|(?<!\w)_|_(?!\w)|<(?=[a-z/!])/gi, '\\$&');
/** Keeps text at the start of a line from being read as a heading, quote or list item. */
const escapeLineStarts = (text: string) =>
  text.replace(/^(?=#+ |>|[+-] |[-=]{3})/gm, '\\').replace(/^(\d+)(?=[.)] )/gm, '$1\\');
const destination = (url: string) => url.replace(/[ ()]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);

function fenceFor(code: string, shortest: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

class MarkdownWriter {
  private readonly blocks: string[] = [];
  private readonly line = new InlineText();

  constructor(
    private readonly reader: Reader,
    private depth: number,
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

  private inner(element: NodeId): string[] {
    const writer = new MarkdownWriter(this.reader, this.depth);
    const style = this.reader.styleOf(element);
    if (style) writer.children(element, style);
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
    if (!style) return;
    const block = this.asBlock(element);
    const isBlock = !isInline(style.display);
    if (block !== undefined || isBlock) this.block(block ?? '');
    if (block !== undefined) return;
    if (!this.writeInline(element)) this.children(element, style);
    if (isBlock) this.block('');
  }

  private plainText(element: NodeId): string {
    const { source, options, document } = this.reader;
    return textOf({ ...source, document }, { ...options, roots: [element] });
  }

  private asBlock(element: NodeId): string | undefined {
    const { reader } = this;
    const tag = reader.dom.tag(element);
    const frame = reader.frame(element);
    if (frame) return new MarkdownWriter(frame, this.depth).read().join('\n\n');
    if (/^h[1-6]$/.test(tag)) {
      const title = oneLine(this.inner(element).join(' ')).replace(/^(\d+)\\/, '$1');
      return title && `${'#'.repeat(Number(tag[1]))} ${title}`;
    }
    switch (tag) {
      case 'hr':
        return reader.isShown(element) ? '---' : '';
      case 'pre': {
        const code = this.plainText(element);
        return code && `${fenceFor(code, 3)}\n${code}\n${fenceFor(code, 3)}`;
      }
      case 'blockquote':
        return this.inner(element)
          .join('\n\n')
          .replace(/^(?=.|\n)/gm, '> ');
      case 'ul':
      case 'ol':
      case 'menu':
        return this.list(element);
      case 'table':
        return isDataTable(reader.dom, element) ? this.table(element) : undefined;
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
    const mark = MARKS.get(tag);
    const control = controlText(reader, element);
    if (tag === 'br') line.breakLine();
    else if (tag === 'img') {
      const alt = reader.isShown(element) ? escapeText(oneLine(dom.attribute(element, 'alt') ?? '')) : '';
      const source = reader.resolve(dom.attribute(element, 'src')) ?? '';
      line.put(alt && `![${alt}](${source.startsWith('data:') ? '' : destination(source)})`);
    } else if (inputType(dom, element) === 'checkbox' && reader.isShown(element)) {
      line.add(isChecked(dom, element) ? '[x] ' : '[ ] ');
    } else if (control !== undefined) line.add(` ${escapeText(control)} `);
    else if (tag === 'code' && !dom.isElement(dom.firstChild(element))) {
      const code = oneLine(this.plainText(element));
      const padding = code.includes('`') ? ' ' : '';
      this.spaced(element, code && fenceFor(code, 1) + padding + code + padding + fenceFor(code, 1));
    } else if (url) {
      let label = oneLine(
        this.inner(element)
          .map((block) => block.replace(/^#+ /, ''))
          .join(' '),
      );
      if (!label && reader.isShown(element)) label = escapeText(nameOf(reader, element, true).name);
      this.spaced(element, label && `[${label}](${destination(url)})`);
    } else if (mark && !closestTag(dom, dom.parent(element), tag)) {
      const blocks = this.inner(element);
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
      const writer = new MarkdownWriter(reader, this.depth + 1);
      if (dom.isElement(child) && this.depth < MAX_DEPTH) writer.element(child);
      else if (isText(dom, child)) writer.line.add(escapeText(reader.shownText(child, null)));
      writer.block('');
      if (writer.blocks.length === 0) continue;
      const marker = dom.tag(list) === 'ol' ? `${number++}. ` : '- ';
      items.push(marker + writer.blocks.join('\n').replaceAll('\n', `\n${' '.repeat(marker.length)}`));
    }
    return items.join('\n');
  }

  private table(table: NodeId): string {
    const { reader } = this;
    const { dom } = reader;
    const columns = (cell: NodeId) => {
      const span = Math.min(Number.parseInt(dom.attribute(cell, 'colspan') ?? '', 10) || 1, MAX_COLUMN_SPAN);
      const text = oneLine(this.inner(cell).join(' ')).replaceAll('|', '\\|');
      return [text, ...Array<string>(Math.max(span - 1, 0)).fill('')];
    };
    const isDisplayed = (element: NodeId) => reader.styleOf(element) !== null;
    const rows = rowsOf(dom, table)
      .map((row) => cellsOf(dom, row).filter(isDisplayed).flatMap(columns))
      .filter((row) => row.some(Boolean));
    if (rows.length === 0) return '';
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    const header = Array.from({ length: width }, (_, index) => rows[0][index] ?? '');
    const lines = [header, header.map(() => '---'), ...rows.slice(1)].map((row) => `| ${row.join(' | ')} |`);
    const caption =
      dom.tag(firstElementChild(dom, table)) === 'caption' ? this.inner(firstElementChild(dom, table)) : [];
    return [...caption, lines.join('\n')].join('\n\n');
  }
}

/** The visible page as GitHub-flavoured Markdown, with absolute URLs. */
export function markdownOf(source: PageSource, options: ViewOptions = {}): string {
  return new MarkdownWriter(new Reader(source, options), 0).read().join('\n\n');
}
