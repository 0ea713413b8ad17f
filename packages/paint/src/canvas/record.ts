// From a canvas's steps to a display list: https://html.spec.whatwg.org/#drawing-model
import { parseTokens } from '@lb/css';
import type { Rect } from '@lb/layout';
import { IDENTITY, invert } from '@lb/layout/boxes';
import { type Color, fill, type Gradient, group, type Ink, type Item, type Pen, stroke } from '../display-list.js';
import type { Context } from '../record/context.js';
import { filtersOf } from '../record/filters.js';
import { imageFrom } from '../record/images.js';
import { BLACK, CLEAR, faded } from '../record/looks.js';
import {
  type Bitmap,
  type CanvasGradient,
  type CanvasInk,
  commandsOf,
  type Drawing,
  type DrawingState,
  type ImageSource,
  type Step,
  type Trace,
} from './drawing.js';
import { styleWith } from './styles.js';
import { recordText } from './text.js';

const penOf = (state: DrawingState): Pen => ({
  width: state.lineWidth,
  cap: state.lineCap,
  join: state.lineJoin,
  miterLimit: state.miterLimit,
  dashes: state.dashes.some((dash) => dash > 0) ? state.dashes : undefined,
  dashOffset: state.lineDashOffset,
});

const shapeOf = (trace: Trace, matrix = IDENTITY) => ({ path: commandsOf(trace, matrix), isEvenOdd: trace.isEvenOdd });

export class CanvasRecorder {
  private readonly colors = new Map<string, Color>();

  /** `pixelsOf` draws another canvas that this one shows. */
  constructor(
    private readonly context: Context,
    private readonly pixelsOf: (drawing: Drawing) => Bitmap,
  ) {}

  /** Steps in a row that have the same clips go inside one group. */
  record(steps: readonly Step[]): Item[] {
    const items: Item[] = [];
    let [inside, clips]: [Item[], readonly Trace[] | undefined] = [items, undefined];
    for (const step of steps) {
      if (step.state.clips !== clips) {
        clips = step.state.clips;
        inside = items;
        for (const trace of clips) {
          const clipped = group({ clip: shapeOf(trace) });
          inside.push(clipped);
          inside = clipped.items;
        }
      }
      for (const item of this.composited(step)) inside.push(item);
    }
    return items;
  }

  private composited(step: Step): Item[] {
    const { context } = this;
    const { state } = step;
    if (step.kind === 'clear') return [{ ...fill(shapeOf(step.trace), BLACK), erases: true }];
    if (step.kind === 'put') {
      const rect = { x: step.x, y: step.y, width: step.source.width, height: step.source.height };
      return [{ ...fill(rect, BLACK), erases: true }, ...this.image(step.source, rect, true)];
    }
    const { matrix, globalAlpha, shadowOffsetX: x, shadowOffsetY: y, shadowBlur } = state;
    const ink = step.kind === 'image' ? undefined : step.kind.startsWith('fill') ? state.fillStyle : state.strokeStyle;
    const opacity = !ink || (typeof ink === 'object' && ink.kind === 'pattern') ? globalAlpha : 1;
    let items = this.drawn(step, ink ? this.ink(ink, state) : CLEAR);
    if (opacity < 1 || matrix.some((value, at) => value !== IDENTITY[at])) items = [group({ matrix, opacity }, items)];
    if (state.filter !== 'none') {
      const looks = context.recording.looksOf(styleWith(`filter: ${state.filter}`));
      items = [group({ filters: filtersOf(context, looks, 'filter') }, items)];
    }
    const color = this.color(state.shadowColor);
    const blend = state.globalCompositeOperation;
    if (blend === 'source-over' && color[3] === 0) return items;
    const shadow = { kind: 'shadow', x, y, blur: shadowBlur / 2, color, isAlone: true } as const;
    const layers = color[3] > 0 && (x || y || shadowBlur) ? [[group({ filters: [shadow] }, items)], items] : [items];
    return blend === 'source-over' ? layers.flat() : layers.map((layer) => group({ blend }, layer));
  }

  /** In the coordinates that the script gave. */
  private drawn(step: Step, ink: Ink): Item[] {
    const { state } = step;
    if (step.kind === 'image') {
      const { source, from, to } = step;
      const [across, down] = [to.width / from.width, to.height / from.height];
      const [width, height] = [source.width * across, source.height * down];
      const rect = { x: to.x - from.x * across, y: to.y - from.y * down, width, height };
      const items = this.image(source, rect, !state.imageSmoothingEnabled);
      return from.width === source.width && from.height === source.height && !from.x && !from.y
        ? items
        : [group({ clip: to }, items)];
    }
    const pen = step.kind.startsWith('stroke') ? penOf(state) : undefined;
    if ('text' in step) return recordText(this.context, step, state, ink, pen);
    const inverse = invert(state.matrix);
    if (!inverse || !('trace' in step)) return [];
    return [pen ? stroke(shapeOf(step.trace, inverse), ink, pen) : fill(shapeOf(step.trace, inverse), ink)];
  }

  private image(source: ImageSource, rect: Rect, isPixelated: boolean): Item[] {
    if (source.kind !== 'file')
      return [{ kind: 'bitmap', bitmap: source.kind === 'bitmap' ? source : this.pixelsOf(source), rect, isPixelated }];
    const image = source.bytes ? imageFrom(this.context, source.url, source.bytes, isPixelated) : undefined;
    if (!image) this.context.recording.lacks.add(`${source.url.slice(0, 200)}, which a canvas shows`);
    return image?.record(rect) ?? [];
  }

  private color(text: string): Color {
    let color = this.colors.get(text);
    if (!color) {
      color = this.context.recording.looksOf(styleWith('')).parseColor(parseTokens(text)[0]) ?? CLEAR;
      this.colors.set(text, color);
    }
    return color;
  }

  /** A pattern is not faded. */
  private ink(ink: CanvasInk, { globalAlpha: opacity, imageSmoothingEnabled: isSmooth }: DrawingState): Ink {
    if (typeof ink === 'string') return faded(this.color(ink), opacity);
    if (ink.kind !== 'pattern') return this.gradient(ink, opacity);
    const { source, matrix, repetition } = ink;
    const tile = { x: 0, y: 0, width: source.width, height: source.height };
    return { kind: 'pattern', tile, items: this.image(source, tile, !isSmooth), matrix, repetition, isSmooth };
  }

  private gradient({ kind, numbers, stops }: CanvasGradient, opacity: number): Gradient | Color {
    const [x, y, third, fourth] = numbers;
    const isEmpty = kind !== 'conic' && numbers.every((value, i) => value === numbers[i % (numbers.length / 2)]);
    if (stops.length === 0 || isEmpty) return CLEAR;
    const gradient = {
      kind,
      spread: 'pad',
      mixesPlainly: true,
      stops: stops.map(([offset, color]) => ({ offset, color: faded(this.color(color), opacity) })),
    } as const;
    if (kind === 'radial') return { ...gradient, matrix: IDENTITY, circles: numbers };
    if (kind === 'linear') return { ...gradient, matrix: [third - x, fourth - y, y - fourth, third - x, x, y] };
    const [angle, left, top] = numbers;
    return { ...gradient, matrix: [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), left, top] };
  }
}
