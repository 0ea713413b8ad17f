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

const isSpace = (character: string) => (character <= ' ' || character > '~') && /\s/.test(character);

/** Gathers the text of a block as CSS shows it, collapsing spaces across its inline elements. */
export class InlineText {
  private text = '';
  private spaceIsDue = false;
  private atLineStart = true;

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
    this.text += this.spaceIsDue && !this.atLineStart ? ` ${text}` : text;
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

  /** Gives the text so far, and starts afresh. */
  take(): string {
    const { text } = this;
    if (text === '') return '';
    this.text = '';
    this.atLineStart = true;
    return (text[0] === '\n' ? text.replace(/^\n+/, '') : text).trimEnd();
  }

  private addCollapsing(data: string): void {
    if (data === '') return;
    if (isSpace(data[0])) this.space();
    this.put(oneLine(data));
    if (isSpace(data[data.length - 1])) this.space();
  }
}
