import type { Impl } from '../bindings/impl.js';
import { NodeImpl } from '../dom/node.js';
import { BlobImpl } from '../file/blob.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';

/** A canvas on the host, which lasts as long as this does. */
export interface Surface {
  readonly id: number;
}

/** An element, an `OffscreenCanvas` or an `ImageBitmap`. */
export type ImageSource = NodeImpl | (Impl & { readonly surface: Surface | null });

const surfaces = new FinalizationRegistry<number>((id) => host.releaseCanvas(id));

export function surfaceOf(id: number): Surface {
  const surface = { id };
  surfaces.register(surface, id);
  return surface;
}

export function idOf(source: ImageSource): number {
  if (source instanceof NodeImpl) return source.nodeId;
  if (!source.surface) throw domException('InvalidStateError', 'The image source is detached.');
  return source.surface.id;
}

/** https://html.spec.whatwg.org/#a-serialisation-of-the-bitmap-as-a-file */
export function fileOf(id: number, type: string, quality: unknown): BlobImpl | null {
  const format = (['jpeg', 'webp'] as const).find((each) => type.toLowerCase() === `image/${each}`) ?? 'png';
  const bytes = host.encodeCanvas(id, format, typeof quality === 'number' ? quality : -1);
  return bytes && new BlobImpl([bytes], { type: `image/${format}` });
}
