import type { Style } from './source.js';

/** Control characters could steer a terminal; soft hyphens, zero-width spaces and icon glyphs say nothing. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u00ad\u200b\ue000-\uf8ff\ufeff]/gu;
const NEEDS_CLEANING = /[^ -~]| {2}/;

/** Text as one line, so that a page cannot forge a line of a view. */
export function oneLine(text: string): string {
  return (NEEDS_CLEANING.test(text) ? printable(text).replace(/\s+/g, ' ') : text).trim();
}

export function printable(text: string): string {
  return text.replace(/[\r\f\u0085\u2028\u2029]/g, ' ').replace(UNPRINTABLE, '');
}

export function shorten(text: string, length: number): string {
  return text.length > length
    ? `${text
        .slice(0, length - 1)
        .toWellFormed()
        .trimEnd()}…`
    : text;
}

/** Text without what the views write round raised, lowered and struck text, so that it can be asked for either way. */
export const unmarked = (text: string): string => text.replace(/~~|[\^_{}]/g, '');

const isSpace = (character: string) => (character <= ' ' || character > '~') && /\s/.test(character);

/** Gathers the text of a block as CSS shows it, collapsing spaces across its inline elements. */
export class InlineText {
  private text = '';
  private spaceIsDue = false;
  private atLineStart = true;
  /** How often text has been taken. */
  private takes = 0;
  /** Whether what is added now is struck out, and whether the mark that says so has been written. */
  isStruck = false;
  private isStrikeOpen = false;

  get isEmpty(): boolean {
    return this.text === '';
  }

  add(data: string, style: Style | null = null): void {
    const mode = style?.whiteSpaceCollapse ?? 'collapse';
    if (mode === 'preserve' || mode === 'break-spaces') this.put(printable(data));
    else if (mode === 'collapse') this.addCollapsing(data);
    else {
      for (const [index, line] of data.split('\n').entries()) {
        if (index > 0) this.breakLine();
        this.addCollapsing(line);
      }
    }
  }

  /** Adds text that is final. */
  put(text: string): void {
    if (text === '') return;
    const opens = this.isStruck && !this.isStrikeOpen && text.trim() !== '';
    this.text += `${this.spaceIsDue && !this.atLineStart ? ' ' : ''}${opens ? '~~' : ''}${text}`;
    this.isStrikeOpen ||= opens;
    this.spaceIsDue = false;
    this.atLineStart = text.endsWith('\n');
  }

  space(): void {
    this.spaceIsDue = true;
  }

  breakLine(): void {
    this.spaceIsDue = false;
    this.put('\n');
  }

  /** Strikes out what `fill` adds. Each block gets marks of its own. */
  strike(fill: () => void): void {
    const { isStruck } = this;
    this.isStruck = true;
    fill();
    this.isStruck = isStruck;
    if (!isStruck) this.closeStrike();
  }

  /** Rewrites what `fill` adds, if that stays within the block. */
  rewrite(fill: () => void, change: (text: string) => string): void {
    const [{ length }, { takes }] = [this.text, this];
    fill();
    if (this.takes === takes) this.text = this.text.slice(0, length) + change(this.text.slice(length));
  }

  /** Gives the text so far, and starts afresh. */
  take(): string {
    this.closeStrike();
    this.takes++;
    const { text } = this;
    if (text === '') return '';
    this.text = '';
    this.atLineStart = true;
    return (text[0] === '\n' ? text.replace(/^\n+/, '') : text).trimEnd();
  }

  private closeStrike(): void {
    if (!this.isStrikeOpen) return;
    const words = this.text.trimEnd();
    this.text = `${words}~~${this.text.slice(words.length)}`;
    this.isStrikeOpen = false;
  }

  private addCollapsing(data: string): void {
    if (data === '') return;
    if (isSpace(data[0])) this.space();
    this.put(oneLine(data));
    if (isSpace(data[data.length - 1])) this.space();
  }
}
