import type { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import type { CanvasRenderingContext2DImpl, OffscreenCanvasRenderingContext2DImpl } from './context.js';
import { ImageBitmapRenderingContextImpl } from './image-bitmap.js';
import type { Surface } from './surface.js';

export interface Canvas extends Impl {
  /** The first that was asked for, and its kind. */
  context?: { readonly kind: string; readonly impl: Impl };
}

type Context2D = typeof CanvasRenderingContext2DImpl | typeof OffscreenCanvasRenderingContext2DImpl;

export function getContext(
  canvas: Canvas,
  surface: Surface,
  Context: Context2D,
  kind: string,
  options: unknown,
): Impl | null {
  if (canvas.context) return canvas.context.kind === kind ? canvas.context.impl : null;
  const { alpha = true, desynchronized, willReadFrequently } = Object(options);
  const settings = { alpha: !!alpha, desynchronized: !!desynchronized, willReadFrequently: !!willReadFrequently };
  if (/^(experimental-)?(webgl2?|webgpu)$/.test(kind)) host.refuseContext(surface.id, kind);
  if (kind !== '2d' && kind !== 'bitmaprenderer') return null;
  const impl =
    kind === '2d' ? new Context(canvas, surface, settings) : new ImageBitmapRenderingContextImpl(canvas, surface);
  canvas.context = { kind, impl };
  return impl;
}
