import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { fireProgress } from '../xhr/xhr.js';
import type { BlobImpl } from './blob.js';

const [EMPTY, LOADING, DONE] = [0, 1, 2];

/** https://w3c.github.io/FileAPI/#blob-package-data */
export class FileReaderSyncImpl extends Impl {
  readAsArrayBuffer(blob: BlobImpl): ArrayBuffer {
    return blob.buffer.slice(0);
  }

  readAsBinaryString(blob: BlobImpl): string {
    return host.decodeLatin1(blob.buffer);
  }

  readAsText(blob: BlobImpl, label = ''): string {
    return host.decodeText(blob.buffer, host.encodingOf(label) ?? host.mimeParameter(blob.type, 'charset'));
  }

  readAsDataURL(blob: BlobImpl): string {
    return `data:${blob.type || 'application/octet-stream'};base64,${host.bytesToBase64(blob.buffer)}`;
  }
}

export class FileReaderImpl extends EventTargetImpl {
  readyState = EMPTY;
  result: string | ArrayBuffer | null = null;
  /** Blobs are in memory, so reading cannot fail. */
  readonly error = null;
  private readonly scope = currentScope();
  /** Goes up to cancel the steps that are queued. */
  private reading = 0;

  readAsArrayBuffer(blob: BlobImpl): void {
    this.read(blob, 'readAsArrayBuffer');
  }

  readAsBinaryString(blob: BlobImpl): void {
    this.read(blob, 'readAsBinaryString');
  }

  readAsText(blob: BlobImpl, label?: string): void {
    this.read(blob, 'readAsText', label);
  }

  readAsDataURL(blob: BlobImpl): void {
    this.read(blob, 'readAsDataURL');
  }

  abort(): void {
    this.result = null;
    if (this.readyState === LOADING) this.finish('abort', 0);
  }

  private read(blob: BlobImpl, method: keyof FileReaderSyncImpl & `read${string}`, label?: string): void {
    if (this.readyState === LOADING) throw domException('InvalidStateError', 'The reader is already reading.');
    this.readyState = LOADING;
    this.result = null;
    const { reading } = this;
    const later = (step: () => void) => this.scope.queueTask(() => this.reading === reading && step());
    later(() => fireProgress(this, 'loadstart', 0, blob.size));
    if (blob.size > 0) later(() => fireProgress(this, 'progress', blob.size, blob.size));
    later(() => {
      this.result = new FileReaderSyncImpl()[method](blob, label);
      this.finish('load', blob.size);
    });
  }

  private finish(type: string, size: number): void {
    this.reading++;
    this.readyState = DONE;
    fireProgress(this, type, size, size);
    if (this.readyState !== LOADING) fireProgress(this, 'loadend', size, size);
  }
}
