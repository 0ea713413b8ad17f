import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { deserialize, fromText, serialize, toText } from './structured-clone.js';
import { WindowImpl } from './window.js';

export class HistoryImpl extends Impl {
  scrollRestoration = 'auto';
  private last: { text: string | null; value: unknown } = { text: null, value: null };

  constructor(private readonly window: WindowImpl) {
    super();
  }

  get length(): number {
    return host.historyLength(this.window.id);
  }

  get state(): unknown {
    const text = host.historyState(this.window.id);
    if (text !== this.last.text) this.last = { text, value: text && deserialize(fromText(text), this.window.world) };
    return this.last.value;
  }

  go(delta: number): void {
    const { id, frameId, document } = this.window;
    if (delta === 0) host.navigate(id, frameId, document.URL, 'reload', null, null, null);
    else host.traverseHistory(id, delta);
  }

  back(): void {
    this.go(-1);
  }

  forward(): void {
    this.go(1);
  }

  pushState(state: unknown, _unused: string, url: string | null): void {
    host.changeHistory(this.window.id, url, toText(serialize(state)), true);
  }

  replaceState(state: unknown, _unused: string, url: string | null): void {
    host.changeHistory(this.window.id, url, toText(serialize(state)), false);
  }
}

export const historyOf = (window: WindowImpl): HistoryImpl =>
  window.sameObject('history', () => new HistoryImpl(window));

/** @idl Window */
export class WindowHistory extends WindowImpl {
  get history(): HistoryImpl {
    return historyOf(this);
  }
}
