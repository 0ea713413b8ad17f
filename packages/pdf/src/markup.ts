// Writes a document as HTML: its outline as a `<nav>`, and each page as a `<section>` that `#page=N` names.
import { escaped, InlineWriter } from './inline.js';
import type { Bookmark, Document, Page, Run, TaggedCell } from './model.js';
import { type Block, blocksOf } from './structure/blocks.js';
import { Headings } from './structure/headings.js';
import { BULLET, type Line, leftOf, linesOf, rightOf, runsOf } from './structure/lines.js';
import { type Parted, partMargins } from './structure/margins.js';

/** The width of a character of code, in ems. */
const PITCH = 0.55;
/** In ems. Shorter lines than this were not wrapped. */
const NARROWEST_COLUMN = 11;
const MOST_SPACES = 80;
/** What a program has put there for want of a title. */
const NO_TITLE =
  /^(untitled|unknown|document\d*|microsoft (word|powerpoint) - .*|.*\.(docx?|pdf|dvi|tex|indd|odt|pptx?|xlsx?|html?))$/i;

const element = (tag: string, content: string, attributes = '') =>
  content ? `<${tag}${attributes}>${content}</${tag}>` : '';
const link = (href: string | undefined, text: string) =>
  href ? element('a', escaped(text), ` href="${escaped(href)}"`) : escaped(text);
const span = (name: string, count: number) => (count > 1 ? ` ${name}=${count}` : '');

const outlineOf = (bookmarks: readonly Bookmark[]): string =>
  element(
    'ul',
    bookmarks.map(({ title, href, children }) => element('li', link(href, title) + outlineOf(children))).join(''),
  );

function codeOf(lines: readonly Line[]): string {
  const margin = lines.reduce((least, line) => Math.min(least, leftOf(line)), Infinity);
  const written = lines.map((line, index) => {
    let [text, x] = [index > 0 && line.y - lines[index - 1].y > 1.9 * line.size ? '\n' : '', margin];
    for (const run of runsOf(line)) {
      const spaces = Math.round((run.left - x) / (PITCH * run.size)) || 0;
      text +=
        ' '.repeat(Math.min(Math.max(spaces, x > margin && run.isSpaced ? 1 : 0), MOST_SPACES)) +
        link(run.href, run.text);
      x = run.right;
    }
    return text;
  });
  const isLink = lines.length === 1 && runsOf(lines[0]).some(({ href }) => href);
  return element(isLink ? 'p' : 'pre', written.join('\n'));
}

class Writer {
  /** The first heading of the first level. */
  title = '';
  private readonly inline: InlineWriter;
  private readonly headings: Headings;

  constructor(private readonly document: Document) {
    this.inline = new InlineWriter(document);
    this.headings = new Headings(document);
  }

  page({ number, fields, notes, bareLinks, lack }: Page, { head, body, foot }: Parted): string {
    const mark = this.document.pages.length > 1 ? element('p', `[page ${number}]`) : '';
    const rows = fields.map(([name, value]) => `<tr><td>${escaped(name)}<td>${escaped(value)}`).join('');
    const content = [
      element('header', mark + element('p', this.flow(head))),
      blocksOf(body)
        .map((block) => this.block(block, number))
        .join('')
        .replaceAll('</ul><ul>', ''),
      rows && element('table', `<tr><th>Field<th>Value${rows}`),
      ...notes.map((note) => element('p', escaped(`[${note}]`))),
      ...bareLinks.map((href) => element('p', link(href, href))),
      lack ? element('p', `[this page is ${lack}]`) : '',
      element('footer', this.flow(foot)),
    ];
    return `<section id="page=${number}">${content.join('')}</section>`;
  }

  private flow(runs: readonly Run[]): string {
    return this.inline.write(linesOf(runs).map(runsOf));
  }

  private block(block: Block, page: number): string {
    if (block.kind === 'tagged') {
      const cellOf = (cell: TaggedCell) =>
        `<${cell.isHeader ? 'th' : 'td'}${span('rowspan', cell.rowSpan)}${span('colspan', cell.columnSpan)}>${this.flow(block.cells.get(cell) ?? [])}`;
      return element('table', block.table.rows.map((row) => `<tr>${row.map(cellOf).join('')}`).join(''));
    }
    if (block.kind === 'table') {
      const rows = block.rows.map((row) =>
        row.map((slot) => `<td${span('colspan', slot.span)}>${this.inline.write(slot.cell?.lines ?? [])}`),
      );
      return element('table', rows.map((row) => `<tr>${row.join('')}`).join(''));
    }
    const { kind, lines } = block;
    const level = kind === 'item' ? 0 : this.headings.levelOf(lines, page);
    if (level === 1) this.title ||= this.inline.write(lines.map(runsOf)).replace(/<[^>]*>/g, '');
    if (level) return element(`h${level}`, this.inline.write(lines.map(runsOf)));
    if (kind === 'code') return codeOf(lines);
    const runs = lines.map(runsOf);
    if (kind === 'item') {
      const [first, ...rest] = runs[0];
      if (BULLET.test(first.text) && rest.length > 0) runs[0] = rest;
      else if (first.text[1] === ' ' && BULLET.test(first.text[0]))
        runs[0] = [{ ...first, text: first.text.slice(2) }, ...rest];
    }
    const widest = lines.reduce((most, line) => Math.max(most, rightOf(line) - leftOf(line)), 0);
    // The next line's first word would have fitted.
    const breaks = (index: number) => {
      const line = lines[index];
      const [word] = runs[index + 1][0].text.split(' ');
      return (
        widest < NARROWEST_COLUMN * line.size ||
        widest - (rightOf(line) - leftOf(line)) > (0.6 * word.length + 3) * line.size
      );
    };
    const text = this.inline.write(runs, breaks);
    return kind === 'item' ? element('ul', element('li', text)) : element('p', text);
  }
}

export function markupOf(document: Document): string {
  const { pages, outline, author, date } = document;
  const writer = new Writer(document);
  const parted = partMargins(pages);
  const sections = pages.map((page, at) => writer.page(page, parted[at])).join('\n');
  const title = document.title && !NO_TITLE.test(document.title) ? escaped(document.title) : writer.title;
  const metas = Object.entries({ author, date }).map(
    ([name, value]) => value && `<meta name=${name} content="${escaped(value)}">`,
  );
  const nav = element('nav', outlineOf(outline), ' aria-label=Outline');
  return `<!doctype html><html data-from=pdf><meta charset=utf-8>${element('title', title)}${metas.join('')}${nav}<main>${sections}</main>`;
}
