// https://html.spec.whatwg.org/#safe-passing-of-structured-data
import { bufferKind } from '../bindings/convert.js';
import { current, Impl, isObject } from '../bindings/impl.js';
import { definitionOf } from '../bindings/registry.js';
import { unwrap } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import { host } from '../host.js';
import { isLocked, isStream, StreamInTransit } from '../streams/transfer.js';
import { concatenate } from '../webidl/buffers.js';
import { domException } from '../webidl/dom-exception.js';

/** A JSON value stands for itself. An array is a reference to a record, or a primitive that JSON lacks. */
type Encoded = null | boolean | number | string | ['ref', number] | ['undefined'] | ['number' | 'bigint', string];

type Entry = [Encoded, Encoded];
type ObjectRecord =
  | { kind: 'Object' | 'Map' | 'Set'; entries: Entry[] }
  | { kind: 'Array'; length: number; entries: Entry[] }
  /** An array with no holes and no other properties, which is much quicker to copy. */
  | { kind: 'List'; items: Encoded[] }
  | { kind: 'Boxed' | 'Date'; value: Encoded }
  | { kind: 'RegExp'; source: string; flags: string }
  | { kind: 'ArrayBuffer'; buffer: number }
  | { kind: 'View'; type: string; buffer: Encoded; offset: number; length: number }
  | { kind: 'Error'; name: string; entries: Entry[] }
  | { kind: 'Platform'; name: string; data: Encoded }
  | { kind: 'Transferred'; index: number };

export interface Serialized {
  readonly root: Encoded;
  readonly records: ObjectRecord[];
  readonly buffers: ArrayBuffer[];
  readonly transferred: Impl[];
}

/** A class is serializable if it has `serialize` and a static `deserialize`, and transferable if it has `transfer`. */
interface Cloneable extends Impl {
  serialize?(): unknown;
  transfer?(): Impl;
  readonly isDetached?: boolean;
}

const ERRORS = ['Error', 'EvalError', 'RangeError', 'ReferenceError', 'SyntaxError', 'TypeError', 'URIError'];
const BOXES = { Boolean, Number, String, BigInt };
const cannotClone = (what: string) => domException('DataCloneError', `${what} could not be cloned.`);

class Serializer {
  readonly records: ObjectRecord[] = [];
  readonly buffers: ArrayBuffer[] = [];
  private readonly seen = new Map<object, number>();

  encode(value: unknown): Encoded {
    if (typeof value === 'symbol' || typeof value === 'function') throw cannotClone(`A ${typeof value}`);
    if (value === undefined) return ['undefined'];
    if (typeof value === 'bigint') return ['bigint', `${value}`];
    if (typeof value === 'number' && (!Number.isFinite(value) || Object.is(value, -0))) {
      return ['number', value === 0 ? '-0' : `${value}`];
    }
    if (!isObject(value)) return value as Encoded;
    if (!this.seen.has(value)) this.add(value, () => this.describe(value));
    return ['ref', this.seen.get(value) as number];
  }

  add(value: object, describe: () => ObjectRecord): void {
    const index = this.records.length++;
    this.seen.set(value, index);
    this.records[index] = describe();
  }

  private entries(pairs: Iterable<readonly [unknown, unknown]>): Entry[] {
    return [...pairs].map(([key, value]) => [this.encode(key), this.encode(value)]);
  }

  private describe(value: object): ObjectRecord {
    const impl: Cloneable | undefined = value instanceof Impl ? value : unwrap(value);
    if (impl) {
      if (!impl.serialize) throw cannotClone(`A ${impl.definition?.name ?? 'Window'} object`);
      return { kind: 'Platform', name: impl.definition.name, data: this.encode(impl.serialize()) };
    }
    if (Array.isArray(value)) {
      const { length } = value;
      const keys = Object.keys(value);
      if (keys.length === length && (length === 0 || keys[length - 1] === `${length - 1}`)) {
        return { kind: 'List', items: Array.from({ length }, (_, i) => this.encode(value[i])) };
      }
      return { kind: 'Array', length, entries: this.entries(Object.entries(value)) };
    }
    const type = bufferKind(value);
    if (type === 'ArrayBuffer') {
      if (Reflect.get(value, 'detached')) throw cannotClone('A detached ArrayBuffer');
      return { kind: type, buffer: this.buffers.push(concatenate([value as ArrayBuffer])) - 1 };
    }
    if (type) {
      const { buffer, byteOffset, byteLength, length = byteLength } = value as Uint8Array;
      return { kind: 'View', type, buffer: this.encode(buffer), offset: byteOffset, length };
    }
    const tag = Object.prototype.toString.call(value).slice(8, -1);
    switch (tag) {
      case 'Date':
        return { kind: tag, value: this.encode(Date.prototype.getTime.call(value)) };
      case 'RegExp':
        return { kind: tag, source: (value as RegExp).source, flags: (value as RegExp).flags };
      case 'Map':
      case 'Set':
        return {
          kind: tag,
          entries: this.entries(Reflect.apply((tag === 'Map' ? Map : Set).prototype.entries, value, [])),
        };
      case 'Error': {
        const keys = ['message', 'stack', 'cause'].filter((key) => Object.hasOwn(value, key));
        const name = ERRORS.find((each) => each === (value as Error).name) ?? 'Error';
        return { kind: tag, name, entries: this.entries(keys.map((key) => [key, Reflect.get(value, key)])) };
      }
    }
    if (Object.hasOwn(BOXES, tag)) {
      return { kind: 'Boxed', value: this.encode(Reflect.apply(BOXES[tag as 'String'].prototype.valueOf, value, [])) };
    }
    if (/^(Promise|Symbol|Weak(Map|Set|Ref)|\w*Generator|SharedArrayBuffer|\w+Stream)$/.test(tag))
      throw cannotClone(`A ${tag}`);
    return { kind: 'Object', entries: this.entries(Object.entries(value)) };
  }
}

