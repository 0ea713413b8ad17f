import { type Callback, Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { keepCallback } from '../script/callbacks.js';
import { currentScope } from '../script/scopes.js';
import { type PerformanceEntryImpl, select } from './entries.js';
import { performanceOf } from './performance.js';

export const observersOf = (scope: GlobalScope) =>
  scope.sameObject('performanceObservers', () => new Set<PerformanceObserverImpl>());

export class PerformanceObserverEntryListImpl extends Impl {
  constructor(readonly entries: PerformanceEntryImpl[]) {
    super();
  }
}

export class PerformanceObserverImpl extends Impl {
  static readonly supportedEntryTypes = Object.freeze(['mark', 'measure', 'navigation', 'resource']);
  private readonly scope = currentScope();
  private types: string[] = [];
  private records: PerformanceEntryImpl[] = [];

  constructor(private readonly callback: Callback) {
    super();
  }

  observe({ entryTypes, type, buffered }: { entryTypes?: string[]; type?: string; buffered?: boolean }): void {
    if (!entryTypes === (type === undefined)) throw new TypeError("Give either 'entryTypes' or 'type'.");
    const performance = performanceOf(this.scope);
    // Those that came before are not news to this observer.
    performance.takeResources();
    this.types = entryTypes ?? [...this.types, type as string];
    observersOf(this.scope).add(this);
    if (this.types.includes('resource')) {
      const callback = this.scope.sameObject('resourceWatcher', () =>
        keepCallback(() => performance.takeResources(), this.scope.id),
      );
      host.watchResourceTimings(this.scope.id, callback);
    }
    if (!buffered || entryTypes) return;
    for (const entry of select(performance.entries, type)) this.offer(entry);
  }

  disconnect(): void {
    observersOf(this.scope).delete(this);
    this.types = [];
    this.records = [];
  }

  takeRecords(): PerformanceEntryImpl[] {
    return this.records.splice(0);
  }

  offer(entry: PerformanceEntryImpl): void {
    if (!this.types.includes(entry.entryType) || this.records.push(entry) > 1) return;
    this.scope.queueTask(() => {
      const entries = this.takeRecords();
      if (entries.length > 0)
        this.scope.invoke(this.callback, this, new PerformanceObserverEntryListImpl(entries), this, {});
    });
  }
}
