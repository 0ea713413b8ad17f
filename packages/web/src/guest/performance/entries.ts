import { Impl } from '../bindings/impl.js';
import { type Definition, specOf } from '../bindings/registry.js';
import type { GlobalScope } from '../html/global-scope.js';
import { deserialize, serialize } from '../html/structured-clone.js';
import { currentScope } from '../script/scopes.js';

export interface MarkOptions {
  startTime?: number;
  detail?: unknown;
}

/** https://webidl.spec.whatwg.org/#default-tojson-steps */
export class WithJson extends Impl {
  toJSON(): object {
    const names = (definition?: Definition): string[] =>
      definition ? [...names(definition.parent), ...specOf(definition).attributes.map(({ name }) => name)] : [];
    return Object.fromEntries(names(this.definition).map((name) => [name, Reflect.get(this, name)]));
  }
}

export const cloneDetail = (scope: GlobalScope, detail: unknown): unknown =>
  deserialize(serialize(detail ?? null), scope.world);

export class PerformanceEntryImpl extends WithJson {
  constructor(
    readonly name: string,
    readonly entryType: string,
    readonly startTime: number,
    private readonly length = 0,
  ) {
    super();
  }

  get duration(): number {
    return this.length;
  }
}

export class PerformanceMarkImpl extends PerformanceEntryImpl {
  readonly detail: unknown;

  constructor(name: string, { startTime = currentScope().now(), detail }: MarkOptions) {
    super(name, 'mark', startTime);
    if (startTime < 0) throw new TypeError('A mark cannot have a negative start time.');
    this.detail = cloneDetail(currentScope(), detail);
  }
}

export class PerformanceMeasureImpl extends PerformanceEntryImpl {
  detail: unknown = null;
}

/** Entries that can be looked up by type and name. */
export function select(entries: readonly PerformanceEntryImpl[], type?: string, name?: string): PerformanceEntryImpl[] {
  return entries
    .filter((entry) => (type ?? entry.entryType) === entry.entryType && (name ?? entry.name) === entry.name)
    .sort((a, b) => a.startTime - b.startTime);
}

/** @idl Performance PerformanceObserverEntryList */
export class EntryLookup extends Impl {
  declare entries: PerformanceEntryImpl[];

  getEntries(): PerformanceEntryImpl[] {
    return select(this.entries);
  }

  getEntriesByType(type: string): PerformanceEntryImpl[] {
    return select(this.entries, type);
  }

  getEntriesByName(name: string, type?: string): PerformanceEntryImpl[] {
    return select(this.entries, type, name);
  }
}
