import { GuestError, type Value } from '../realm.js';
import {
  type Api,
  EXCEPTION,
  FALSE,
  FLOAT_BIAS,
  type JSValue,
  NULL,
  type Pointer,
  Tag,
  TRUE,
  UNDEFINED,
} from './api.js';
import type { Machine } from './machine.js';

// The machine's scratch space has a place for what a C function gives back, one for short texts, and a stack of arguments.
export const OUT: Pointer = 1024;
const [TEXT, TEXT_BYTES] = [2048, 30 * 1024];
const ARGUMENTS = TEXT + TEXT_BYTES;

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);
/** Below this length a loop is quicker than a call to Buffer. */
const SHORT = 24;
/** A text this long is a script, which the guest hands back to be run. */
const LONG = 2000;

/** Short ASCII texts that have been read, by a hash. Most are names, which V8 then finds in maps without hashing them. */
const recent = new Array<string>(4096).fill('');

function readShortAscii(bytes: Buffer, start: Pointer, length: number): string | undefined {
  let hash = length;
  for (let i = 0; i < length; i++) {
    if (bytes[start + i] > 127) return undefined;
    hash = (Math.imul(hash, 31) + bytes[start + i]) | 0;
  }
  const slot = (hash ^ (hash >>> 12)) & (recent.length - 1);
  const known = recent[slot];
  let same = known.length === length ? 0 : -1;
  while (same >= 0 && same < length && known.charCodeAt(same) === bytes[start + same]) same++;
  if (same !== length) recent[slot] = bytes.toString('latin1', start, start + length);
  return recent[slot];
}

