// https://w3c.github.io/IndexedDB/#key-construct, in the form that bridge/key-order.ts describes.
import { bufferKind } from '../bindings/convert.js';
import { isObject } from '../bindings/impl.js';
import { unwrap } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import { BlobImpl } from '../file/blob.js';
import { host } from '../host.js';
import { type BufferSource, concatenate } from '../webidl/buffers.js';
import { domException } from '../webidl/dom-exception.js';

export type KeyPath = string | string[];

/** A key's first character gives its type, in the order in which types sort. */
const [NUMBER, DATE, STRING, BINARY, ARRAY] = '12345';
const [END, ESCAPE] = '\0\x01';
const SIGN = 0x8000_0000;
const NUMBER_LENGTH = 16;
const scratch = new DataView(new ArrayBuffer(8));

/** The bits of a double sort as the number does once the sign is flipped, and for a negative one the rest too. */
function encodeNumber(type: string, value: number): string | undefined {
  if (Number.isNaN(value)) return undefined;
  scratch.setFloat64(0, value + 0);
  const word = (at: number, flipped: number) => ((scratch.getInt32(at) ^ flipped) >>> 0).toString(16).padStart(8, '0');
  return type + (value < 0 ? word(0, -1) + word(4, -1) : word(0, SIGN) + word(4, 0));
}

function decodeNumber(digits: string): number {
  const [high, low] = [Number.parseInt(digits.slice(0, 8), 16), Number.parseInt(digits.slice(8), 16)];
  scratch.setInt32(0, high >= SIGN ? high ^ SIGN : ~high);
  scratch.setInt32(4, high >= SIGN ? low : ~low);
  return scratch.getFloat64(0);
}

const encodeText = (type: string, text: string) =>
  type + text.replaceAll(ESCAPE, `${ESCAPE}b`).replaceAll(END, `${ESCAPE}a`) + END;
const decodeText = (text: string) => text.replaceAll(`${ESCAPE}a`, END).replaceAll(`${ESCAPE}b`, ESCAPE);

export const isDate = (value: unknown): boolean => Object.prototype.toString.call(value) === '[object Date]';

/** https://w3c.github.io/IndexedDB/#convert-value-to-key; undefined if the value is not a valid key. */
export function keyOf(value: unknown, parents: readonly unknown[] = []): string | undefined {
  if (typeof value === 'number') return encodeNumber(NUMBER, value);
  if (typeof value === 'string') return encodeText(STRING, value);
  if (isDate(value)) return encodeNumber(DATE, Date.prototype.getTime.call(value));
  if (bufferKind(value)) {
    if (Reflect.get(ArrayBuffer.isView(value) ? value.buffer : (value as object), 'detached')) return undefined;
    return encodeText(BINARY, host.decodeLatin1(concatenate([value as BufferSource])));
  }
  if (!Array.isArray(value) || parents.includes(value)) return undefined;
  let key = ARRAY;
  for (let i = 0, { length } = value; i < length; i++) {
    const item = Object.hasOwn(value, i) ? keyOf(value[i], [...parents, value]) : undefined;
    if (item === undefined) return undefined;
    key += item;
  }
  return key + END;
}

export function dataError(message: string): never {
  throw domException('DataError', message);
}

export const validKey = (value: unknown): string => keyOf(value) ?? dataError('The value is not a valid key.');

export function keyValue(key: string): unknown {
  let at = 0;
  const take = (end: number, gap = 0) => {
    const text = key.slice(at, end);
    at = end + gap;
    return text;
  };
  const read = (): unknown => {
    const type = key[at++];
    if (type === NUMBER || type === DATE) {
      const number = decodeNumber(take(at + NUMBER_LENGTH));
      return type === DATE ? new Date(number) : number;
    }
    if (type !== ARRAY) {
      const text = decodeText(take(key.indexOf(END, at), 1));
      return type === STRING ? text : host.encodeLatin1(text);
    }
    const items = [];
    while (key[at] !== END) items.push(read());
    at++;
    return items;
  };
  return read();
}

export function checkKeyPath(path: KeyPath): void {
  const isValid = (text: string) =>
    text === '' || text.split('.').every((name) => /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name));
  if (typeof path === 'string' ? isValid(path) : path.length > 0 && path.every(isValid)) return;
  throw domException('SyntaxError', 'The key path is not valid.');
}

/** https://w3c.github.io/IndexedDB/#evaluate-a-key-path-on-a-value; undefined if there is nothing at the path. */
export function valueAt(root: unknown, path: KeyPath): unknown {
  if (typeof path !== 'string') return path.map((each) => valueAt(root, each));
  let value = root;
  for (const name of path === '' ? [] : path.split('.')) {
    const blob = unwrap(value);
    if (blob instanceof BlobImpl && ['size', 'type', 'name', 'lastModified'].includes(name))
      value = Reflect.get(blob, name);
    else if (typeof value === 'string' && name === 'length') value = value.length;
    else if (isObject(value) && Object.hasOwn(value, name)) value = Reflect.get(value, name);
    else return undefined;
  }
  return value;
}

/** https://w3c.github.io/IndexedDB/#inject-key-into-value: makes the way to a path, and gives the step that fills it. */
export function prepareInjection(world: World, root: unknown, path: string): (key: number) => void {
  const names = path.split('.');
  const last = names.pop() as string;
  const checked = (value: unknown) =>
    isObject(value) ? value : dataError('A generated key cannot be put in this value.');
  let holder = checked(root);
  for (const name of names) {
    if (!Object.hasOwn(holder, name)) world.define(holder, name, world.expose({}), true);
    holder = checked(Reflect.get(holder, name));
  }
  return (key) => world.define(holder, last, key, true);
}
