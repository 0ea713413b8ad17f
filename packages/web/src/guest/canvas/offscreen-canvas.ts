// https://html.spec.whatwg.org/#the-offscreencanvas-interface
import { EventTargetImpl } from '../dom/event-target.js';
import type { BlobImpl } from '../file/blob.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { OffscreenCanvasRenderingContext2DImpl } from './context.js';
import { type Canvas, getContext } from './get-context.js';
import { ImageBitmapImpl } from './image-bitmap.js';
import { fileOf, idOf, type Surface, surfaceOf } from './surface.js';

export class OffscreenCanvasImpl extends EventTargetImpl implements Canvas {
  context: Canvas['context'];

  /** One that stands for an element draws straight on that element's canvas. */
  constructor(public surface: Surface | null) {
    super();
  }

  static construct(width: number, height: number): OffscreenCanvasImpl {
    return new OffscreenCanvasImpl(surfaceOf(host.createCanvas(width, height)));
  }

  get width(): number {
    return this.surface ? host.canvasSize(this.surface.id, 'width') : 0;
  }

  set width(width: number) {
    this.resize(width, this.height);
  }

  get height(): number {
    return this.surface ? host.canvasSize(this.surface.id, 'height') : 0;
  }

  set height(height: number) {
    this.resize(this.width, height);
  }

  get isDetached(): boolean {
    return !this.surface;
  }

  getContext(kind: string, options: unknown): object | null {
    idOf(this);
    return getContext(this, this.surface as Surface, OffscreenCanvasRenderingContext2DImpl, kind, options);
  }

  transferToImageBitmap(): ImageBitmapImpl {
    const id = idOf(this);
    if (!this.context) throw domException('InvalidStateError', 'The canvas has no rendering context.');
    const bitmap = new ImageBitmapImpl(surfaceOf(host.copyToCanvas(id)));
    host.emptyCanvas(id);
    return bitmap;
  }

  async convertToBlob({ type, quality }: { type: string; quality?: number }): Promise<BlobImpl> {
    const file = fileOf(idOf(this), type, quality);
    if (!file) throw domException('IndexSizeError', 'The size of the canvas is zero.');
    return file;
  }

  transfer(): OffscreenCanvasImpl {
    if (this.context)
      throw domException('InvalidStateError', 'A canvas with a rendering context cannot be transferred.');
    const moved = new OffscreenCanvasImpl(this.surface);
    this.surface = null;
    return moved;
  }

  private resize(width: number, height: number): void {
    const context = this.context?.impl;
    const is2d = context instanceof OffscreenCanvasRenderingContext2DImpl;
    host.resetCanvas(idOf(this), width, height, is2d && !context.getContextAttributes().alpha);
  }
}
