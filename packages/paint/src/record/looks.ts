// The values of a style that only painting reads.
import {
  type Cascaded,
  type ComputedStyle,
  cascadedValue,
  type Length,
  parseLength,
  quantityOf,
  rgbaOf,
  serializeToken,
  serializeTokens,
  splitAt,
  type Token,
  unitsOf,
} from '@lb/css';
import type { Color } from '../display-list.js';
import type { Recording } from './context.js';

export const BLACK: Color = [0, 0, 0, 1];
export const WHITE: Color = [255, 255, 255, 1];
export const CLEAR: Color = [0, 0, 0, 0];

const DARK_COLORS: Record<string, Color | undefined> = {
  canvas: [18, 18, 18, 1],
  canvastext: WHITE,
  field: [59, 59, 59, 1],
  fieldtext: WHITE,
  buttonface: [107, 107, 107, 1],
  buttontext: WHITE,
  '-webkit-link': [158, 158, 255, 1],
};

export const faded = ([red, green, blue, alpha]: Color, opacity: number): Color => [red, green, blue, alpha * opacity];

export function darkened([red, green, blue, alpha]: Color): Color {
  const brightest = Math.max(red, green, blue, 1);
  const factor = Math.max(0, brightest - 84) / brightest;
  return [red * factor, green * factor, blue * factor, alpha];
}

export interface Shadow {
  readonly x: number;
  readonly y: number;
  /** A standard deviation. */
  readonly blur: number;
  readonly spread: number;
  readonly color: Color;
  readonly isInset: boolean;
}

export class Looks {
  private readonly values = new Map<string, Cascaded>();
  private ownColor: Color | undefined;

  constructor(
    readonly style: ComputedStyle,
    private readonly recording: Recording,
  ) {}

  get parent(): Looks | null {
    const { parent } = this.style.source;
    return parent && this.recording.looksOf(parent);
  }

  value(property: string): Cascaded {
    let value = this.values.get(property);
    if (!value) {
      value = cascadedValue(this.style, property, (parent) => this.recording.looksOf(parent).value(property));
      this.values.set(property, value);
    }
    return value;
  }

  tokens(property: string): readonly Token[] {
    return this.value(property).tokens;
  }

  /** The parts of a list, between its commas. */
  layers(property: string): (readonly Token[])[] {
    return splitAt(this.tokens(property), ',');
  }

  keyword(property: string): string {
    return this.tokens(property)[0]?.keyword ?? '';
  }

  /** Whether the page, and not the default sheet, has given it a value. */
  isAuthored(property: string): boolean {
    const { origin, holder } = this.value(property);
    return holder === this.style && origin !== undefined && origin !== 'default';
  }

  length(token: Token | undefined): Length | undefined {
    const { zoom, unzoomed } = this.style.source;
    const length = token && parseLength(token, unitsOf(unzoomed ?? this.style));
    return typeof length === 'number' ? length * zoom : length;
  }

  pixels(token: Token | undefined): number | undefined {
    const length = this.length(token);
    return typeof length === 'number' ? length : undefined;
  }

  /** A number, a percentage as a share of one, or an angle in degrees. */
  number(token: Token | undefined): number | undefined {
    const quantity = token && quantityOf(token, unitsOf(this.style));
    return quantity?.kind === 'percentage' ? (quantity.percent ?? 0) / 100 : quantity?.value;
  }

  /** It is printed without its backgrounds. */
  get savesInk(): boolean {
    return this.recording.print?.background === false && this.keyword('print-color-adjust') !== 'exact';
  }

  get isDark(): boolean {
    if (this.recording.print) return false;
    const schemes = this.tokens('color-scheme').map(({ keyword }) => keyword);
    const preferred = this.style.source.environment.viewport.media?.features['prefers-color-scheme'];
    return schemes.includes('dark') && (preferred === 'dark' || !schemes.includes('light'));
  }

  get currentColor(): Color {
    if (this.ownColor) return this.ownColor;
    const { tokens, holder, origin } = this.value('color');
    const inherited = () => this.parent?.currentColor ?? BLACK;
    if (!origin) this.ownColor = this.isDark ? WHITE : BLACK;
    else if (holder !== this.style) this.ownColor = this.recording.looksOf(holder).currentColor;
    else this.ownColor = this.parseColor(tokens[0], inherited) ?? inherited();
    return this.ownColor;
  }

  color(property: string): Color {
    const { tokens, origin } = this.value(property);
    // The catalog has the initial values as Chromium resolves them, in black.
    if (!origin && /^(border|outline|text-decoration|-webkit-text|column-rule)-/.test(property))
      return this.currentColor;
    return this.parseColor(tokens[0]) ?? CLEAR;
  }

  parseColor(token: Token | undefined, current = () => this.currentColor): Color | undefined {
    if (!token) return undefined;
    if (token.keyword === 'currentcolor') return current();
    const dark = Object.hasOwn(DARK_COLORS, token.keyword) && this.isDark ? DARK_COLORS[token.keyword] : undefined;
    const plain = dark ?? rgbaOf(token);
    if (plain || token.type !== 'function' || quantityOf(token, () => 1)) return plain;
    if (token.value === 'light-dark')
      return this.parseColor(splitAt(token.children, ',')[Number(this.isDark)]?.[0], current);
    const write = (part: Token): string => {
      const known = part !== token && (part.keyword || part.value === 'light-dark') && this.parseColor(part, current);
      return known ? `rgba(${known})` : serializeToken(part, (inner) => serializeTokens(inner, write));
    };
    return this.recording.pixels.parseColor(write(token));
  }

  shadow(tokens: readonly Token[]): Shadow {
    const [x = 0, y = 0, radius = 0, spread = 0] = tokens.flatMap((token) => this.pixels(token) ?? []);
    const color = tokens.map((token) => this.parseColor(token)).find(Boolean) ?? this.currentColor;
    return { x, y, blur: radius / 2, spread, color, isInset: tokens.some(({ keyword }) => keyword === 'inset') };
  }

  /** From back to front. */
  shadows(property: 'box-shadow' | 'text-shadow'): Shadow[] {
    if (this.keyword(property) === 'none') return [];
    const shadows = this.layers(property).map((tokens) => this.shadow(tokens));
    return shadows.filter(({ color }) => color[3] > 0).reverse();
  }
}
