// Which blocks are headings: those that the tags or the outline name, and else those that stand out.
import type { Bookmark, Document } from '../model.js';
import { type Line, plainText, runsOf } from './lines.js';

const LARGER = 1.15;
const MOST_LINES = 3;
const LONGEST = 200;

/** Without its number, which an outline may or may not have. */
const keyOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^(chapter |appendix )?[\d. ]+/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

export class Headings {
  /** The size of most of the text, and the larger sizes from the largest down. */
  private readonly bodySize: number;
  private readonly sizes: number[];
  private readonly named = new Map<string, number>();
  private readonly titleSize: number;
  private readonly isTagged: boolean;

  constructor({ pages, outline }: Document) {
    const amounts = new Map<number, number>();
    for (const { runs } of pages)
      for (const { size, text } of runs)
        amounts.set(Math.round(size), (amounts.get(Math.round(size)) ?? 0) + text.length);
    [this.bodySize] = [...amounts].sort((a, b) => b[1] - a[1])[0] ?? [0];
    this.sizes = [...amounts]
      .flatMap(([size, amount]) => (size >= LARGER * this.bodySize && amount > 3 ? size : []))
      .sort((a, b) => b - a);
    this.titleSize = pages[0].runs.reduce((most, { size, text }) => Math.max(most, text.length > 3 ? size : 0), 0);
    this.isTagged = pages.some(({ runs }) => runs.some(({ tag }) => tag?.headingLevel));
    this.name(outline, 1);
  }

  /** 0 for a block that is no heading. */
  levelOf(lines: readonly Line[], page: number): number {
    if (lines.length > MOST_LINES) return 0;
    const runs = lines.flatMap(runsOf);
    const text = plainText(runs);
    const tagged = runs[0].tag?.headingLevel;
    if (tagged || text.length > LONGEST || !/\p{L}.*\p{L}/u.test(text) || /(\. ?){5}/.test(text)) return tagged ?? 0;
    const rank = this.sizes.indexOf(Math.round(lines[0].size)) + 1;
    const isBold = runs.every((run) => run.isBold);
    const named = this.named.get(`#page=${page} ${keyOf(text)}`);
    // The largest text of the first page is the title, above all that the outline names.
    if (named) return Math.min(named + 1, 6);
    if (rank && page === 1 && lines[0].size >= this.titleSize) return 1;
    if (this.isTagged) return 0;
    const depth = /^\d+((\.\d+)*)\.? \p{Lu}/u.exec(text)?.[1].split('.').length;
    if (depth && (rank || isBold)) return Math.min(depth + 1, 6);
    return rank && !/[,;.]$/.test(text) ? Math.min(Math.max(rank, 2), 4) : 0;
  }

  private name(bookmarks: readonly Bookmark[], level: number): void {
    for (const { title, href, children } of bookmarks) {
      this.named.set(`${href} ${keyOf(title)}`, level);
      this.name(children, level + 1);
    }
  }
}
