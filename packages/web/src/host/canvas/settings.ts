// Which values a context's attributes take, and how each is read back.
import { isColor, parseTokens, rgbaOf, serializeColor, serializeNumber, supportsDeclaration } from '@lb/css';
import type { Value } from '@lb/js';
import { IDENTITY } from '@lb/layout/boxes';
import { type DrawingState, styleWith } from '@lb/paint';

export interface State extends DrawingState {
  readonly imageSmoothingQuality: string;
  /** For a gradient or pattern: how many states were saved when it was set, by which the guest finds its object. */
  readonly fillStyleDepth: number;
  readonly strokeStyleDepth: number;
}

/** Gives what the canvas element's style has, for the values that depend on it. */
export type Surroundings = () => { readonly color: string; readonly fontSize: number };

/** Those of a canvas that is in no document. */
export const detached: Surroundings = () => ({ color: 'black', fontSize: 10 });

/** Undefined for a value that is ignored. */
type Check = (value: Value, surroundings: Surroundings) => Value | undefined;

export const INITIAL_STATE: State = {
  matrix: IDENTITY,
  clips: [],
  fillStyle: '#000000',
  strokeStyle: '#000000',
  fillStyleDepth: 0,
  strokeStyleDepth: 0,
  globalAlpha: 1,
  globalCompositeOperation: 'source-over',
  imageSmoothingEnabled: true,
  imageSmoothingQuality: 'low',
  filter: 'none',
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  shadowBlur: 0,
  shadowColor: 'rgba(0, 0, 0, 0)',
  lineWidth: 1,
  lineCap: 'butt',
  lineJoin: 'miter',
  miterLimit: 10,
  dashes: [],
  lineDashOffset: 0,
  font: '10px sans-serif',
  textAlign: 'start',
  textBaseline: 'alphabetic',
  direction: 'ltr',
  letterSpacing: '0px',
  wordSpacing: '0px',
};

const COMPOSITING = new Set(
  `copy source-over source-in source-out source-atop destination-over destination-in destination-out destination-atop xor
  lighter clear multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion
  hue saturation color luminosity`.split(/\s+/),
);
const NEEDS_CASCADE = /^\s*(inherit|initial|unset|revert(-layer)?)\s*$|var\(|[;!]/i;

/** A chart sets the same few colours and fonts for each thing that it draws. */
const MOST_KEPT = 500;
const LONGEST_KEPT = 200;

/** Keeps the answers that did not depend on the canvas's element. */
function remembering(read: (text: string, surroundings: Surroundings) => string | undefined) {
  const known = new Map<string, string>();
  return (text: string, surroundings = detached): string | undefined => {
    if (known.has(text)) return known.get(text);
    let hasAsked = false;
    const answer = read(text, () => {
      hasAsked = true;
      return surroundings();
    });
    if (known.size >= MOST_KEPT) known.clear();
    if (answer !== undefined && !hasAsked && text.length <= LONGEST_KEPT) known.set(text, answer);
    return answer;
  };
}

/** https://html.spec.whatwg.org/#serialisation-of-a-color. Undefined if it is no colour. */
export const colorOf: (text: string, surroundings?: Surroundings) => string | undefined = remembering(
  (text, surroundings) => {
    const [token, extra] = parseTokens(text);
    if (!token || extra || !isColor(token)) return undefined;
    if (token.keyword === 'currentcolor') return colorOf(surroundings().color);
    const rgba = rgbaOf(token);
    if (rgba?.[3] !== 1) return serializeColor(token) ?? text.trim();
    return `#${((1 << 24) | (rgba[0] << 16) | (rgba[1] << 8) | rgba[2]).toString(16).slice(1)}`;
  },
);

const fontOf = remembering((text, surroundings) => {
  if (NEEDS_CASCADE.test(text) || !supportsDeclaration('font', text)) return undefined;
  const parentSize = /\d(em|ex|ch|%)|larger|smaller/i.test(text) ? surroundings().fontSize : undefined;
  const { fontStyle, fontWeight, fontSize, fontFamily } = styleWith(`font: ${text}`, parentSize);
  const weight = fontWeight === 700 ? 'bold ' : fontWeight === 400 ? '' : `${fontWeight} `;
  return `${fontStyle === 'normal' ? '' : 'italic '}${weight}${serializeNumber(fontSize)}px ${fontFamily.text}`;
});

const numberThat =
  (isValid: (value: number) => boolean): Check =>
  (value) =>
    typeof value === 'number' && Number.isFinite(value) && isValid(value) ? value : undefined;
const textThat =
  (read: (text: string, surroundings: Surroundings) => string | undefined): Check =>
  (value, surroundings) =>
    typeof value === 'string' ? read(value, surroundings) : undefined;

const [anyNumber, positive] = [numberThat(() => true), numberThat((value) => value > 0)];
/** The bindings have checked it against its enumeration. */
const keyword = textThat((text) => text);
const spacing = textThat((text) =>
  /^-?[\d.]+(px|r?em|ex|ch|pt|pc|in|[cm]m)$/i.test(text) ? text.toLowerCase() : undefined,
);

export const CHECKS = new Map<string, Check>(
  Object.entries({
    fillStyle: textThat(colorOf),
    strokeStyle: textThat(colorOf),
    globalAlpha: numberThat((value) => value >= 0 && value <= 1),
    globalCompositeOperation: textThat((text) => (COMPOSITING.has(text) ? text : undefined)),
    imageSmoothingEnabled: (value) => value === true,
    imageSmoothingQuality: keyword,
    filter: textThat((text) => (!NEEDS_CASCADE.test(text) && supportsDeclaration('filter', text) ? text : undefined)),
    shadowOffsetX: anyNumber,
    shadowOffsetY: anyNumber,
    shadowBlur: numberThat((value) => value >= 0),
    shadowColor: textThat(colorOf),
    lineWidth: positive,
    lineCap: keyword,
    lineJoin: keyword,
    miterLimit: positive,
    lineDashOffset: anyNumber,
    font: textThat(fontOf),
    textAlign: keyword,
    textBaseline: keyword,
    direction: textThat((text) => (text === 'rtl' ? text : 'ltr')),
    letterSpacing: spacing,
    wordSpacing: spacing,
  } satisfies Record<string, Check>),
);
