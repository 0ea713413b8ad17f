import { tabSize } from '@lb/css';
import { type Box, Flag, TextBox } from '../boxes/box.js';
import { traitsOf } from '../boxes/traits.js';
import { edgesOf } from '../sizing/edges.js';
import { breaksBetween, isAlphanumeric } from '../text/breaks.js';
import { Close, type InlineRun, type Item } from './run.js';

export const Piece = {
  Text: 0,
  Atomic: 1,
  Open: 2,
  Close: 3,
  /** A float, an out-of-flow box or a `<wbr>`, which takes no room on the line. */
  Aside: 4,
  Newline: 5,
} as const;

/** Whether a line may end after a piece. */
export const Break = { Never: 0, LastResort: 1, Allowed: 2 } as const;

const SPACE = 32;
const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
/** Stands for an atomic inline as the previous character. */
const OBJECT = 0xfffc;

/** A letter of such a script, or a control character that may turn text round. */
function isRightToLeft(code: number): boolean {
  if (code <= 0x8ff || (code >= 0xfb1d && code <= 0xfefc)) return true;
  if (code < 0x2100) return code === 0x200f || code === 0x202b || code === 0x202e || code === 0x2067;
  return (code >= 0x10800 && code <= 0x10fff) || (code >= 0x1e800 && code <= 0x1efff);
}

function letterAt(text: string, index: number): number {
  const code = index < text.length ? text.charCodeAt(index) : 0;
  return code >= 97 && code <= 122 ? code : 0;
}

/**
 * A run cut at each place where a line may break, as columns. One instance serves every run in turn: whatever is
 * inside atomic inlines and floats has been laid out before the cutting starts.
 */
class Pieces {
  count = 0;
  kinds = new Uint8Array(256);
  breaks = new Uint8Array(256);
  /** The index of the item in the run. */
  items = new Int32Array(256);
  /** The first character of text. */
  codes = new Int32Array(256);
  /** Where in its text a piece starts. */
  starts = new Int32Array(256);
  widths = new Float64Array(256);
  /** How much of the width is white space that hangs at the end of a line. */
  spaces = new Float64Array(256);
  /** Some text or box runs from right to left. */
  hasRightToLeft = false;
  hasCutWords = false;

  /** The last two characters, 0 at the start of a line. */
  private before = 0;
  private earlier = 0;
  private collapsing = true;
  /** Whether the nearest box round both the last content and the next lets lines wrap. */
  private wrapsHere = true;
  private spaceWraps = false;
  /** The width since the last newline, for tab stops. */
  private column = 0;

  /** Words wider than `limit` are cut into characters where the style allows. `widthOf` measures atomic inlines. */
  cut(run: InlineRun, basis: number, limit: number, widthOf: (box: Box) => number): void {
    this.count = this.before = this.earlier = this.column = 0;
    this.collapsing = true;
    this.hasRightToLeft = this.hasCutWords = false;
    for (let index = 0; index < run.items.length; index++) {
      const item: Item = run.items[index];
      if (item instanceof TextBox) this.addText(item, index, limit);
      else if (item instanceof Close) {
        const { right, marginRight, left, marginLeft } = edgesOf(item.box, basis);
        this.add(Piece.Close, index, item.box.style.direction === 'rtl' ? left + marginLeft : right + marginRight);
        this.wrapsHere = (item.box.parent as Box).traits.wraps;
      } else if (item.kind === 'inline') {
        const { right, marginRight, left, marginLeft } = edgesOf(item, basis);
        this.hasRightToLeft ||= item.style.direction === 'rtl';
        this.add(Piece.Open, index, item.style.direction === 'rtl' ? right + marginRight : left + marginLeft);
      } else if (item.is(Flag.SoftBreak)) {
        this.add(Piece.Aside, index, 0);
        this.breaks[this.count - 1] = Break.Allowed;
      } else if (item.kind === 'break') this.addNewline(index);
      else if (item.is(Flag.InlineLevel))
        this.addAtomic(Piece.Atomic, index, widthOf(item), (item.parent as Box).traits.wraps);
      else this.add(Piece.Aside, index, 0);
    }
  }

  add(kind: number, item: number, width: number, space = 0, code = 0, start = 0): void {
    if (this.count === this.kinds.length) this.grow();
    const at = this.count++;
    this.kinds[at] = kind;
    this.breaks[at] = Break.Never;
    this.items[at] = item;
    this.codes[at] = code;
    this.starts[at] = start;
    this.widths[at] = width;
    this.spaces[at] = space;
    this.column += width;
  }

  /** A break falls outside the boxes that start at it. */
  private allowBreak(kind: number): void {
    let at = this.count - 1;
    while (at >= 0 && this.kinds[at] === Piece.Open) at--;
    if (at >= 0 && this.breaks[at] < kind) this.breaks[at] = kind;
  }

  private addNewline(item: number, start = 0): void {
    this.add(Piece.Newline, item, 0, 0, 0, start);
    this.before = this.earlier = this.column = 0;
    this.collapsing = true;
  }

  private addAtomic(kind: number, item: number, width: number, wraps: boolean): void {
    if (this.before !== 0 && (this.wrapsHere || (this.before === SPACE && this.spaceWraps)))
      this.allowBreak(Break.Allowed);
    this.add(kind, item, width);
    this.before = OBJECT;
    this.collapsing = false;
    this.wrapsHere = wraps;
  }

