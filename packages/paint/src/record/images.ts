import { splitAt, type Token, urlOf } from '@lb/css';
import { type ImageSize, imageSize, type Rect } from '@lb/layout';
import { fill, type Item } from '../display-list.js';
import { MOST_PIXELS } from '../limits.js';
import { openSvg, recordSvgImage } from '../svg/image.js';
import type { Context } from './context.js';
import { gradientOf } from './gradients.js';
import type { Looks } from './looks.js';

/** Something that can be drawn at any size. */
export interface Image {
  /** A gradient has none. */
  readonly size?: ImageSize;
  record(rect: Rect): Item[];
}

export const isPixelated = (looks: Looks) => /^(pixelated|crisp-edges)$/.test(looks.keyword('image-rendering'));

/** Undefined for a file that is broken, or has yet to come. */
export function imageAt(context: Context, url: string, looks: Looks): Image | undefined {
  const file = context.file(url, 'image');
  return file ? imageFrom(context, url, file, isPixelated(looks)) : undefined;
}

export function imageFrom(context: Context, url: string, file: Uint8Array, isPixelated: boolean): Image | undefined {
  const { recording } = context;
  const size = imageSize(file);
  if (!size) return undefined;
  if (/^\s*</.test(new TextDecoder().decode(file.subarray(0, 256)))) {
    const svg = openSvg(file);
    return svg && { size, record: (rect) => recordSvgImage(context, svg, size, rect) };
  }
  if (size.width * size.height > MOST_PIXELS) {
    recording.lacks.add(`${url.slice(0, 200)}, which has more than ${MOST_PIXELS / 1e6} million pixels`);
    return undefined;
  }
  return { size, record: (rect) => [{ kind: 'image', url, file, rect, isPixelated }] };
}

/** A value of the type `<image>`. `base` gives the URL of the sheet that it is from. */
export function imageOf(context: Context, token: Token, looks: Looks, base: () => string): Image | undefined {
  const written = urlOf(token);
  if (written !== undefined) {
    const url = written && (written.startsWith('data:') ? written : URL.parse(written, base())?.href);
    return url ? imageAt(context, url, looks) : undefined;
  }
  if (token.type !== 'function') return undefined;
  if (token.value.endsWith('image-set')) {
    const options = splitAt(token.children, ',')
      .map(([source, ...rest]) => ({ source, density: rest.find(({ type }) => type === 'dimension')?.number ?? 1 }))
      .sort((a, b) => a.density - b.density);
    const { source, density } = options.find((each) => each.density >= context.recording.scale) ?? options.at(-1) ?? {};
    const image = source && imageOf(context, source, looks, base);
    if (!image?.size || !density) return image;
    return {
      ...image,
      size: { ...image.size, width: image.size.width / density, height: image.size.height / density },
    };
  }
  return {
    record(rect) {
      const ink = gradientOf(token, rect, looks);
      if (!ink) context.recording.lacks.add(`images made by ${token.value.slice(0, 40)}()`);
      return ink ? [fill(rect, ink)] : [];
    },
  };
}
