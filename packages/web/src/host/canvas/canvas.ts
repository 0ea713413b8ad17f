// A canvas is the steps that were drawn on it since it was last covered.
import type { NodeId } from '@lb/dom';
import { RealmStopped } from '@lb/js';
import type { Rect, Size } from '@lb/layout';
import { transformRect } from '@lb/layout/boxes';
import type { Drawing, ImageFile, ImageSource, Step } from '@lb/paint';
import { Verb } from '../../bridge/canvas.js';
import type { Page } from '../page.js';
import { INITIAL_STATE, type State } from './settings.js';
import { emptyPath, type Path, trace } from './tracer.js';

/** An image that was drawn. Unless it came whole, it is fetched when pixels are first needed. */
export interface CanvasFile extends ImageFile {
  bytes?: Uint8Array | null;
  readonly document: NodeId;
  readonly crossOrigin: string | null;
  /** It is from another origin, without CORS. A redirect may show that only once it is fetched. */
  isOpaque: boolean;
}

/** What a canvas takes on when it shows something. */
export interface Burden {
  /** About how many bytes the records take. */
  weight: number;
  /** Of canvases in canvases. */
  depth: number;
  readonly files: Set<CanvasFile>;
  isTainted: boolean;
}

export interface Shown extends Burden {
  readonly source: ImageSource;
}

/** Of an element, an `OffscreenCanvas`, an `ImageBitmap` or a pattern. */
export interface Canvas extends Burden, Size {
  steps: Step[];
  /** What has been added to its burden. */
  readonly shown: Set<ImageSource>;
  /** The canvas as others show it, until it changes. */
  snapshot: Shown | null;
  state: State;
  readonly saved: State[];
  /** What the patterns that were last set show, by attribute and depth. */
  readonly patterns: Map<string, Shown>;
  readonly path: Path;
  /** It was asked for with `alpha: false`. */
  readonly isOpaque: boolean;
}

/** The canvases of one page. An element's is under its node, and any other under a negative number. */
export interface Canvases {
  readonly byId: Map<number, Canvas>;
  /** The elements that a script wanted WebGL or WebGPU for. */
  readonly refused: Set<NodeId>;
  lastId: number;
  weight: number;
}

const STEP_WEIGHT = 300;

export function canvasesOf(page: Page): Canvases {
  page.canvases ??= { byId: new Map(), refused: new Set(), lastId: 0, weight: 0 };
  return page.canvases;
}

export function dropCanvas({ canvases }: Page, id: number): void {
  if (!canvases) return;
  canvases.weight -= canvases.byId.get(id)?.weight ?? 0;
  canvases.byId.delete(id);
  canvases.refused.delete(id as NodeId);
}

/** Puts a blank canvas in the place of any that had the id. */
export function resetCanvas(page: Page, id: number, { width, height }: Size, isOpaque?: boolean): Canvas {
  const { byId } = canvasesOf(page);
  const canvas: Canvas = {
    width,
    height,
    steps: [],
    shown: new Set(),
    snapshot: null,
    state: INITIAL_STATE,
    saved: [],
    patterns: new Map(),
    path: emptyPath(),
    isOpaque: isOpaque ?? byId.get(id)?.isOpaque ?? false,
    weight: 0,
    depth: 0,
    files: new Set(),
    isTainted: false,
  };
  dropCanvas(page, id);
  byId.set(id, canvas);
  return canvas;
}

export function sizeOfElement({ dom }: Page, element: NodeId): Size {
  const [width, height] = Object.entries({ width: 300, height: 150 }).map(([name, fallback]) => {
    const given = Number.parseInt(dom.attribute(element, name) ?? '', 10);
    return given >= 0 && given < 2 ** 31 ? given : fallback;
  });
  return { width, height };
}

/** Setting either size clears a canvas, even to the same value. */
export function canvasResized(page: Page, element: NodeId): void {
  if (page.canvases?.byId.has(element)) resetCanvas(page, element, sizeOfElement(page, element));
}

export function weigh(page: Page, canvas: Canvas, bytes: number): void {
  const canvases = canvasesOf(page);
  const mostMb = 2 * page.tab.options.heapMb;
  canvas.weight += bytes;
  canvases.weight += bytes;
  if (canvases.weight > mostMb * 2 ** 20) throw new RealmStopped('HEAP_LIMIT', `canvases hold more than ${mostMb} MB`);
}

export function forgetSteps(page: Page, canvas: Canvas): void {
  weigh(page, canvas, -canvas.weight);
  Object.assign(canvas, { steps: [], snapshot: null, depth: 0 } satisfies Partial<Canvas>);
  canvas.shown.clear();
  canvas.files.clear();
}

/** Whether a rectangle that is drawn in this state reaches every pixel. */
export function covers({ width, height }: Canvas, { matrix, clips }: State, rect: Rect): boolean {
  if (clips.length > 0 || matrix[1] !== 0 || matrix[2] !== 0) return false;
  const drawn = transformRect(matrix, rect);
  return drawn.x <= 0 && drawn.y <= 0 && drawn.x + drawn.width >= width && drawn.y + drawn.height >= height;
}

export function addStep(page: Page, canvas: Canvas, step: Step, shown?: Shown): void {
  let bytes = STEP_WEIGHT + ('trace' in step ? 8 * step.trace.length : 'text' in step ? 2 * step.text.length : 0);
  if (step.kind === 'put') bytes += step.source.bytes.length;
  if (shown && !canvas.shown.has(shown.source)) {
    canvas.shown.add(shown.source);
    for (const file of shown.files) canvas.files.add(file);
    canvas.depth = Math.max(canvas.depth, shown.depth + 1);
    canvas.isTainted ||= shown.isTainted;
    bytes += shown.weight;
  }
  canvas.steps.push(step);
  canvas.snapshot = null;
  weigh(page, canvas, bytes);
}

export function drawingOf({ width, height, steps, isOpaque }: Canvas): Drawing {
  const drawing: Drawing = { kind: 'drawing', width, height, steps, length: steps.length };
  if (!isOpaque) return drawing;
  const whole = { x: 0, y: 0, width, height };
  const { numbers } = trace(emptyPath(), [Verb.Rect, 0, 0, width, height], INITIAL_STATE.matrix);
  const black: Step = { kind: 'fill', state: INITIAL_STATE, trace: { numbers, length: numbers.length } };
  const over: Step = { kind: 'image', state: INITIAL_STATE, source: drawing, from: whole, to: whole };
  return { ...drawing, steps: [black, over], length: 2 };
}

export function snapshotOf(canvas: Canvas): Shown {
  const { weight, depth, files, isTainted } = canvas;
  canvas.snapshot ??= { source: drawingOf(canvas), weight, depth, files: new Set(files), isTainted };
  return canvas.snapshot;
}