  private addText(box: TextBox, item: number, limit: number): void {
    const { text, style } = box;
    const { font, wraps } = traitsOf(style);
    if (box.fixedWidth >= 0) {
      this.addAtomic(Piece.Text, item, box.fixedWidth, false);
      this.collapsing = true;
      return;
    }
    const { whiteSpaceCollapse, letterSpacing, wordBreak } = style;
    const keepsSpaces = whiteSpaceCollapse === 'preserve' || whiteSpaceCollapse === 'break-spaces';
    const hangs = !keepsSpaces || (wraps && whiteSpaceCollapse === 'preserve');
    const breaksAll = wordBreak === 'break-all';
    // Only `anywhere` counts towards the min-content width, which is cut with a limit of 0.
    const mayCut =
      wraps &&
      (wordBreak === 'break-word' ||
        style.overflowWrap === 'anywhere' ||
        (style.overflowWrap === 'break-word' && limit > 0));
    const { direct } = font;
    let { before, earlier, collapsing } = this;
    let start = -1;
    let width = 0;
    let space = 0;
    let kerned = 0;
    for (let i = 0; i <= text.length; i++) {
      let code = i < text.length ? text.charCodeAt(i) : -1;
      const isNewline = code === LINE_FEED && whiteSpaceCollapse !== 'collapse';
      if (code <= SPACE && !isNewline && (code === SPACE || code === LINE_FEED || code === TAB || code === RETURN)) {
        if (collapsing && !keepsSpaces) continue;
        const advance =
          code === TAB && keepsSpaces
            ? this.tabWidth(box, width)
            : font.advance(SPACE) + letterSpacing + style.wordSpacing + (kerned ? font.kerning(kerned, SPACE) : 0);
        if (start < 0) start = i;
        width += advance;
        if (hangs) space += advance;
        earlier = before;
        before = kerned = SPACE;
        collapsing = !keepsSpaces;
        this.spaceWraps = wraps;
        continue;
      }
      if (code >= 0xd800) code = text.codePointAt(i) as number;
      let breaks = false;
      if (code >= 0 && !isNewline && before !== 0) {
        const allowed = start < 0 ? this.wrapsHere || (before === SPACE && this.spaceWraps) : wraps;
        const plain = !breaksAll && code < 128 && isAlphanumeric(before) && before < 128;
        breaks =
          allowed &&
          !plain &&
          (before === SPACE || before === OBJECT || breaksBetween(earlier, before, code, wordBreak));
      }
      const kerning = kerned !== 0 && code >= 0 ? font.kerning(kerned, code) : 0;
      if (before === SPACE && start >= 0) {
        width += kerning;
        if (hangs) space += kerning;
      }
      const owed = before === SPACE ? 0 : kerning;
      if (start >= 0 && (breaks || code < 0 || isNewline)) {
        if (mayCut && width - space > limit) this.addCharacters(box, item, start, i, space);
        else this.add(Piece.Text, item, width, space, text.charCodeAt(start), start);
        start = -1;
        width = 0;
      }
      space = 0;
      if (code < 0) break;
      if (isNewline) {
        this.addNewline(item, i);
        before = earlier = kerned = 0;
        collapsing = true;
        continue;
      }
      if (breaks) this.allowBreak(Break.Allowed);
      if (start < 0) start = i;
      const advance = code < 256 && direct[code] >= 0 ? direct[code] : font.advance(code);
      width += advance + owed + (advance > 0 ? letterSpacing : 0);
      if (code >= 0x590) {
        this.hasRightToLeft ||= isRightToLeft(code);
        if (code > 0xffff) i++;
      }
      earlier = before;
      before = code;
      collapsing = false;
      // Most of any text is the rest of a word in small letters, where no line can break.
      for (
        let next = before < 128 && !breaksAll && isAlphanumeric(before) ? letterAt(text, i + 1) : 0;
        next !== 0 && direct[next] >= 0;
        next = letterAt(text, i + 1)
      ) {
        width += direct[next] + font.kerning(before, next) + letterSpacing;
        earlier = before;
        before = next;
        i++;
      }
      kerned = before;
    }
    if (this.count > 0 && this.items[this.count - 1] === item) this.wrapsHere = wraps;
    this.before = before;
    this.earlier = earlier;
    this.collapsing = collapsing;
  }

  private addCharacters({ text, style }: TextBox, item: number, start: number, end: number, space: number): void {
    const { font } = traitsOf(style);
    let at = start;
    this.hasCutWords = true;
    for (const character of text.slice(start, end).trimEnd()) {
      const code = character.codePointAt(0) as number;
      const advance = font.advance(code);
      if (at > start && advance > 0) this.allowBreak(Break.LastResort);
      this.add(Piece.Text, item, advance + style.letterSpacing, 0, code, at);
      at += character.length;
    }
    if (space > 0) this.add(Piece.Text, item, space, space, SPACE, at);
  }

  private tabWidth({ style }: TextBox, pending: number): number {
    const space = traitsOf(style).font.advance(SPACE);
    const stop = tabSize(style, space);
    const rest = stop > 0 ? stop - ((this.column + pending) % stop) : 0;
    return rest < space / 2 ? rest + stop : rest;
  }

  private grow(): void {
    const doubled = <T extends Uint8Array | Int32Array | Float64Array>(column: T): T => {
      const wider = new (column.constructor as new (length: number) => T)(column.length * 2);
      wider.set(column);
      return wider;
    };
    this.kinds = doubled(this.kinds);
    this.breaks = doubled(this.breaks);
    this.items = doubled(this.items);
    this.codes = doubled(this.codes);
    this.starts = doubled(this.starts);
    this.widths = doubled(this.widths);
    this.spaces = doubled(this.spaces);
  }
}

export const pieces = new Pieces();
