import { Impl } from '../bindings/impl.js';
import { EventImpl } from '../dom/event.js';
import { host } from '../host.js';
import { scopes } from '../script/scopes.js';
import { WindowImpl } from './window.js';

type Kind = 'local' | 'session';

export class StorageImpl extends Impl {
  constructor(
    private readonly window: WindowImpl,
    private readonly kind: Kind,
  ) {
    super();
  }

  get length(): number {
    return host.storageLength(this.window.id, this.kind);
  }

  key(index: number): string | null {
    return host.storageKey(this.window.id, this.kind, index);
  }

  getItem(key: string): string | null {
    return host.storageGet(this.window.id, this.kind, key);
  }

  setItem(key: string, value: string): void {
    this.change(key, value);
  }

  removeItem(key: string): void {
    this.change(key, null);
  }

  clear(): void {
    this.change(null, null);
  }

  namedValue(key: string): string | undefined {
    return this.getItem(key) ?? undefined;
  }

  supportedNames(): string[] {
    return JSON.parse(host.storageKeys(this.window.id, this.kind));
  }

  setNamed(key: string, value: unknown): boolean {
    this.change(key, `${value}`);
    return true;
  }

  deleteNamed(key: string): void {
    this.change(key, null);
  }

  private change(key: string | null, newValue: string | null): void {
    const { window, kind } = this;
    const oldValue = key === null ? null : this.getItem(key);
    if (!host.storageChange(window.id, kind, key, newValue)) return;
    for (const other of scopes.values()) {
      if (other === window || !(other instanceof WindowImpl) || !host.sharesStorage(window.id, other.id, kind))
        continue;
      const init = { key, oldValue, newValue, url: window.document.URL, storageArea: storageOf(other, kind) };
      other.queueTask(() => other.fire('storage', init, 'StorageEvent'));
    }
  }
}

function storageOf(window: WindowImpl, kind: Kind): StorageImpl {
  return window.sameObject(`${kind}Storage`, () => {
    // This throws where the document may have no storage.
    host.storageLength(window.id, kind);
    return new StorageImpl(window, kind);
  });
}

/** `init` is the JSON of what another tab changed. */
export function hearOtherTab(window: WindowImpl, init: string): void {
  window.fire('storage', { ...JSON.parse(init), storageArea: storageOf(window, 'local') }, 'StorageEvent');
}

export class StorageEventImpl extends EventImpl {
  initStorageEvent(type: string, bubbles: boolean, cancelable: boolean, ...rest: unknown[]): void {
    const [key, oldValue, newValue, url, storageArea] = rest;
    this.reinitialize({ type, bubbles, cancelable, key, oldValue, newValue, url, storageArea });
  }
}

/** @idl Window */
export class WindowStorage extends WindowImpl {
  get localStorage(): StorageImpl {
    return storageOf(this, 'local');
  }

  get sessionStorage(): StorageImpl {
    return storageOf(this, 'session');
  }
}
