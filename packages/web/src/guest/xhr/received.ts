import type { DocumentImpl } from '../dom/document.js';
import type { NodeImpl } from '../dom/node.js';
import { nodeOf } from '../dom/node-table.js';
import type { ParentNode } from '../dom/parent-node.js';
import { mimeTypeOf } from '../fetch/body.js';
import type { ResponseHead } from '../fetch/exchange.js';
import { HeadersImpl } from '../fetch/headers.js';
import { BlobImpl } from '../file/blob.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { concatenate } from '../webidl/buffers.js';

/** The response of an `XMLHttpRequest`, as far as it has come. */
export class Received {
  readonly headers: HeadersImpl;
  /** Stands in for the response's own type. */
  override: string | null = null;
  loaded = 0;
  private readonly chunks: ArrayBuffer[] = [];
  private decoded: string | undefined;
  private made: unknown;

  constructor(readonly head: ResponseHead) {
    this.headers = HeadersImpl.of(head.headers, 'immutable');
  }

  get total(): number {
    return this.headers.has('content-encoding') ? 0 : Number(this.headers.get('content-length')) || 0;
  }

  add(chunk: ArrayBuffer): void {
    this.chunks.push(chunk);
    this.loaded += chunk.byteLength;
    this.decoded = undefined;
  }

  text(): string {
    const [charset = null] = [this.override ?? '', mimeTypeOf(this.headers)].flatMap(
      (type) => host.mimeParameter(type, 'charset') ?? [],
    );
    this.decoded ??= host.decodeText(concatenate(this.chunks), charset);
    return this.decoded;
  }

  /** https://xhr.spec.whatwg.org/#response-object; an empty type asks for an XML document. */
  object(scope: GlobalScope, type: string): unknown {
    if (this.made === undefined) this.made = scope.world.expose(this.make(scope, type));
    return this.made;
  }

  private make(scope: GlobalScope, type: string): unknown {
    const mimeType = this.override ?? (mimeTypeOf(this.headers) || 'text/xml');
    if (type === 'arraybuffer') return concatenate(this.chunks);
    if (type === 'blob') return new BlobImpl(this.chunks, { type: mimeType });
    if (type !== 'json') return this.document(host.mimeEssence(mimeType) as string, type === 'document');
    try {
      return scope.world.builtIns.JSON.parse(host.decodeUtf8(concatenate(this.chunks)));
    } catch {
      return null;
    }
  }

  private document(essence: string, allowsHtml: boolean): NodeImpl | null {
    const isXml = /^(text|application)\/xml$|\+xml$/.test(essence);
    if (!isXml && !(allowsHtml && essence === 'text/html')) return null;
    const document = nodeOf<DocumentImpl & ParentNode>(host.parseDocument(this.text(), essence, this.head.url, false));
    return isXml && document.querySelector('parsererror') ? null : document;
  }
}
