// https://fs.spec.whatwg.org/#api-filesystemhandle, for the origin's private file system.
import { Impl } from '../bindings/impl.js';
import { FileImpl } from '../file/blob.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { currentScope } from '../script/scopes.js';
import { StorageManagerImpl } from '../storage/storage-manager.js';
import { domException } from '../webidl/dom-exception.js';
import { checkUnlocked, describeFile, lockFile, readFile, shareSoon } from './entry.js';
import { FileSystemSyncAccessHandleImpl } from './sync-access.js';
import { createFileStream } from './writable.js';

function childOf(folder: string, name: string): string {
  if (/^\.{0,2}$|[/\\]/.test(name)) throw new TypeError('Name is not allowed.');
  return `${folder}/${name}`;
}

export abstract class FileSystemHandleImpl extends Impl {
  abstract readonly kind: 'file' | 'directory';

  /** One that a message has brought from another origin keeps that origin, and cannot be used. */
  constructor(
    private readonly home: GlobalScope,
    public path: string,
    private readonly origin = host.origin(home.id),
  ) {
    super();
  }

  get name(): string {
    return this.path.slice(this.path.lastIndexOf('/') + 1);
  }

  protected get scope(): GlobalScope {
    if (this.origin !== host.origin(this.home.id))
      throw domException('SecurityError', 'The handle is of another origin.');
    return this.home;
  }

  async isSameEntry(other: FileSystemHandleImpl): Promise<boolean> {
    return this.kind === other.kind && this.path === other.path && this.origin === other.origin;
  }

  async queryPermission(): Promise<string> {
    return 'granted';
  }

  requestPermission(): Promise<string> {
    return this.queryPermission();
  }

  remove({ recursive }: { recursive: boolean }): Promise<void> {
    return this.removeAt(this.path, recursive || this.path === '');
  }

  serialize(): unknown {
    return [this.path, this.origin];
  }

  protected async removeAt(path: string, isRecursive: boolean): Promise<void> {
    await checkUnlocked(this.scope, path);
    host.removeEntry(this.scope.id, path, isRecursive);
    shareSoon();
  }
}

export class FileSystemFileHandleImpl extends FileSystemHandleImpl {
  readonly kind = 'file';

  static deserialize([path, origin]: [string, string]): FileSystemFileHandleImpl {
    return new FileSystemFileHandleImpl(currentScope(), path, origin);
  }

  async getFile(): Promise<FileImpl> {
    const { scope, path } = this;
    return new FileImpl([readFile(scope, path)], this.name, describeFile(scope, path));
  }

  async createWritable({ keepExistingData, mode }: { keepExistingData: boolean; mode: string }): Promise<object> {
    const { scope, path } = this;
    return this.open(mode === 'exclusive' ? mode : 'shared', (release) =>
      createFileStream(scope, path, keepExistingData ? readFile(scope, path) : new ArrayBuffer(0), release),
    );
  }

  async createSyncAccessHandle(): Promise<FileSystemSyncAccessHandleImpl> {
    return this.open('exclusive', (release) => new FileSystemSyncAccessHandleImpl(this.scope, this.path, release));
  }

  async move(target: string | FileSystemDirectoryHandleImpl, name = this.name): Promise<void> {
    const folder = this.path.slice(0, this.path.lastIndexOf('/'));
    const path = typeof target === 'string' ? childOf(folder, target) : childOf(target.path, name);
    await checkUnlocked(this.scope, this.path, path);
    host.moveFile(this.scope.id, this.path, path);
    this.path = path;
    shareSoon();
  }

  private async open<T>(mode: 'shared' | 'exclusive', create: (release: () => void) => T): Promise<T> {
    const { scope, path } = this;
    const release = await lockFile(scope, path, mode);
    try {
      host.openEntry(scope.id, path, true, false);
      return create(release);
    } catch (error) {
      release();
      throw error;
    }
  }
}

export class FileSystemDirectoryHandleImpl extends FileSystemHandleImpl {
  readonly kind = 'directory';

  static deserialize([path, origin]: [string, string]): FileSystemDirectoryHandleImpl {
    return new FileSystemDirectoryHandleImpl(currentScope(), path, origin);
  }

  async getFileHandle(name: string, { create }: { create: boolean }): Promise<FileSystemHandleImpl> {
    return this.open(name, true, create);
  }

  async getDirectoryHandle(name: string, { create }: { create: boolean }): Promise<FileSystemHandleImpl> {
    return this.open(name, false, create);
  }

  async removeEntry(name: string, { recursive }: { recursive: boolean }): Promise<void> {
    return this.removeAt(childOf(this.path, name), recursive);
  }

  async resolve({ path }: FileSystemHandleImpl): Promise<string[] | null> {
    return `${path}/`.startsWith(`${this.path}/`) ? path.slice(this.path.length).split('/').slice(1) : null;
  }

  pairs(): [string, FileSystemHandleImpl][] {
    const children: [string, boolean][] = JSON.parse(host.listFolder(this.scope.id, this.path));
    return children.map(([name, isFile]) => [name, this.child(name, isFile)]);
  }

  private open(name: string, isFile: boolean, creates: boolean): FileSystemHandleImpl {
    const child = this.child(name, isFile);
    host.openEntry(this.scope.id, child.path, isFile, creates);
    shareSoon();
    return child;
  }

  private child(name: string, isFile: boolean): FileSystemHandleImpl {
    const Handle = isFile ? FileSystemFileHandleImpl : FileSystemDirectoryHandleImpl;
    return new Handle(this.scope, childOf(this.path, name));
  }
}

/** @idl StorageManager */
export class StorageDirectory extends StorageManagerImpl {
  async getDirectory(): Promise<FileSystemDirectoryHandleImpl> {
    host.openEntry(this.scope.id, '', false, false);
    return new FileSystemDirectoryHandleImpl(this.scope, '');
  }
}
