import { type Callback, Impl } from '../bindings/impl.js';
import { FileImpl, FileListImpl } from '../file/blob.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';

const FORMATS: Record<string, string | undefined> = { text: 'text/plain', url: 'text/uri-list' };
const typeOf = (format: string) => FORMATS[format.toLowerCase()] ?? format.toLowerCase();

export class DataTransferItemImpl extends Impl {
  constructor(
    readonly data: string | FileImpl,
    readonly type: string,
  ) {
    super();
  }

  get kind(): string {
    return typeof this.data === 'string' ? 'string' : 'file';
  }

  getAsString(callback: Callback | null): void {
    const scope = currentScope();
    if (callback && this.kind === 'string') scope.queueTask(() => scope.invoke(callback, undefined, this.data));
  }

  getAsFile(): FileImpl | null {
    return this.data instanceof FileImpl ? this.data : null;
  }
}

export class DataTransferItemListImpl extends Impl {
  all: DataTransferItemImpl[] = [];

  get length(): number {
    return this.all.length;
  }

  item(index: number): DataTransferItemImpl | undefined {
    return this.all[index];
  }

  add(data: string | FileImpl, format = ''): DataTransferItemImpl {
    const item = new DataTransferItemImpl(data, typeof data === 'string' ? format.toLowerCase() : data.type);
    if (item.kind === 'string' && this.stringOf(item.type))
      throw domException('NotSupportedError', 'There is an item of that type.');
    this.all.push(item);
    return item;
  }

  remove(index: number): void {
    this.all.splice(index, 1);
  }

  clear(): void {
    this.all = [];
  }

  stringOf(type: string): DataTransferItemImpl | undefined {
    return this.all.find((item) => item.kind === 'string' && item.type === type);
  }
}

export class DataTransferImpl extends Impl {
  dropEffect = 'none';
  effectAllowed = 'none';
  readonly items = new DataTransferItemListImpl();

  get types(): readonly string[] {
    const strings = this.items.all.filter(({ kind }) => kind === 'string').map(({ type }) => type);
    return Object.freeze(this.files.length > 0 ? [...strings, 'Files'] : strings);
  }

  get files(): FileListImpl {
    return new FileListImpl(this.items.all.flatMap((item) => item.getAsFile() ?? []));
  }

  setDragImage(): void {
    // Nothing is painted, so there is no picture to drag.
  }

  getData(format: string): unknown {
    return this.items.stringOf(typeOf(format))?.data ?? '';
  }

  setData(format: string, data: string): void {
    this.clearData(format);
    this.items.add(data, typeOf(format));
  }

  clearData(format?: string): void {
    const { items } = this;
    items.all = items.all.filter(
      ({ kind, type }) => kind === 'file' || (format !== undefined && type !== typeOf(format)),
    );
  }
}
