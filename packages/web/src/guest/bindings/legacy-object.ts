import type { Impl } from './impl.js';
import { unwrap } from './slot.js';
import type { World } from './world.js';

/** What a class may have to give its objects indexed or named properties. */
export interface LegacyBehaviour extends Impl {
  readonly length: number;
  item(index: number): unknown;
  setIndexed?(index: number, value: unknown): void;
  /** Undefined for a name that it does not support. */
  namedValue?(name: string): unknown;
  supportedNames(): string[];
  /** Returns false to leave the name to an ordinary property. */
  setNamed?(name: string, value: unknown): boolean;
  deleteNamed?(name: string): void;
}

export interface LegacyTraits {
  readonly indexed: boolean;
  readonly overridesBuiltIns: boolean;
  readonly hidesNames: boolean;
}

/** The array index that a key is, or -1. */
export function indexOfKey(key: string | symbol): number {
  if (typeof key !== 'string' || !(key.charCodeAt(0) <= 57)) return -1;
  const index = Number(key) >>> 0;
  return `${index}` === key && index !== 0xffffffff ? index : -1;
}

/** https://webidl.spec.whatwg.org/#js-legacy-platform-objects */
export class LegacyHandler implements ProxyHandler<object> {
  constructor(
    private readonly world: World,
    private readonly impl: LegacyBehaviour,
    private readonly traits: LegacyTraits,
  ) {}

  get(target: object, key: string | symbol, receiver: unknown): unknown {
    const value = this.lookUp(target, key);
    return value === undefined ? Reflect.get(target, key, receiver) : this.world.expose(value);
  }

  has(target: object, key: string | symbol): boolean {
    return key in target || this.lookUp(target, key) !== undefined;
  }

  getOwnPropertyDescriptor(target: object, key: string | symbol): PropertyDescriptor | undefined {
    const value = this.lookUp(target, key);
    if (value === undefined) return Reflect.getOwnPropertyDescriptor(target, key);
    const isIndex = this.indexOf(key) >= 0;
    return {
      value: this.world.expose(value),
      writable: !!(isIndex ? this.impl.setIndexed : this.impl.setNamed),
      enumerable: isIndex || !this.traits.hidesNames,
      configurable: true,
    };
  }

  ownKeys(target: object): (string | symbol)[] {
    const { impl, traits } = this;
    const indices = Array.from({ length: traits.indexed ? impl.length : 0 }, (_, index) => `${index}`);
    const names = impl.namedValue
      ? impl.supportedNames().filter((name) => this.lookUp(target, name) !== undefined)
      : [];
    return [...new Set([...indices, ...names, ...Reflect.ownKeys(target)])];
  }

  set(target: object, key: string | symbol, value: unknown, receiver: object): boolean {
    if (unwrap(receiver) === this.impl && this.store(key, value)) return true;
    return Reflect.set(target, key, value, receiver);
  }

  defineProperty(target: object, key: string | symbol, descriptor: PropertyDescriptor): boolean {
    const isData = !descriptor.get && !descriptor.set;
    if (isData && !Object.hasOwn(target, key) && this.store(key, descriptor.value)) return true;
    if (this.indexOf(key) >= 0) return false;
    const isSupported =
      typeof key === 'string' && !Object.hasOwn(target, key) && this.impl.namedValue?.(key) !== undefined;
    return !isSupported && Reflect.defineProperty(target, key, descriptor);
  }

  deleteProperty(target: object, key: string | symbol): boolean {
    if (this.lookUp(target, key) === undefined) return Reflect.deleteProperty(target, key);
    if (this.indexOf(key) >= 0 || !this.impl.deleteNamed) return false;
    this.impl.deleteNamed(key as string);
    return true;
  }

  preventExtensions(): boolean {
    return false;
  }

  private indexOf(key: string | symbol): number {
    return this.traits.indexed ? indexOfKey(key) : -1;
  }

  private lookUp(target: object, key: string | symbol): unknown {
    if (typeof key !== 'string') return undefined;
    const { impl, traits } = this;
    try {
      const index = traits.indexed ? indexOfKey(key) : -1;
      if (index >= 0) return impl.item(index) || (index < impl.length ? impl.item(index) : undefined);
      if (!impl.namedValue || (traits.overridesBuiltIns ? Object.hasOwn(target, key) : key in target)) return undefined;
      return impl.namedValue(key);
    } catch (error) {
      throw this.world.expose(error);
    }
  }

  private store(key: string | symbol, value: unknown): boolean {
    const { impl } = this;
    const index = this.indexOf(key);
    try {
      if (index < 0) return typeof key === 'string' && !!impl.setNamed?.(key, value);
      impl.setIndexed?.(index, value);
      return !!impl.setIndexed;
    } catch (error) {
      throw this.world.expose(error);
    }
  }
}