/** Carries values between the host and a context. */
export class Values {
  private readonly api: Api;
  private argumentsEnd = ARGUMENTS;
  /** The last long text among the arguments of the calls in progress. Reading it back gives the same, and no copy. */
  private lent: { readonly value: JSValue; readonly text: string } | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly context: Pointer,
  ) {
    this.api = machine.api;
  }

  /** Reads the value that is at an address. */
  readAt(address: Pointer): Value {
    const { words } = this.machine;
    const payload = words[address >> 2];
    const tag = words[(address >> 2) + 1];
    switch (tag) {
      case Tag.Int:
        return payload;
      case Tag.String:
      case Tag.Rope:
        return this.readString(this.machine.values[address >> 3]);
      case Tag.Bool:
        return payload !== 0;
      case Tag.Null:
        return null;
      case Tag.Undefined:
        return undefined;
      case Tag.Object:
        return this.readBytes(this.machine.values[address >> 3]);
    }
    if (tag >= Tag.First && tag < Tag.Float) throw new GuestError('TypeError', 'this value cannot be sent to the host');
    floatWords[0] = payload;
    floatWords[1] = tag + FLOAT_BIAS;
    return float[0];
  }

  /** Reads a value and frees it. */
  take(value: JSValue): Value {
    if (value === UNDEFINED) return undefined;
    this.machine.values[OUT >> 3] = value;
    const read = this.readAt(OUT);
    this.free(value);
    return read;
  }

  /** Gives a new value that the caller owns, or an exception if it does not fit. */
  write(value: Value): JSValue {
    switch (typeof value) {
      case 'number':
        return value > 0 && (value | 0) === value ? BigInt(value) : this.api.JS_NewNumber(this.context, value);
      case 'string':
        return this.writeString(value);
      case 'boolean':
        return value ? TRUE : FALSE;
      case 'undefined':
        return UNDEFINED;
    }
    if (value === null) return NULL;
    const copy = this.borrow(value.length);
    this.machine.bytes.set(value, copy);
    const buffer = this.api.JS_NewArrayBufferCopy(this.context, copy, value.length);
    this.giveBack(copy);
    return buffer;
  }

  free(value: JSValue): void {
    // Only a value with a negative tag is counted.
    if (value < 0n) this.api.JS_FreeValue(this.context, value);
  }

  get(object: JSValue, name: string): JSValue {
    return this.withCString(name, (text) => this.api.JS_GetPropertyStr(this.context, object, text));
  }

  /** The object takes the value over. */
  set(object: JSValue, name: string, value: JSValue): void {
    this.withCString(name, (text) => this.api.JS_SetPropertyStr(this.context, object, text, value));
  }

  /** Calls a function with arguments that stay the caller's. */
  call(callee: JSValue, args: readonly JSValue[]): JSValue {
    const argv = this.argumentsEnd;
    for (let i = 0; i < args.length; i++) this.machine.values[(argv >> 3) + i] = args[i];
    this.argumentsEnd += 8 * args.length;
    const result = this.api.JS_Call(this.context, callee, UNDEFINED, args.length, argv);
    this.argumentsEnd = argv;
    return result;
  }

  /** Calls a function with values of the host's. */
  callWith(callee: JSValue, args: readonly Value[]): JSValue {
    const written = args.map((value) => this.write(value));
    const outer = this.lent;
    const at = args.findIndex((value) => typeof value === 'string' && value.length >= LONG);
    if (at >= 0) this.lent = { value: written[at], text: args[at] as string };
    const result = written.includes(EXCEPTION) ? EXCEPTION : this.call(callee, written);
    this.lent = outer;
    for (const value of written) this.free(value);
    return result;
  }

  /** Runs `use` with a text as UTF-8 that ends in NUL. */
  withCString<T>(text: string, use: (pointer: Pointer, length: number) => T): T {
    const length = Buffer.byteLength(text);
    const pointer = this.allocate(length + 1);
    this.machine.bytes.write(text, pointer, length);
    this.machine.bytes[pointer + length] = 0;
    const result = use(pointer, length);
    this.machine.heap.free(pointer);
    return result;
  }

  readCString(pointer: Pointer): string {
    return this.machine.bytes.toString('utf8', pointer, this.machine.bytes.indexOf(0, pointer));
  }

  /** Converts any value to a string, as `String` would. */
  readString(value: JSValue): string {
    const { api, machine, context, lent } = this;
    if (lent !== undefined && lent.value === value) return lent.text;
    const start = api.JS_ToCStringLen2(context, OUT, value, 0);
    if (!start) throw new GuestError('RangeError', 'this text cannot be sent to the host');
    const length = machine.words[OUT >> 2];
    const ascii = length <= SHORT ? readShortAscii(machine.bytes, start, length) : undefined;
    const text = ascii ?? machine.bytes.toString('utf8', start, start + length);
    api.JS_FreeCString(context, start);
    // That may be what became of a lone surrogate.
    return ascii === undefined && text.includes('\ufffd') ? this.readUnits(value) : text;
  }

  allocate(size: number): Pointer {
    const pointer = this.machine.heap.allocate(size);
    if (pointer === 0) throw this.machine.outOfMemory();
    return pointer;
  }

  /** Space for the time of one call that runs no script. */
  private borrow(size: number): Pointer {
    return size <= TEXT_BYTES ? TEXT : this.allocate(size);
  }

  private giveBack(pointer: Pointer): void {
    if (pointer !== TEXT) this.machine.heap.free(pointer);
  }

  private readUnits(value: JSValue): string {
    const { api, machine, context } = this;
    const start = api.JS_ToCStringLenUTF16(context, OUT, value);
    if (!start) throw machine.outOfMemory();
    const text = machine.bytes.toString('utf16le', start, start + 2 * machine.words[OUT >> 2]);
    api.JS_FreeCStringUTF16(context, start);
    return text;
  }

  private writeString(text: string): JSValue {
    const { api, machine, context } = this;
    if (text.length <= SHORT) {
      const { bytes } = machine;
      let length = 0;
      while (length < text.length && text.charCodeAt(length) < 128) bytes[TEXT + length] = text.charCodeAt(length++);
      if (length === text.length) return api.JS_NewStringLen(context, TEXT, length);
    }
    // From UTF-8, a string takes one byte for each character if it can. But UTF-8 has no lone surrogates.
    const encoding = text.isWellFormed() ? 'utf8' : 'utf16le';
    const copy = this.borrow(3 * text.length <= TEXT_BYTES ? 0 : Buffer.byteLength(text, encoding));
    const length = machine.bytes.write(text, copy, encoding);
    const value =
      encoding === 'utf8'
        ? api.JS_NewStringLen(context, copy, length)
        : api.JS_NewStringUTF16(context, copy, length / 2);
    this.giveBack(copy);
    return value;
  }

  private readBytes(value: JSValue): Uint8Array {
    const { api, machine } = this;
    const start = api.JS_IsArrayBuffer(value) && api.JS_GetArrayBuffer(this.context, OUT, value);
    if (!start) throw new GuestError('TypeError', 'only an ArrayBuffer can be sent to the host as an object');
    return new Uint8Array(machine.bytes.subarray(start, start + machine.words[OUT >> 2]));
  }
}
