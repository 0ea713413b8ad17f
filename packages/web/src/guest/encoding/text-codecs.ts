import { bufferKind } from '../bindings/convert.js';
import { current, Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { createTransform, type Stream, type Transform } from '../streams/streams.js';
import { type BufferSource, concatenate } from '../webidl/buffers.js';

interface DecoderOptions {
  fatal?: boolean;
  ignoreBOM?: boolean;
}

export class TextEncoderImpl extends Impl {
  readonly encoding = 'utf-8';

  encode(text: string): Uint8Array {
    return new Uint8Array(host.encodeUtf8(text));
  }

  encodeInto(text: string, destination: Uint8Array): { read: number; written: number } {
    const bytes = this.encode(text);
    let written = Math.min(bytes.length, destination.length);
    while (written < bytes.length && bytes[written] >> 6 === 2) written--;
    if (written > 0) Uint8Array.prototype.set.call(destination, bytes.subarray(0, written));
    const read = written === bytes.length ? text : host.decodeBytes('utf-8', bytes.buffer.slice(0, written), false);
    return { read: read.length, written };
  }
}

export class TextDecoderImpl extends Impl {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  private unfinished = new ArrayBuffer(0);
  private hasBegun = false;

  constructor(label = 'utf-8', { fatal = false, ignoreBOM = false }: DecoderOptions = {}) {
    super();
    const encoding = host.encodingOf(label);
    if (encoding === null) throw new RangeError(`The encoding label '${label}' is invalid.`);
    this.encoding = encoding;
    this.fatal = fatal;
    this.ignoreBOM = ignoreBOM;
  }

  decode(input?: BufferSource, { stream = false }: { stream?: boolean } = {}): string {
    const bytes = concatenate(input ? [this.unfinished, input] : [this.unfinished]);
    const end = bytes.byteLength - (stream ? host.unfinishedBytes(this.encoding, bytes) : 0);
    const keepsMark = this.hasBegun || this.ignoreBOM || !this.encoding.startsWith('utf');
    this.unfinished = bytes.slice(end);
    this.hasBegun = stream && (this.hasBegun || end > 0);
    const text = host.decodeBytes(this.encoding, stream ? bytes.slice(0, end) : bytes, this.fatal);
    return !keepsMark && text[0] === '\ufeff' ? text.slice(1) : text;
  }
}

export function toBufferSource(chunk: unknown): BufferSource {
  if (!bufferKind(chunk)) throw new TypeError('The chunk is not an ArrayBuffer or a view of one.');
  return chunk as BufferSource;
}

/** https://streams.spec.whatwg.org/#generictransformstream */
export abstract class GenericTransform extends Impl {
  private readonly pair: Transform = createTransform(
    current.world,
    (chunk) => this.transform(chunk),
    () => this.flush(),
  );

  get readable(): Stream {
    return this.pair.readable;
  }

  get writable(): object {
    return this.pair.writable;
  }

  protected abstract transform(chunk: unknown): string | Uint8Array;
  protected abstract flush(): string | Uint8Array;
}

export class TextDecoderStreamImpl extends GenericTransform {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  private readonly decoder: TextDecoderImpl;

  constructor(label: string, options: DecoderOptions) {
    super();
    this.decoder = new TextDecoderImpl(label, options);
    ({ encoding: this.encoding, fatal: this.fatal, ignoreBOM: this.ignoreBOM } = this.decoder);
  }

  protected transform(chunk: unknown): string {
    return this.decoder.decode(toBufferSource(chunk), { stream: true });
  }

  protected flush(): string {
    return this.decoder.decode();
  }
}

export class TextEncoderStreamImpl extends GenericTransform {
  readonly encoding = 'utf-8';
  private leadingSurrogate = '';

  protected transform(chunk: unknown): Uint8Array {
    const text = `${this.leadingSurrogate}${chunk}`;
    this.leadingSurrogate = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
    return new Uint8Array(host.encodeUtf8(text.slice(0, text.length - this.leadingSurrogate.length)));
  }

  protected flush(): Uint8Array {
    return new Uint8Array(host.encodeUtf8(this.leadingSurrogate));
  }
}
