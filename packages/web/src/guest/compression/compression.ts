import type { CompressionFormat } from '../../host/compression/compression-ops.js';
import { GenericTransform, toBufferSource } from '../encoding/text-codecs.js';
import { host } from '../host.js';
import { concatenate } from '../webidl/buffers.js';

/** The output comes in one chunk at the end, since a codec's state could not be copied with the page. */
abstract class Codec extends GenericTransform {
  protected abstract readonly compresses: boolean;
  private readonly chunks: ArrayBuffer[] = [];

  constructor(private readonly format: CompressionFormat) {
    super();
  }

  protected transform(chunk: unknown): string {
    this.chunks.push(concatenate([toBufferSource(chunk)]));
    return '';
  }

  protected flush(): Uint8Array {
    return new Uint8Array(host.runCodec(this.format, this.compresses, concatenate(this.chunks.splice(0))));
  }
}

export class CompressionStreamImpl extends Codec {
  protected readonly compresses = true;
}

export class DecompressionStreamImpl extends Codec {
  protected readonly compresses = false;
}
