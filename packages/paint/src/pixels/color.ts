import { color, serializeRGB } from '@csstools/css-color-parser';
import { parseComponentValue } from '@csstools/css-parser-algorithms';
import { tokenize } from '@csstools/css-tokenizer';
import type { Color } from '../display-list.js';

/** Any colour of CSS, in sRGB. As in Chromium, one that lies outside it is clipped. */
export function parseColor(css: string): Color | undefined {
  const value = parseComponentValue(tokenize({ css }));
  const parsed = value && color(value);
  if (!parsed) return undefined;
  const [red, green, blue, alpha = 1] = `${serializeRGB(parsed, false)}`.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];
  return [red, green, blue, alpha];
}
