import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { type BufferSource, concatenate, viewOf } from '../webidl/buffers.js';
import { domException } from '../webidl/dom-exception.js';
import { describeFile, shareSoon } from './entry.js';

/** https://fs.spec.whatwg.org/#api-filesystemsyncaccesshandle */
export class FileSystemSyncAccessHandleImpl extends Impl {
  private cursor = 0;

  constructor(
    private readonly scope: GlobalScope,
    private readonly path: string,
    private release: (() => void) | null,
  ) {
    super();
  }

  read(buffer: BufferSource, { at = this.cursor }: { at?: number }): number {
    this.checkOpen();
    const bytes = new Uint8Array(host.readFile(this.scope.id, this.path, at, buffer.byteLength));
    viewOf(buffer).set(bytes);
    this.cursor = bytes.length > 0 ? at + bytes.length : Math.min(at, this.getSize());
    return bytes.length;
  }

  write(buffer: BufferSource, { at = this.cursor }: { at?: number }): number {
    this.checkOpen();
    host.writeFile(this.scope.id, this.path, at, concatenate([buffer]));
    shareSoon();
    this.cursor = at + buffer.byteLength;
    return buffer.byteLength;
  }

  truncate(size: number): void {
    this.checkOpen();
    host.resizeFile(this.scope.id, this.path, size);
    shareSoon();
    this.cursor = Math.min(this.cursor, size);
  }

  getSize(): number {
    this.checkOpen();
    return describeFile(this.scope, this.path).size;
  }

  flush(): void {
    this.checkOpen();
    host.shareFiles();
  }

  close(): void {
    this.release?.();
    this.release = null;
  }

  private checkOpen(): void {
    if (!this.release) throw domException('InvalidStateError', 'The access handle was already closed.');
  }
}
