import { FACET_SHIFT, FACETS } from '../realm.js';
import { type Api, EXCEPTION, type JSValue, type Pointer, UNDEFINED } from './api.js';
import type { Roots } from './image.js';
import type { Machine } from './machine.js';
import type { Values } from './values.js';

/** The words of the record that `Roots.handles` points to. Each facet then has the address and length of its table. */
const [OBJECT_CLASS, LIST_CLASS, TABLES] = [0, 1, 2];
/** `JSClassDef` has a name first and `JSClassExoticMethods` last, which has seven functions. */
const [CLASS_DEF_WORDS, EXOTIC_WORDS] = [5, 7];
const ID_BITS = (1 << FACET_SHIFT) - 1;
const FIRST_LENGTH = 512;

/** Registers the classes of handles' objects, and gives the record. */
export function setUpHandles(machine: Machine, values: Values, runtime: Pointer): Pointer {
  const { api, pointers } = machine;
  const struct = (length: number, first: readonly number[] = []) => {
    const pointer = api.js_mallocz_rt(runtime, 4 * length);
    machine.words.set(first, pointer >> 2);
    return pointer;
  };
  const record = struct(TABLES + 2 * FACETS);
  const { getOwnProperty, getOwnPropertyNames, deleteProperty, defineOwnProperty } = pointers;
  const listMethods = struct(EXOTIC_WORDS, [getOwnProperty, getOwnPropertyNames, deleteProperty, defineOwnProperty]);
  values.withCString('Object', (name) => {
    const register = (field: number, exotic: Pointer) =>
      api.JS_NewClass(
        runtime,
        api.JS_NewClassID(runtime, record + 4 * field),
        struct(CLASS_DEF_WORDS, [name, 0, 0, 0, exotic]),
      );
    register(OBJECT_CLASS, 0);
    register(LIST_CLASS, listMethods);
  });
  return record;
}

/** Holds the object of each handle. One that is made here has a class of its own, and the handle in its opaque slot. */
export class HandleTable {
  private readonly api: Api;

  constructor(
    private readonly machine: Machine,
    private readonly values: Values,
    private readonly roots: Roots,
  ) {
    this.api = machine.api;
  }

  create(prototype: JSValue, handle: number): JSValue {
    const classId = this.field(handle > ID_BITS ? LIST_CLASS : OBJECT_CLASS);
    const object = this.api.JS_NewObjectProtoClass(this.roots.context, prototype, classId);
    if (object === EXCEPTION) return object;
    this.api.JS_SetOpaque(object, handle);
    this.set(handle, object);
    return object;
  }

  get(handle: number): JSValue {
    const [table, id] = [tableOf(handle), handle & ID_BITS];
    const object = id < this.field(table + 1) ? this.machine.values[(this.field(table) >> 3) + id] : 0n;
    return object === 0n ? UNDEFINED : this.api.JS_DupValue(this.roots.context, object);
  }

  set(handle: number, object: JSValue): void {
    const [table, id] = [tableOf(handle), handle & ID_BITS];
    if (id >= this.field(table + 1)) this.grow(table, Math.max(FIRST_LENGTH, Math.ceil(1.5 * id)));
    const { values } = this.machine;
    const at = (this.field(table) >> 3) + id;
    const old = values[at];
    values[at] = object === UNDEFINED ? 0n : this.api.JS_DupValue(this.roots.context, object);
    this.values.free(old);
  }

  handleOf(value: JSValue): number {
    const { api } = this;
    return api.JS_GetOpaque(value, this.field(OBJECT_CLASS)) || api.JS_GetOpaque(value, this.field(LIST_CLASS));
  }

  private field(index: number): number {
    return this.machine.words[(this.roots.handles >> 2) + index];
  }

  private grow(table: number, length: number): void {
    const { machine } = this;
    const [old, had] = [this.field(table), this.field(table + 1)];
    const grown = old ? machine.heap.resize(old, 8 * length) : machine.heap.allocate(8 * length);
    if (!grown) throw machine.outOfMemory();
    machine.bytes.fill(0, grown + 8 * had, grown + 8 * length);
    machine.words.set([grown, length], (this.roots.handles >> 2) + table);
  }
}

function tableOf(handle: number): number {
  return TABLES + 2 * ((handle >> FACET_SHIFT) & (FACETS - 1));
}
