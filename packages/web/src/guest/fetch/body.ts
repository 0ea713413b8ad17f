import { bufferKind } from '../bindings/convert.js';
import { Impl } from '../bindings/impl.js';
import { BlobImpl, type BlobPart, bytesOf, contentOf } from '../file/blob.js';
import type { Bytes } from '../file/held-bytes.js';
import { encodeMultipart, FormDataImpl } from '../forms/form-data.js';
import { host } from '../host.js';
import { currentScope } from '../script/scopes.js';
import { ByteSource } from '../streams/byte-source.js';
import { isDisturbed, type Stream } from '../streams/streams.js';
import { URLSearchParamsImpl } from '../url/search-params.js';
import type { HeadersImpl } from './headers.js';
import { parseFormData } from './parse-form-data.js';

export type PlainBodyInit = BlobPart | FormDataImpl | URLSearchParamsImpl;
export type BodyInit = PlainBodyInit | Stream;

export const isStream = (init: BodyInit): init is Stream =>
  typeof init === 'object' && !(init instanceof Impl) && !bufferKind(init);

/** https://fetch.spec.whatwg.org/#concept-bodyinit-extract */
export function extractBytes(init: PlainBodyInit): { body: Bytes; type: string } {
  if (init instanceof FormDataImpl) return encodeMultipart(init.pairs());
  if (init instanceof URLSearchParamsImpl) {
    return { body: bytesOf([init.toString()]), type: 'application/x-www-form-urlencoded;charset=UTF-8' };
  }
  const type = typeof init === 'string' ? 'text/plain;charset=UTF-8' : init instanceof BlobImpl ? init.type : '';
  return { body: contentOf([init]), type };
}

/** https://fetch.spec.whatwg.org/#concept-header-extract-mime-type; empty if there is none. */
export function mimeTypeOf(headers: HeadersImpl): string {
  const values = headers.get('content-type')?.match(/("(\\.|[^"])*"?|[^,"])+/g) ?? [];
  const type = values.findLast((value) => (host.mimeEssence(value) ?? '*/*') !== '*/*');
  return type ? (host.serializeMimeType(type, null) as string) : '';
}

/** https://fetch.spec.whatwg.org/#body-mixin */
export abstract class Body extends Impl {
  readonly scope = currentScope();
  source: ByteSource | null = null;
  declare headers: HeadersImpl;

  get body(): Stream | null {
    return this.source?.stream ?? null;
  }

  get bodyUsed(): boolean {
    return !!this.source?.isUsed;
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    this.checkUsable();
    return this.source?.readAll() ?? new ArrayBuffer(0);
  }

  async bytes(): Promise<Uint8Array> {
    return new Uint8Array(await this.arrayBuffer());
  }

  async text(): Promise<string> {
    return host.decodeUtf8(await this.arrayBuffer());
  }

  async json(): Promise<unknown> {
    return this.scope.world.builtIns.JSON.parse(await this.text());
  }

  async blob(): Promise<BlobImpl> {
    return new BlobImpl([await this.arrayBuffer()], { type: mimeTypeOf(this.headers) });
  }

  async formData(): Promise<FormDataImpl> {
    return new FormDataImpl(parseFormData(await this.arrayBuffer(), mimeTypeOf(this.headers)));
  }

  checkUsable(): void {
    if (this.source?.isUnusable) throw new TypeError('The body has already been read, or its stream is locked.');
  }

  protected setBody(init: BodyInit): void {
    const { world } = this.scope;
    if (isStream(init)) {
      if (init.locked || isDisturbed(init)) throw new TypeError('The stream is locked or has been read.');
      this.source = new ByteSource(world, init);
      return;
    }
    const { body, type } = extractBytes(init);
    this.source = ByteSource.of(world, body);
    if (type && !this.headers.has('content-type')) this.headers.append('content-type', type);
  }
}