export function serialize(value: unknown, transfer: readonly object[] = []): Serialized {
  const serializer = new Serializer();
  const movers: (() => Impl)[] = [];
  const { world } = current;
  for (const [index, item] of transfer.entries()) {
    const impl: Cloneable | undefined = unwrap(item);
    const isBuffer = bufferKind(item) === 'ArrayBuffer' && !Reflect.get(item, 'detached');
    const canMove = impl ? impl.transfer && !impl.isDetached : isStream(item) && !isLocked(item);
    if (transfer.indexOf(item) !== index || !(isBuffer || canMove)) {
      throw domException('DataCloneError', `The value at index ${index} cannot be transferred.`);
    }
    const move = () =>
      impl?.transfer?.() ?? new StreamInTransit(item, (chunk, to) => deserialize(serialize(chunk), to), world);
    if (canMove) serializer.add(item, () => ({ kind: 'Transferred', index: movers.push(move) - 1 }));
  }
  const root = serializer.encode(value);
  for (const item of transfer) if (bufferKind(item)) ArrayBuffer.prototype.transfer.call(item, 0);
  const transferred = movers.map((move) => move());
  return { root, records: serializer.records, buffers: serializer.buffers, transferred };
}

/** Gives a value of a world's own context. */
export function deserialize({ root, records, buffers, transferred }: Serialized, world: World): unknown {
  const made = new Map<number, unknown>();
  const { builtIns } = world;
  const types = builtIns as unknown as Record<string, new (...args: unknown[]) => object>;

  function shell(record: ObjectRecord): unknown {
    switch (record.kind) {
      case 'Array':
        return new builtIns.Array(record.length);
      case 'List':
        return [];
      case 'Boxed':
        return builtIns.Object(decode(record.value));
      case 'Date':
        return new builtIns.Date(decode(record.value) as number);
      case 'RegExp':
        return new builtIns.RegExp(record.source, record.flags);
      case 'ArrayBuffer':
        return world.expose(buffers[record.buffer].slice(0));
      case 'View':
        return new types[record.type](decode(record.buffer), record.offset, record.length);
      case 'Platform': {
        const behaviour = definitionOf(record.name).behaviour as unknown as { deserialize(data: unknown): Impl };
        return world.expose(behaviour.deserialize(decode(record.data)));
      }
      case 'Transferred':
        return world.expose(transferred[record.index]);
      default:
        return new types[record.kind === 'Error' ? record.name : record.kind]();
    }
  }

  function decode(encoded: Encoded): unknown {
    if (!Array.isArray(encoded)) return encoded;
    if (encoded[0] === 'undefined') return undefined;
    if (encoded[0] !== 'ref') return (encoded[0] === 'number' ? Number : BigInt)(encoded[1]);
    if (made.has(encoded[1])) return made.get(encoded[1]);
    const record = records[encoded[1]];
    const object = shell(record) as object;
    made.set(encoded[1], object);
    if (record.kind === 'List') {
      // It is filled while it is still the guest's, so that no setter on the page's prototypes runs.
      for (const item of record.items) (object as unknown[]).push(typeof item === 'object' ? decode(item) : item);
      return Object.setPrototypeOf(object, builtIns.Array.prototype);
    }
    for (const [key, value] of 'entries' in record ? record.entries : []) {
      if (record.kind === 'Map') Map.prototype.set.call(object, decode(key), decode(value));
      else if (record.kind === 'Set') Set.prototype.add.call(object, decode(key));
      else world.define(object, key as string, decode(value), record.kind !== 'Error');
    }
    return object;
  }

  return decode(root);
}

/** For the host to keep. Nothing may have been transferred. */
export function toText({ root, records, buffers }: Serialized): string {
  return JSON.stringify({ root, records, buffers: buffers.map((buffer) => host.bytesToBase64(buffer)) });
}

export function fromText(text: string): Serialized {
  const { root, records, buffers } = JSON.parse(text);
  return { root, records, buffers: buffers.map((bytes: string) => host.bytesFromBase64(bytes)), transferred: [] };
}
