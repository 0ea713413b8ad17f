import type { RealmHost } from '../realm.js';
import { type Api, EXCEPTION, type JSValue, type Pointer, Property, Tag, UNDEFINED } from './api.js';
import type { QuickJsHandles } from './handles.js';
import type { Machine } from './machine.js';
import { OUT, type Values } from './values.js';

/** The array index that a key is, or -1. */
function indexOf(key: string): number {
  const index = key.charCodeAt(0) <= 57 ? Number(key) >>> 0 : -1;
  return index >= 0 && index !== 0xffffffff && `${index}` === key ? index : -1;
}

/** `JSClassExoticMethods` for the objects of lists, whose indices are read-only properties that the host answers for. */
export class ListMethods {
  private readonly api: Api;

  constructor(
    private readonly machine: Machine,
    private readonly values: Values,
    private readonly host: RealmHost,
    private readonly handles: QuickJsHandles,
  ) {
    this.api = machine.api;
  }

  getOwnProperty(context: Pointer, descriptor: Pointer, object: JSValue, atom: number): number {
    const index = this.indexOfAtom(context, atom);
    if (index < 0) return 0;
    const item = this.host.itemOf?.(this.handles.table.handleOf(object), index);
    if (item === undefined) return 0;
    if (descriptor) {
      const value = this.handles.write(item, 0);
      if (value === EXCEPTION) return -1;
      const { words, values } = this.machine;
      words[descriptor >> 2] = Property.Configurable | Property.Enumerable;
      values[(descriptor >> 3) + 1] = value;
      values[(descriptor >> 3) + 2] = values[(descriptor >> 3) + 3] = UNDEFINED;
    }
    return 1;
  }

  getOwnPropertyNames(context: Pointer, table: Pointer, count: Pointer, object: JSValue): number {
    const { api, machine } = this;
    const length = this.host.lengthOf?.(this.handles.table.handleOf(object)) ?? 0;
    // Each entry is a flag that is not read, then an atom.
    const entries = api.js_mallocz(context, 8 * length + 8);
    if (!entries) return -1;
    for (let index = 0; index < length; index++)
      machine.words[(entries >> 2) + 2 * index + 1] = api.JS_NewAtomUInt32(context, index);
    machine.words[table >> 2] = entries;
    machine.words[count >> 2] = length;
    return 0;
  }

  deleteProperty(context: Pointer, object: JSValue, atom: number): number {
    return 1 - this.getOwnProperty(context, 0, object, atom);
  }

  defineOwnProperty(
    context: Pointer,
    object: JSValue,
    atom: number,
    value: JSValue,
    get: JSValue,
    set: JSValue,
    flags: number,
  ): number {
    const { api } = this;
    if (this.indexOfAtom(context, atom) < 0)
      return api.JS_DefineProperty(context, object, atom, value, get, set, flags | Property.NoExotic);
    // The engine knows whether the caller wants a refusal thrown, so it is left to refuse.
    const closed = api.JS_NewObject(context);
    api.JS_PreventExtensions(context, closed);
    const refusal = api.JS_DefineProperty(context, closed, atom, value, get, set, flags);
    this.values.free(closed);
    return refusal;
  }

  private indexOfAtom(context: Pointer, atom: number): number {
    const key = this.api.JS_AtomToValue(context, atom);
    this.machine.values[OUT >> 3] = key;
    const index = this.machine.words[(OUT >> 2) + 1] === Tag.String ? indexOf(this.values.readString(key)) : -1;
    this.values.free(key);
    return index;
  }
}
