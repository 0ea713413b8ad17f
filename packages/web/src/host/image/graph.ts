// Writes a graph of records and class instances as bytes, and back. V8's serializer keeps cycles but drops prototypes,
// so the instances of each class travel in a list beside the root.
import { Deserializer, Serializer } from 'node:v8';

// biome-ignore lint/complexity/noBannedTypes: only the prototype is used
export type Class = Function;

/** Gives what to write for a field, in place of its value. */
export type Filter = (owner: object, key: string, value: object) => unknown;

export function writeGraph(root: unknown, classes: readonly Class[], filter: Filter): Uint8Array {
  const instances = new Map(classes.map(({ prototype }) => [prototype, [] as object[]]));
  const copies = new Map<object, unknown>();
  const keep = <T>(value: object, made: T): T => {
    copies.set(value, made);
    return made;
  };
  const copy = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    const known = copies.get(value);
    if (known) return known;
    if (Array.isArray(value)) {
      const list = keep(value, [] as unknown[]);
      for (let i = 0; i < value.length; i++) list.push(copy(value[i]));
      return list;
    }
    if (value instanceof Map) {
      const map = keep(value, new Map());
      for (const [key, each] of value) map.set(copy(key), copy(each));
      return map;
    }
    if (value instanceof Set) {
      const set = keep(value, new Set());
      for (const each of value) set.add(copy(each));
      return set;
    }
    // A view would take the whole of its buffer along, which may hold the bytes of other pages.
    if (value instanceof Uint8Array) return keep(value, new Uint8Array(value));
    if (value instanceof Int32Array) return keep(value, value.slice());
    if (value instanceof RegExp) return value;
    const record = keep(value, {} as Record<string, unknown>);
    const prototype = Object.getPrototypeOf(value);
    if (prototype !== Object.prototype && !instances.get(prototype)?.push(record)) {
      throw new TypeError(`a page holds a ${value.constructor?.name}, which is not listed as data`);
    }
    for (const key of Object.keys(value)) {
      const each = (value as Record<string, unknown>)[key];
      record[key] = typeof each === 'object' && each !== null ? copy(filter(value, key, each)) : each;
    }
    return record;
  };
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue([copy(root), [...instances.values()]]);
  return serializer.releaseBuffer();
}

export function readGraph(bytes: Uint8Array, classes: readonly Class[]): { root: unknown; instances: object[] } {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  const [root, lists] = deserializer.readValue() as [unknown, object[][]];
  for (const [index, list] of lists.entries())
    for (const each of list) Object.setPrototypeOf(each, classes[index].prototype);
  return { root, instances: lists.flat() };
}
