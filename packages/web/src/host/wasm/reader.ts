// https://webassembly.github.io/spec/core/binary/

/** The bytes are no module. */
export class Malformed extends Error {}

/** The module may be good, but uses what lb does not translate. The message names that. */
export class Untranslatable extends Error {}

export const EXCEPTIONS = 'exception handling';
export const GARBAGE_COLLECTION = 'garbage collection or typed references';
export const TOO_MUCH_CODE = 'more code than fits the heap';

const VALUE_TYPES = {
  127: 'i32',
  126: 'i64',
  125: 'f32',
  124: 'f64',
  112: 'anyfunc',
  111: 'externref',
} as const;
const [V128, EXNREF] = [123, 105];

export type ValueType = (typeof VALUE_TYPES)[keyof typeof VALUE_TYPES];

export interface Signature {
  readonly params: readonly ValueType[];
  readonly results: readonly ValueType[];
}

/** Gives an item that an index in the module names. */
export function itemAt<T>(list: readonly T[], index: number, what: string): T {
  if (!(index in list)) throw new Malformed(`there is no ${what} ${index}`);
  return list[index];
}

export class Reader {
  constructor(
    private readonly bytes: Buffer,
    public at = 0,
    readonly end = bytes.length,
  ) {}

  get isDone(): boolean {
    return this.at === this.end;
  }

  peek(): number {
    return this.bytes[this.at];
  }

  byte(): number {
    return this.bytes[this.skip(1)];
  }

  u32(): number {
    let value = 0;
    for (let scale = 1; scale <= 2 ** 28; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128 && value < 2 ** 32) return value;
    }
    throw new Malformed('a number is too long');
  }

  signed(bits: 32 | 64): bigint {
    let value = 0n;
    for (let shift = 0; shift < bits; shift += 7) {
      const byte = this.byte();
      value |= BigInt(byte & 127) << BigInt(shift);
      if (byte < 128) return BigInt.asIntN(Math.min(shift + 7, bits), value);
    }
    throw new Malformed('a number is too long');
  }

  float(bits: 32 | 64): number {
    return bits === 32 ? this.bytes.readFloatLE(this.skip(4)) : this.bytes.readDoubleLE(this.skip(8));
  }

  /** What follows, behind its length. */
  part(): Reader {
    const start = this.skip(this.u32());
    return new Reader(this.bytes, start, this.at);
  }

  name(): string {
    const { at, end } = this.part();
    return this.bytes.toString('utf8', at, end);
  }

  /** Every item takes a byte at least, so a count that lies soon runs into the end. */
  list<T>(read: () => T): T[] {
    const items: T[] = [];
    for (let count = this.u32(); count > 0; count--) items.push(read());
    return items;
  }

  valueType(): ValueType {
    const code = this.byte();
    if (code in VALUE_TYPES) return VALUE_TYPES[code as keyof typeof VALUE_TYPES];
    if (code < 99 || code > V128) throw new Malformed(`there is no value type ${code}`);
    throw new Untranslatable(code === V128 ? 'SIMD' : code === EXNREF ? EXCEPTIONS : GARBAGE_COLLECTION);
  }

  /** Gives where what it has passed starts. */
  private skip(count: number): number {
    if (this.at + count > this.end) throw new Malformed('it ends too soon');
    this.at += count;
    return this.at - count;
  }
}
