import { canonicalName, isCustomProperty, longhandsOf, SHORTHANDS } from '../properties/catalog.js';
import { isDeclarationValue, parseValue } from '../properties/specified.js';
import { boundedCache } from '../syntax/bounded-cache.js';
import { splitDeclarations } from '../syntax/declarations.js';
import { serializeIdentifier } from '../syntax/serialize.js';
import { parseTokens } from '../syntax/tokens.js';
import { writeShorthand } from './write-shorthand.js';
import { writeSpecified } from './write-value.js';

interface Entry {
  /** Empty for part of a shorthand that waits for variables. */
  readonly text: string;
  readonly important: boolean;
  /** The shorthand that set it, where its text is the only way to write that shorthand. */
  readonly from: { readonly name: string; readonly text: string } | null;
}

/** The shorthands that hold a longhand, widest first. */
const shorthandsWith = boundedCache(1000, (longhand) =>
  [...SHORTHANDS]
    .filter(([, longhands]) => longhands.includes(longhand))
    .sort((a, b) => b[1].length - a[1].length)
    .map(([name]) => name),
);

const identifierOf = boundedCache(2000, serializeIdentifier);

/** Shorthands whose parts lb tells apart only roughly, since layout never reads them. */
const KEPT_AS_WRITTEN =
  /^(border-image|-webkit-mask-box-image|offset|animation-range|(scroll|view)-timeline|timeline-|.*rule-inset|rule$)/;

/** The declarations of a `style` attribute or a rule, by longhand: https://drafts.csswg.org/cssom/#css-declaration-blocks */
export class DeclarationBlock {
  private readonly entries = new Map<string, Entry>();
  /** What `toString` gave, until the next change. */
  private written: string | undefined;

  static parse(text: string, quirks = false): DeclarationBlock {
    const block = new DeclarationBlock(quirks);
    const declarations = splitDeclarations(text);
    for (const { name, value, important } of declarations.sort((a, b) => Number(a.important) - Number(b.important))) {
      for (const [longhand, entry] of block.entriesFor(canonicalName(name), value, important) ?? []) {
        block.entries.delete(longhand);
        block.entries.set(longhand, entry);
      }
    }
    return block;
  }

  /** In quirks mode, some properties take a bare number as pixels. */
  constructor(private readonly quirks = false) {}

  get length(): number {
    return this.entries.size;
  }

  item(index: number): string {
    return [...this.entries.keys()][index] ?? '';
  }

  get(property: string): string {
    const name = canonicalName(property);
    if (!SHORTHANDS.has(name)) return this.entries.get(name)?.text ?? '';
    const entries = longhandsOf(name).map((longhand) => this.entries.get(longhand));
    const [first] = entries;
    if (!first || entries.some((entry) => entry?.important !== first.important)) return '';
    if (first.from?.name === name && entries.every((entry) => entry?.from === first.from)) return first.from.text;
    if (entries.some((entry) => !entry?.text || entry.text.includes('var('))) return '';
    return writeShorthand(name, (longhand) => this.entries.get(longhand)?.text ?? '', false);
  }

  priority(property: string): 'important' | '' {
    return longhandsOf(canonicalName(property)).every((longhand) => this.entries.get(longhand)?.important)
      ? 'important'
      : '';
  }

  /** Returns whether the block changed. An invalid value changes nothing, and an empty one removes the property. */
  set(property: string, value: string, important = false): boolean {
    const { size } = this.entries;
    if (value === '') {
      this.remove(property);
      return this.entries.size < size;
    }
    let changed = false;
    for (const [longhand, entry] of this.entriesFor(canonicalName(property), value.trim(), important) ?? []) {
      const old = this.entries.get(longhand);
      changed ||= old?.text !== entry.text || old.important !== important || old.from?.text !== entry.from?.text;
      // A shorthand is written as it was given only while all its longhands come from one declaration.
      if (old?.from || entry.from) this.written = undefined;
      this.entries.set(longhand, entry);
    }
    if (changed) this.written = undefined;
    return changed;
  }

  /** Returns the value that the property had. */
  remove(property: string): string {
    const old = this.get(property);
    for (const longhand of longhandsOf(canonicalName(property)))
      if (this.entries.delete(longhand)) this.written = undefined;
    return old;
  }

  toString(): string {
    this.written ??= this.serialize();
    return this.written;
  }

  /** https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block */
  private serialize(): string {
    const done = new Set<string>();
    const parts: string[] = [];
    const isWhole = (shorthand: string) =>
      longhandsOf(shorthand).every((other) => this.entries.has(other) && !done.has(other));
    for (const [longhand, { text, important }] of this.entries) {
      if (done.has(longhand)) continue;
      if (isCustomProperty(longhand)) {
        parts.push(`${identifierOf(longhand)}: ${text}${important ? ' !important' : ''};`);
        continue;
      }
      const shorthand = shorthandsWith(longhand).find((name) => isWhole(name) && this.get(name));
      for (const covered of longhandsOf(shorthand ?? longhand)) done.add(covered);
      const declaration = shorthand ? `${shorthand}: ${this.get(shorthand)}` : `${identifierOf(longhand)}: ${text}`;
      parts.push(`${declaration}${important ? ' !important' : ''};`);
    }
    return parts.join(' ');
  }

  private entriesFor(name: string, text: string, important: boolean): [string, Entry][] | null {
    if (isCustomProperty(name))
      return isDeclarationValue(parseTokens(text)) ? [[name, { text, important, from: null }]] : null;
    const parsed = name ? parseValue(name, text, this.quirks) : null;
    if (parsed === null) return null;
    const from = SHORTHANDS.has(name) && (parsed === 'pending' || KEPT_AS_WRITTEN.test(name)) ? { name, text } : null;
    if (parsed === 'pending')
      return longhandsOf(name).map((longhand) => [longhand, { text: from ? '' : text, important, from }]);
    return [...parsed].map(([longhand, specified]) => {
      const isMedium = specified.implied && /^(border-(?!image).*|outline)-width$/.test(longhand);
      return [longhand, { text: isMedium ? 'medium' : writeSpecified(longhand, specified), important, from }];
    });
  }
}
