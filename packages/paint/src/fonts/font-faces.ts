// https://drafts.csswg.org/css-fonts/#font-resources
import { type ComputedStyle, type FontFaceRule, parseTokens, splitAt, urlOf } from '@lb/css';

export interface FontFace {
  readonly weights: readonly [least: number, most: number];
  readonly isItalic: boolean;
  /** First and last code points. */
  readonly ranges: readonly (readonly [number, number])[];
  /** To be tried in turn. */
  readonly urls: readonly string[];
}

type Wish = Pick<ComputedStyle, 'fontWeight' | 'fontStyle'>;

const WEIGHTS: Record<string, number | undefined> = { normal: 400, bold: 700 };

function rangesOf(text = 'U+0-10FFFF'): [number, number][] {
  return [...text.matchAll(/u\+([\da-f?]+)(?:-([\da-f]+))?/gi)].map(([, first, last = first]) => [
    Number.parseInt(first.replaceAll('?', '0'), 16),
    Number.parseInt(last.replaceAll('?', 'f'), 16),
  ]);
}

function faceOf({ descriptors, baseUrl }: FontFaceRule): FontFace {
  const tokens = (name: string) => parseTokens(descriptors.get(name) ?? '');
  const [least = 400, most = least] = tokens('font-weight').map(({ keyword, number }) => WEIGHTS[keyword] ?? number);
  const urls = splitAt(tokens('src'), ',').flatMap(([source, format]) => {
    const written = source?.type === 'string' ? undefined : urlOf(source);
    const isKnown = format
      ? /^(woff|truetype|opentype)/.test(format.children[0]?.value)
      : !/\.(eot|svg)\b/.test(written ?? '');
    return (written && isKnown && URL.parse(written, baseUrl)?.href) || [];
  });
  const isItalic = /^(italic|oblique)/i.test(descriptors.get('font-style') ?? '');
  return { weights: [least, most], isItalic, ranges: rangesOf(descriptors.get('unicode-range')), urls };
}

/** By the family's name in lower case, each with its last rule first. */
export function familiesOf(rules: readonly FontFaceRule[]): Map<string, FontFaceRule[]> {
  const families = new Map<string, FontFaceRule[]>();
  for (const rule of rules) {
    const name = parseTokens(rule.descriptors.get('font-family') ?? '')
      .map(({ value }) => value)
      .join(' ')
      .toLowerCase();
    families.set(name, [rule, ...(families.get(name) ?? [])]);
  }
  return families;
}

/** https://drafts.csswg.org/css-fonts/#font-style-matching. The lowest is the best. */
function distance({ weights: [least, most], isItalic }: FontFace, { fontWeight: weight, fontStyle }: Wish): number {
  const slant = isItalic === (fontStyle !== 'normal') ? 0 : 10_000;
  if (weight >= least && weight <= most) return slant;
  if (least > weight) return slant + least - weight + (weight > 500 || (weight >= 400 && least <= 500) ? 0 : 2000);
  return slant + weight - most + (weight > 500 ? 2000 : 1000);
}

/** The faces of one family that suit a style best. They differ in their ranges. */
export function matchFaces(rules: readonly FontFaceRule[], style: Wish): FontFace[] {
  const faces = rules.map(faceOf).filter(({ urls }) => urls.length > 0);
  const best = Math.min(...faces.map((face) => distance(face, style)));
  return faces.filter((face) => distance(face, style) === best);
}

export const covers = ({ ranges }: FontFace, code: number) =>
  ranges.some(([first, last]) => code >= first && code <= last);
