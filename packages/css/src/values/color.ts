import { COLORS } from '../properties/generated/data.js';
import { serializeNumber } from '../syntax/serialize.js';
import { isDelim, type Token } from '../syntax/tokens.js';
import { quantityOf } from './calc.js';

type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

const SYSTEM_COLORS = `canvas fff canvastext 000 linktext 00e visitedtext 551a8b activetext f00 buttonface efefef
  buttontext 000 buttonborder 000 field fff fieldtext 000 highlight 0041c6cc highlighttext fff selecteditem 1967d2
  selecteditemtext fff mark ff0 marktext 000 graytext 808080 accentcolor 0075ff accentcolortext fff window fff
  windowtext 000 windowframe 000 menu fff menutext 000 threedface efefef threedshadow 000 threedhighlight 000
  threeddarkshadow 000 threedlightshadow 000 buttonshadow efefef buttonhighlight efefef infobackground fff infotext 000
  scrollbar fff background fff appworkspace fff activeborder 000 inactiveborder 000 activecaption fff
  inactivecaption fff captiontext 000 inactivecaptiontext 808080 -webkit-link 00e -webkit-activelink f00
  -webkit-focus-ring-color 101010 transparent 0000`;
/** Colours in other spaces are valid and keep the text they were written in. */
const OTHER_FUNCTIONS = new Set(['lab', 'lch', 'oklab', 'oklch', 'color', 'color-mix', 'light-dark', 'contrast-color']);
const SRGB_FUNCTIONS = new Set(['rgb', 'rgba', 'hsl', 'hsla', 'hwb']);

let named: Map<string, Rgba | undefined> | undefined;

function namedColor(name: string): Rgba | undefined {
  if (!named) {
    const standard = Object.entries(JSON.parse(COLORS) as Record<string, [number, number, number]>);
    named = new Map(standard.map(([key, rgb]) => [key, [...rgb, 1]]));
    const system = SYSTEM_COLORS.split(/\s+/);
    for (let i = 0; i < system.length; i += 2) named.set(system[i], hexColor(system[i + 1]));
  }
  return named.get(name);
}

function hexColor(digits: string): Rgba | undefined {
  if (!/^([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(digits)) return undefined;
  const full = digits.length < 5 ? digits.replace(/./g, '$&$&') : digits;
  const channel = (index: number) => Number.parseInt(full.slice(2 * index, 2 * index + 2) || 'ff', 16);
  return [channel(0), channel(1), channel(2), channel(3) / 255];
}

function fromHue(hue: number, saturation: number, lightness: number): number[] {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((shift) => {
    const sector = (((shift + hue / 30) % 12) + 12) % 12;
    return lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1));
  });
}

function functionColor({ value: name, children }: Token): Rgba | undefined {
  const separators = children.map((token) => (token.type === 'delim' ? token.value : 'x')).join('');
  if (!/^(x,x,x(,x)?|xxx(\/x)?)$/.test(separators)) return undefined;
  const isRgb = name.startsWith('rgb');
  const values = children
    .filter((token) => token.type !== 'delim')
    .map((token, index) => {
      const quantity = quantityOf(token, () => Number.NaN);
      const whole = index === 3 ? 1 : isRgb ? 255 : 100;
      if (!quantity) return token.keyword === 'none' ? 0 : Number.NaN;
      if (index === 0 && !isRgb)
        return quantity.kind === 'angle' || quantity.kind === 'number' ? quantity.value : Number.NaN;
      const share = quantity.kind === 'number' ? quantity.value / whole : (quantity.percent ?? Number.NaN) / 100;
      return Math.max(0, Math.min(share, 1));
    });
  if (values.some(Number.isNaN)) return undefined;
  const [first, second, third, alpha = 1] = values;
  let rgb = isRgb ? values : fromHue(first, second, third);
  if (name === 'hwb') {
    const total = Math.max(1, second + third);
    rgb = fromHue(first, 1, 0.5).map((pure) => pure * (1 - (second + third) / total) + second / total);
  }
  const byte = (index: number) => Math.round(rgb[index] * 255 + 1e-9);
  return [byte(0), byte(1), byte(2), alpha];
}

export function rgbaOf(token: Token): Rgba | undefined {
  if (token.type === 'hash') return hexColor(token.value);
  if (token.type === 'ident') return namedColor(token.keyword);
  return token.type === 'function' && SRGB_FUNCTIONS.has(token.value) ? functionColor(token) : undefined;
}

export function isColor(token: Token): boolean {
  if (token.keyword === 'currentcolor' || rgbaOf(token)) return true;
  if (token.type !== 'function' || token.children.length === 0) return false;
  return OTHER_FUNCTIONS.has(token.value) || (SRGB_FUNCTIONS.has(token.value) && token.children[0].keyword === 'from');
}

/** A colour as `rgb()` or `rgba()`; undefined if it is none, or is not in sRGB. */
export function serializeColor(token: Token): string | undefined {
  const light = token.value === 'light-dark' && isDelim(token.children[1], ',') ? token.children[0] : token;
  const rgba = rgbaOf(light);
  if (!rgba) return undefined;
  const [red, green, blue, alpha] = rgba;
  if (alpha === 1) return `rgb(${red}, ${green}, ${blue})`;
  // The alpha is a byte, written with the fewest digits that name it.
  const byte = Math.round(alpha * 255);
  const short = Math.round(byte / 2.55) / 100;
  const written = Math.round(short * 255) === byte ? short : Math.round(byte / 0.255) / 1000;
  return `rgba(${red}, ${green}, ${blue}, ${serializeNumber(written)})`;
}
