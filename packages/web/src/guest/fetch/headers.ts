import {
  isForbiddenRequestHeader,
  isHeaderValue,
  isNoCorsSafe,
  isToken,
  normalizeValue,
} from '../../bridge/header-rules.js';
import { Impl } from '../bindings/impl.js';

export type HeaderList = [string, string][];
export type HeadersInit = string[][] | Map<string, string>;
type Guard = 'none' | 'immutable' | 'request' | 'request-no-cors' | 'response';

function checkName(name: string): string {
  if (!isToken(name)) throw new TypeError(`'${name}' is not a valid header name.`);
  return name.toLowerCase();
}

export class HeadersImpl extends Impl {
  /** Names are in lower case. */
  list: HeaderList = [];
  guard: Guard = 'none';

  static construct(init?: HeadersInit): HeadersImpl {
    return new HeadersImpl().fill(init);
  }

  static of(list: HeaderList, guard: Guard): HeadersImpl {
    return Object.assign(new HeadersImpl(), { list: [...list], guard });
  }

  fill(init: HeadersInit = []): this {
    for (const pair of init) {
      if (pair.length !== 2) throw new TypeError('Each header must have exactly a name and a value.');
      this.append(pair[0], pair[1]);
    }
    return this;
  }

  get(name: string): string | null {
    const values = this.valuesOf(checkName(name));
    return values.length > 0 ? values.join(', ') : null;
  }

  getSetCookie(): string[] {
    return this.valuesOf('set-cookie');
  }

  has(name: string): boolean {
    return this.get(name) !== null;
  }

  append(name: string, given: string): void {
    const [key, value] = [checkName(name), normalizeValue(given)];
    if (this.admits(key, value, [...this.valuesOf(key), value].join(', '))) this.list.push([key, value]);
  }

  set(name: string, given: string): void {
    const [key, value] = [checkName(name), normalizeValue(given)];
    if (this.admits(key, value, value)) this.list = [...this.list.filter(([other]) => other !== key), [key, value]];
  }

  delete(name: string): void {
    const key = checkName(name);
    if (this.admits(key, '', null)) this.list = this.list.filter(([other]) => other !== key);
  }

  /** https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine */
  pairs(): HeaderList {
    return [...new Set(this.list.map(([name]) => name))].sort().flatMap((name) => {
      const values = this.valuesOf(name);
      return (name === 'set-cookie' ? values : [values.join(', ')]).map((value): [string, string] => [name, value]);
    });
  }

  private valuesOf(name: string): string[] {
    return this.list.filter(([key]) => key === name).map(([, value]) => value);
  }

  /** https://fetch.spec.whatwg.org/#headers-validate. `combined` is what the header would become. */
  private admits(name: string, value: string, combined: string | null): boolean {
    if (!isHeaderValue(value)) throw new TypeError(`The value of the header '${name}' is invalid.`);
    if (this.guard === 'immutable') throw new TypeError('The headers are immutable.');
    if (this.guard === 'request') return !isForbiddenRequestHeader(name, value);
    if (this.guard === 'request-no-cors') return combined === null || isNoCorsSafe(name, combined);
    return this.guard !== 'response' || !/^set-cookie2?$/.test(name);
  }
}
