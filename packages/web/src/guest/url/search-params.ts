import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';

/** An ordered list of names and values, in which a name may repeat. */
export class EntryList<Value> extends Impl {
  protected list: (readonly [string, Value])[] = [];

  get(name: string): Value | null {
    return this.list.find(([key]) => key === name)?.[1] ?? null;
  }

  getAll(name: string): Value[] {
    return this.list.filter(([key]) => key === name).map(([, value]) => value);
  }

  has(name: string, value?: Value): boolean {
    return this.list.some((entry) => matches(entry, name, value));
  }

  delete(name: string, value?: Value): void {
    this.store(this.list.filter((entry) => !matches(entry, name, value)));
  }

  append(name: string, value: Value): void {
    this.list.push([name, value]);
    this.store(this.list);
  }

  set(name: string, value: Value): void {
    const first = this.list.findIndex(([key]) => key === name);
    const others = this.list.filter(([key]) => key !== name);
    this.store(others.toSpliced(first < 0 ? others.length : first, 0, [name, value]));
  }

  pairs(): readonly (readonly [string, Value])[] {
    return this.list;
  }

  protected store(list: (readonly [string, Value])[]): void {
    this.list = list;
  }
}

function matches<Value>([key, own]: readonly [string, Value], name: string, value: Value | undefined): boolean {
  return key === name && (value === undefined || own === value);
}

export class URLSearchParamsImpl extends EntryList<string> {
  changed: ((query: string) => void) | undefined;

  constructor(init: string | string[][] | Map<string, string>) {
    super();
    if (typeof init === 'string') this.read(init);
    else this.list = [...init] as [string, string][];
    if (this.list.some((pair) => pair.length !== 2)) throw new TypeError('Each pair must have exactly two items.');
  }

  get size(): number {
    return this.list.length;
  }

  sort(): void {
    this.store(this.list.toSorted(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0)));
  }

  read(query: string): void {
    this.list = JSON.parse(host.parseQuery(query.replace(/^\?/, '')));
  }

  override toString(): string {
    return host.serializeQuery(JSON.stringify(this.list));
  }

  protected override store(list: (readonly [string, string])[]): void {
    this.list = list;
    this.changed?.(this.toString());
  }
}
