import { GuestError, type Value } from '../realm.js';
import type { Machine } from './machine.js';
import { FLOAT_BIAS, RopeAt, STRING_SLICE, StringAt, Tag } from './struct-layout.js';

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);
/** Below this length a loop is quicker than a call to Buffer. */
const SHORT = 12;

/** Reads and writes the guest's values in place. Every value is a pointer to eight bytes. */
export class Values {
  constructor(
    private readonly machine: Machine,
    private readonly context: number,
  ) {}

  tag(value: number): number {
    return this.machine.words[(value >> 2) + 1];
  }

  read(value: number): Value {
    const { words } = this.machine;
    const payload = words[value >> 2];
    const tag = words[(value >> 2) + 1];
    switch (tag) {
      case Tag.Int:
        return payload;
      case Tag.String:
        return this.readFlatString(payload);
      case Tag.Rope:
        return (this.read(payload + RopeAt.left) as string) + (this.read(payload + RopeAt.right) as string);
      case Tag.Bool:
        return payload !== 0;
      case Tag.Null:
        return null;
      case Tag.Undefined:
        return undefined;
      case Tag.Object:
        return this.readBytes(value);
    }
    if (tag >= Tag.First && tag < Tag.Float) throw new GuestError('TypeError', 'this value cannot be sent to the host');
    floatWords[0] = payload;
    floatWords[1] = tag + FLOAT_BIAS;
    return float[0];
  }

  /** Gives a new value that the caller owns, or an exception if it does not fit. */
  write(value: Value): number {
    switch (typeof value) {
      case 'number':
        return (value | 0) === value && (value !== 0 || 1 / value > 0)
          ? this.box(value, Tag.Int)
          : this.machine.ffi.QTS_NewFloat64(this.context, value);
      case 'string':
        return this.writeString(value);
      case 'boolean':
        return this.box(value ? 1 : 0, Tag.Bool);
      case 'undefined':
        return this.box(0, Tag.Undefined);
    }
    if (value === null) return this.box(0, Tag.Null);
    const buffer = this.allocate(value.length + 1);
    this.machine.bytes.set(value, buffer);
    return this.machine.ffi.QTS_NewArrayBuffer(this.context, buffer, value.length);
  }

  free(value: number): void {
    this.machine.ffi.QTS_FreeValuePointer(this.context, value);
  }

  allocate(size: number): number {
    const pointer = this.machine.ffi.malloc(size);
    if (pointer === 0) throw this.machine.outOfMemory();
    return pointer;
  }

  /** Gives NUL-terminated UTF-8 that the caller frees. */
  writeCString(text: string): number {
    const length = Buffer.byteLength(text);
    const pointer = this.allocate(length + 1);
    this.machine.bytes.write(text, pointer, length);
    this.machine.bytes[pointer + length] = 0;
    return pointer;
  }

  readCString(pointer: number): string {
    return this.machine.bytes.toString('utf8', pointer, this.machine.bytes.indexOf(0, pointer));
  }

  private box(payload: number, tag: number): number {
    const value = this.allocate(8);
    const { words } = this.machine;
    words[value >> 2] = payload;
    words[(value >> 2) + 1] = tag;
    return value;
  }

  private readFlatString(string: number): string {
    const { words, bytes } = this.machine;
    const lengthAndWidth = words[(string + StringAt.lengthAndWidth) >> 2];
    const length = lengthAndWidth & 0x7fffffff;
    let start = string + StringAt.characters;
    if (words[(string + StringAt.kind) >> 2] & STRING_SLICE) {
      const parent = words[(string + StringAt.sliceParent) >> 2];
      start = parent + StringAt.characters + words[(string + StringAt.sliceStart) >> 2];
    }
    if (lengthAndWidth < 0) return bytes.toString('utf16le', start, start + 2 * length);
    if (length > SHORT) return bytes.toString('latin1', start, start + length);
    let text = '';
    for (let i = 0; i < length; i++) text += String.fromCharCode(bytes[start + i]);
    return text;
  }

  private writeString(text: string): number {
    // A C string cannot carry NUL or a lone surrogate: make one as long and as wide, then overwrite its characters.
    const exact = !text.includes('\0') && text.isWellFormed();
    const utf8 = this.writeCString(exact ? text : text.replaceAll('\0', ' ').toWellFormed());
    const value = this.machine.ffi.QTS_NewString(this.context, utf8);
    this.machine.ffi.free(utf8);
    if (!exact && this.tag(value) === Tag.String) {
      const { words, bytes } = this.machine;
      const string = words[value >> 2];
      const isWide = words[(string + StringAt.lengthAndWidth) >> 2] < 0;
      bytes.write(text, string + StringAt.characters, isWide ? 'utf16le' : 'latin1');
    }
    return value;
  }

  private readBytes(value: number): Uint8Array {
    const { ffi } = this.machine;
    const copy = ffi.QTS_GetArrayBuffer(this.context, value);
    if (copy === 0) throw new GuestError('TypeError', 'only an ArrayBuffer can be sent to the host as an object');
    const length = ffi.QTS_GetArrayBufferLength(this.context, value);
    const bytes = new Uint8Array(this.machine.bytes.subarray(copy, copy + length));
    ffi.free(copy);
    return bytes;
  }
}
