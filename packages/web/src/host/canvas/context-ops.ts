// https://html.spec.whatwg.org/#canvasrenderingcontext2d
import { serializeComputed } from '@lb/css';
import type { NodeId } from '@lb/dom';
import type { Value } from '@lb/js';
import type { Rect } from '@lb/layout';
import { IDENTITY, invert, type Matrix, multiply, Outline } from '@lb/layout/boxes';
import { type CanvasGradient, type CanvasInk, pathDataOf, type Step, type Trace } from '@lb/paint';
import { Verb } from '../../bridge/canvas.js';
import { boolean, bytes, fail, nullable, number, oneOf, op, type Parameter, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import { addStep, type Canvas, covers, forgetSteps, type Shown, weigh } from './canvas.js';
import { flattenIfHeavy } from './pixels.js';
import { CHECKS, colorOf, detached, type State, type Surroundings } from './settings.js';
import { canvas, source } from './sources.js';
import { oneLine } from './text-ops.js';
import { callsOf, emptyPath, trace } from './tracer.js';

type Side = 'fillStyle' | 'strokeStyle';

/** As in Chromium. */
const MOST_SAVED = 16_384;

const anything: Parameter<string | number | boolean, Value> = (value) => value;
const side = oneOf<Side>('fillStyle', 'strokeStyle');
const numbers: Parameter<ArrayBufferLike, Float64Array> = (value, page) => {
  const { buffer, length } = bytes(value, page);
  return new Float64Array(buffer, 0, length >> 3);
};
const rect = [number, number, number, number] as const;
const affine = [...rect, number, number] as const;

const rectOf = (x: number, y: number, width: number, height: number): Rect => ({
  x: Math.min(x, x + width),
  y: Math.min(y, y + height),
  width: Math.abs(width),
  height: Math.abs(height),
});

function change(canvas: Canvas, values: Partial<State>): void {
  canvas.state = { ...canvas.state, ...values };
}

const surroundingsOf =
  (page: Page, id: number): Surroundings =>
  () => {
    const element = id as NodeId;
    const window = id > 0 && page.dom.isConnected(element) && page.windowOf(element);
    const style = window && page.stylesOf(window).computed(element);
    return style ? { color: serializeComputed(style, 'color'), fontSize: style.fontSize } : detached();
  };

/** Of a `Path2D`'s calls, or else the current path. */
function traceOf({ path, state }: Canvas, calls: ArrayLike<number> | null, isEvenOdd = false): Trace {
  const { numbers } = calls ? trace(emptyPath(), calls, state.matrix) : path;
  return { numbers, length: numbers.length, isEvenOdd };
}

function draw(page: Page, id: number, canvas: Canvas, step: Step, image?: Shown): void {
  const side = step.kind.startsWith('fill') ? 'fillStyle' : 'strokeStyle';
  const ink = step.kind === 'clear' ? '' : canvas.state[side];
  const isPattern = typeof ink === 'object' && ink.kind === 'pattern';
  const pattern = isPattern ? canvas.patterns.get(`${side} ${canvas.state[`${side}Depth`]}`) : undefined;
  addStep(page, canvas, step, image ?? pattern);
  flattenIfHeavy(page, id, canvas);
}

const isSolid = ({ fillStyle, globalAlpha, globalCompositeOperation, filter }: State) =>
  typeof fillStyle === 'string' &&
  fillStyle.startsWith('#') &&
  globalAlpha === 1 &&
  globalCompositeOperation === 'source-over' &&
  filter === 'none';

/** `depth` is that of the object that has changed since it was set, or null to set one now. */
function setInk(canvas: Canvas, side: Side, depth: number | null, ink: CanvasInk): number {
  const key = `${side}Depth` as const;
  const at = depth ?? canvas.saved.length;
  const updated = (state: State) =>
    typeof state[side] === 'object' && state[key] === at ? { ...state, [side]: ink } : state;
  if (depth === null) change(canvas, { [side]: ink, [key]: at });
  else {
    canvas.state = updated(canvas.state);
    for (const [index, state] of canvas.saved.entries()) canvas.saved[index] = updated(state);
  }
  return at;
}

export const contextOps = {
  /** For a gradient or pattern, the number that setting it gave. */
  canvasSetting: op([canvas, string], (_page, { state }, name) => {
    const value = CHECKS.has(name) ? state[name as keyof State] : null;
    return value && typeof value === 'object' ? state[`${name as Side}Depth`] : value;
  }),
  setCanvasSetting: op([number, string, anything], (page, id, name, given) => {
    const target = canvas(id, page);
    if (given === target.state[name as keyof State]) return;
    const value = CHECKS.get(name)?.(given, surroundingsOf(page, id));
    if (value !== undefined && value !== target.state[name as keyof State]) change(target, { [name]: value });
  }),
  /** Null if it is no colour. */
  canvasColor: op([string], (_page, text) => colorOf(text) ?? null),
  /** The stops' colours are separated by semicolons, and their offsets follow the gradient's own numbers. */
  setCanvasGradient: op(
    [canvas, side, nullable(number), oneOf('linear', 'radial', 'conic'), numbers, string],
    (_page, canvas, side, depth, kind, values, colors) => {
      const count = { linear: 4, radial: 6, conic: 3 }[kind];
      const names = colors.split(';');
      const stops: CanvasGradient['stops'] = Array.from(values.subarray(count), (offset, i) => [
        offset,
        names[i] ?? '',
      ]);
      return setInk(canvas, side, depth, { kind, numbers: [...values.subarray(0, count)], stops });
    },
  ),
  setCanvasPattern: op(
    [canvas, side, nullable(number), source, string, ...affine],
    (_page, canvas, side, depth, shown, repetition, ...matrix) => {
      if (!shown) return fail('TypeError', 'the host expected a canvas');
      const at = setInk(canvas, side, depth, { kind: 'pattern', source: shown.source, repetition, matrix });
      canvas.patterns.set(`${side} ${at}`, shown);
      canvas.isTainted ||= shown.isTainted;
      return at;
    },
  ),
  canvasDashes: op([canvas], (_page, { state }) => JSON.stringify(state.dashes)),
  setCanvasDashes: op([canvas, numbers], (_page, canvas, dashes) => {
    if (dashes.every((dash) => dash >= 0 && dash < Infinity))
      change(canvas, { dashes: dashes.length % 2 ? [...dashes, ...dashes] : [...dashes] });
  }),
  saveCanvasState: op([canvas], (_page, { saved, state }) => {
    if (saved.length < MOST_SAVED) saved.push(state);
  }),
  restoreCanvasState: op([canvas], (_page, canvas) => {
    canvas.state = canvas.saved.pop() ?? canvas.state;
  }),
  canvasMatrix: op([canvas], (_page, { state }) => JSON.stringify(state.matrix)),
  transformCanvas: op([canvas, boolean, ...affine], (_page, canvas, replaces, ...matrix) => {
    if (matrix.every(Number.isFinite))
      change(canvas, { matrix: replaces ? matrix : multiply(canvas.state.matrix, matrix as Matrix) });
  }),

  callsOfPathData: op([string], (_page, data) => new Uint8Array(Float64Array.from(callsOf(data)).buffer)),
  extendCanvasPath: op([canvas, numbers], (page, canvas, calls) => {
    weigh(page, canvas, 8 * calls.length);
    trace(canvas.path, calls, canvas.state.matrix);
  }),
  useCanvasPath: op(
    [number, oneOf('fill', 'stroke', 'clip'), nullable(numbers), boolean],
    (page, id, kind, calls, isEvenOdd) => {
      const target = canvas(id, page);
      const { state } = target;
      const trace = traceOf(target, calls, isEvenOdd);
      if (kind === 'clip') {
        weigh(page, target, 8 * (trace.length + state.clips.length));
        change(target, { clips: [...state.clips, trace] });
      } else if (trace.length > 0) draw(page, id, target, { kind, state, trace });
    },
  ),
  /** The point is in the canvas's pixels. */
  isInCanvasPath: op([canvas, nullable(numbers), number, number, string], (_page, canvas, calls, x, y, rule) => {
    const { matrix, lineWidth } = canvas.state;
    const inverse = invert(matrix);
    if (!inverse || !Number.isFinite(x + y)) return false;
    if (rule !== 'stroke') {
      const outline = new Outline(pathDataOf(traceOf(canvas, calls), IDENTITY));
      return outline.encloses({ x, y }, rule) || outline.passesWithin({ x, y }, 0);
    }
    const [, , , , left, top] = multiply(inverse, [1, 0, 0, 1, x, y]);
    return new Outline(pathDataOf(traceOf(canvas, calls), inverse)).passesWithin({ x: left, y: top }, lineWidth / 2);
  }),
  drawCanvasRect: op([number, oneOf('fill', 'stroke', 'clear'), ...rect], (page, id, kind, ...values) => {
    const target = canvas(id, page);
    const { state } = target;
    if (!values.every(Number.isFinite)) return;
    const hidesAll =
      (kind === 'clear' || (kind === 'fill' && isSolid(state))) && covers(target, state, rectOf(...values));
    if (hidesAll) forgetSteps(page, target);
    if (!hidesAll || kind !== 'clear')
      draw(page, id, target, { kind, state, trace: traceOf(target, [Verb.Rect, ...values]) });
  }),
  /** A size that is null is that of the source. */
  drawCanvasImage: op(
    [
      number,
      source,
      number,
      number,
      nullable(number),
      nullable(number),
      number,
      number,
      nullable(number),
      nullable(number),
    ],
    (page, id, shown, left, top, across, down, x, y, width, height) => {
      if (!shown) return;
      const [target, { source }] = [canvas(id, page), shown];
      const from = rectOf(left, top, across ?? source.width, down ?? source.height);
      const to = rectOf(x, y, width ?? source.width, height ?? source.height);
      if ([from, to].every(({ x, y, width, height }) => Number.isFinite(x + y + width + height) && width * height > 0))
        draw(page, id, target, { kind: 'image', state: target.state, source, from, to }, shown);
    },
  ),
  drawCanvasText: op(
    [number, oneOf('fillText', 'strokeText'), string, number, number, number],
    (page, id, kind, text, x, y, maxWidth) => {
      const target = canvas(id, page);
      if (text && Number.isFinite(x + y) && maxWidth > 0)
        draw(page, id, target, { kind, state: target.state, text: oneLine(text), x, y, maxWidth });
    },
  ),
};
