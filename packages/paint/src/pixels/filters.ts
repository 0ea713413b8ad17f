import type { BlendMode, CanvasKit, ImageFilter } from 'canvaskit-wasm';
import type { Color, Filter, Primitive } from '../display-list.js';
import type { Stock } from './stock.js';

const IN_SKIA: Record<string, string> = {
  source: 'src',
  destination: 'dst',
  atop: 'a-top',
  copy: 'src',
  lighter: 'plus',
};

export const colorOf = ([red, green, blue, alpha]: Color) => Float32Array.of(red / 255, green / 255, blue / 255, alpha);

/** The member of one of Skia's enums that has a keyword's name. */
export function named<T>(values: object, keyword: string | undefined, fallback: T): T {
  const name = (keyword ?? '').replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
  return Object.hasOwn(values, name) ? Reflect.get(values, name) : fallback;
}

export function blendModeOf({ BlendMode }: CanvasKit, keyword = ''): BlendMode {
  const name = keyword.replace('plus-', '').replace(/\w+/g, (word) => IN_SKIA[word] ?? word);
  return named(BlendMode, name, BlendMode.SrcOver);
}

/** An input of null is what the group drew. */
function make(
  stock: Stock,
  step: Filter | Primitive,
  [input = null, ...behind]: (ImageFilter | null)[],
): ImageFilter | null {
  const { skia } = stock;
  const { ImageFilter, ColorFilter, Shader, TileMode, ColorSpace } = skia;
  switch (step.kind) {
    case 'blur':
      return stock.keep(ImageFilter.MakeBlur(step.deviation, step.deviation, TileMode.Decal, input)) ?? input;
    case 'colors':
      return stock.keep(ImageFilter.MakeColorFilter(stock.keep(ColorFilter.MakeMatrix([...step.matrix])), input));
    case 'shadow': {
      const shadow = step.isAlone ? ImageFilter.MakeDropShadowOnly : ImageFilter.MakeDropShadow;
      return stock.keep(shadow(step.x, step.y, step.blur, step.blur, colorOf(step.color), input));
    }
    case 'offset':
      return stock.keep(ImageFilter.MakeOffset(step.x, step.y, input));
    case 'flood':
      return stock.keep(ImageFilter.MakeShader(stock.keep(Shader.MakeColor(colorOf(step.color), ColorSpace.SRGB))));
    case 'grow': {
      const radius = Math.abs(step.radius);
      return stock.keep((step.radius < 0 ? ImageFilter.MakeErode : ImageFilter.MakeDilate)(radius, radius, input));
    }
    case 'blend':
      return behind.reduce(
        (front, back) => stock.keep(ImageFilter.MakeBlend(blendModeOf(skia, step.mode), back, front)),
        input,
      );
    case 'graph': {
      const made: (ImageFilter | null)[] = [];
      for (const each of step.primitives)
        made.push(
          make(
            stock,
            each,
            each.inputs.map((index) => (index < 0 ? input : made[index])),
          ),
        );
      return made[made.length - 1];
    }
  }
}

export const imageFilterOf = (stock: Stock, filters: readonly Filter[]): ImageFilter | null =>
  filters.reduce((input: ImageFilter | null, filter) => make(stock, filter, [input]), null);
