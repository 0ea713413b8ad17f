import { Impl } from '../bindings/impl.js';
import { unwrap } from '../bindings/slot.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { BlobImpl } from '../file/blob.js';
import { host } from '../host.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';

export class ClipboardItemImpl extends Impl {
  readonly types: readonly string[];

  /** Each value is a string, a blob, or a promise of either. */
  constructor(private readonly items: Map<string, unknown>) {
    super();
    if (items.size === 0) throw new TypeError('An item needs at least one type.');
    this.types = Object.freeze([...items.keys()]);
  }

  static supports(type: string): boolean {
    return ['text/plain', 'text/html', 'image/png'].includes(type);
  }

  async getType(type: string): Promise<BlobImpl> {
    if (!this.items.has(type)) throw domException('NotFoundError', `The item has no ${type}.`);
    const value = await this.items.get(type);
    const blob = unwrap(value) ?? value;
    return new BlobImpl([blob instanceof BlobImpl ? blob : `${value}`], { type });
  }
}

export class ClipboardImpl extends EventTargetImpl {
  private readonly scope = currentScope();

  async read(): Promise<ClipboardItemImpl[]> {
    const stored: [string, string][] = JSON.parse(host.readClipboard(this.scope.id));
    const items = new Map(stored.map(([type, bytes]) => [type, new BlobImpl([host.encodeLatin1(bytes)])]));
    return items.size > 0 ? [new ClipboardItemImpl(items)] : [];
  }

  async readText(): Promise<string> {
    const [item] = await this.read();
    return item?.types.includes('text/plain') ? (await item.getType('text/plain')).text() : '';
  }

  async write([item]: ClipboardItemImpl[]): Promise<void> {
    this.store(await Promise.all(item?.types.map((type) => item.getType(type)) ?? []));
  }

  async writeText(text: string): Promise<void> {
    this.store([new BlobImpl([text], { type: 'text/plain' })]);
  }

  private store(blobs: BlobImpl[]): void {
    host.writeClipboard(
      this.scope.id,
      JSON.stringify(blobs.map(({ type, buffer }) => [type, host.decodeLatin1(buffer)])),
    );
  }
}

/** @idl Navigator */
export class NavigatorClipboard extends Impl {
  get clipboard(): ClipboardImpl {
    return currentScope().sameObject('clipboard', () => new ClipboardImpl());
  }
}
