import type { Callback } from '../../bindings/impl.js';
import { lateModule } from '../../bindings/late.js';
import type { Canvas } from '../../canvas/get-context.js';
import type { BitmapOptions, BitmapSource } from '../../canvas/image-bitmap.js';
import { host } from '../../host.js';
import { currentScope } from '../../script/scopes.js';
import { domException } from '../../webidl/dom-exception.js';
import { HTMLElementImpl } from '../element.js';
import { GlobalScope } from '../global-scope.js';

export class HTMLCanvasElementImpl extends HTMLElementImpl implements Canvas {
  declare context: Canvas['context'];

  getContext(kind: string, options: unknown): object | null {
    if (this.context?.kind === 'offscreen')
      throw domException('InvalidStateError', 'The canvas has given up its control.');
    const { CanvasRenderingContext2DImpl } = lateModule('canvas/context');
    return lateModule('canvas/get-context').getContext(
      this,
      { id: this.nodeId },
      CanvasRenderingContext2DImpl,
      kind,
      options,
    );
  }

  toDataURL(type: string, quality: unknown): string {
    const file = lateModule('canvas/surface').fileOf(this.nodeId, type, quality);
    return file ? `data:${file.type};base64,${host.bytesToBase64(file.buffer)}` : 'data:,';
  }

  toBlob(callback: Callback, type: string, quality: unknown): void {
    const file = lateModule('canvas/surface').fileOf(this.nodeId, type, quality);
    const scope = currentScope();
    scope.queueTask(() => scope.invoke(callback, undefined, file));
  }

  transferControlToOffscreen(): object {
    if (this.context) throw domException('InvalidStateError', 'The canvas has a rendering context.');
    // The element must last as long as its surface does, since its id is the surface's.
    const surface = { id: this.nodeId, element: this };
    const impl = new (lateModule('canvas/offscreen-canvas').OffscreenCanvasImpl)(surface);
    this.context = { kind: 'offscreen', impl };
    return impl;
  }
}

/** @idl Window WorkerGlobalScope */
export class ImageBitmaps extends GlobalScope {
  async createImageBitmap(source: BitmapSource, ...rest: unknown[]): Promise<object> {
    const options = rest.pop() as BitmapOptions;
    return lateModule('canvas/image-bitmap').createImageBitmap(source, rest as number[], options);
  }
}
