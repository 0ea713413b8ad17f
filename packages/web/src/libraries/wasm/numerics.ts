// https://webassembly.github.io/spec/core/exec/numerics.html, where JavaScript has no operator for it.
const { abs, ceil, clz32, floor, fround, max, min, round, sqrt, trunc } = Math;
const { asIntN, asUintN } = BigInt;

export class RuntimeError extends Error {}

export function trap(message: string): never {
  throw new RuntimeError(message);
}

const scratch = new DataView(new ArrayBuffer(8));
const isNegative = (value: number) => value < 0 || 1 / value < 0;
const high = (value: bigint) => Number(value >> 32n);
const low = (value: bigint) => Number(asIntN(32, value));
const ctz = (value: number) => (value === 0 ? 32 : 31 - clz32(value & -value));

function popcnt(value: number): number {
  let count = 0;
  for (let rest = value; rest !== 0; rest &= rest - 1) count++;
  return count;
}

function truncate(value: number, bits: number, isSigned: boolean): number {
  const whole = trunc(value);
  const fits = isSigned ? whole >= -(2 ** (bits - 1)) && whole < 2 ** (bits - 1) : whole >= 0 && whole < 2 ** bits;
  return fits ? whole : trap('float unrepresentable in integer range');
}

export const helpers = {
  ...{ abs, ceil, floor, max, min, sqrt, trunc, BigInt, Number, trap, clz: clz32, ctz, popcnt },
  div(a: number, b: number) {
    if (b === 0) trap('divide by zero');
    return b === -1 && a === -(2 ** 31) ? trap('divide result unrepresentable') : a / b;
  },
  div64(a: bigint, b: bigint) {
    if (b === 0n) trap('divide by zero');
    return b === -1n && a === -(2n ** 63n) ? trap('divide result unrepresentable') : a / b;
  },
  /** For both widths. */
  rem: (a: number, b: number) => (b ? a % b : trap('remainder by zero')),
  rotl: (value: number, count: number) => (value << count) | (value >>> -count),
  rotl64: (value: bigint, count: bigint) =>
    asIntN(64, (value << (count & 63n)) | (asUintN(64, value) >> (-count & 63n))),
  clz64: (value: bigint) => BigInt(high(value) ? clz32(high(value)) : 32 + clz32(low(value))),
  ctz64: (value: bigint) => BigInt(low(value) ? ctz(low(value)) : 32 + ctz(high(value))),
  popcnt64: (value: bigint) => BigInt(popcnt(high(value)) + popcnt(low(value))),
  nearest: (value: number) => (abs(value % 1) === 0.5 ? 2 * round(value / 2) : round(value)),
  copysign: (value: number, sign: number) => (isNegative(value) === isNegative(sign) ? value : -value),
  toI32: (value: number, isSigned: boolean) => truncate(value, 32, isSigned) | 0,
  toI64: (value: number, isSigned: boolean) => asIntN(64, BigInt(truncate(value, 64, isSigned))),
  clampToI32: (value: number, isSigned: boolean) =>
    (isSigned ? min(max(value, -(2 ** 31)), 2 ** 31 - 1) : min(max(value, 0), 2 ** 32 - 1)) | 0,
  clampToI64(value: number, isSigned: boolean) {
    if (value >= (isSigned ? 2 ** 63 : 2 ** 64)) return isSigned ? 2n ** 63n - 1n : -1n;
    return asIntN(64, BigInt(trunc(max(value, isSigned ? -(2 ** 63) : 0)) || 0));
  },
  /** Bits that a double has no room for are kept as one, so that it is rounded only once. */
  toF32: (value: bigint) =>
    fround(Number(abs(Number(value)) < 2 ** 53 || (value & 0x7ffn) === 0n ? value : (value & ~0x7ffn) | 0x800n)),
  bitsOfF32(value: number) {
    scratch.setFloat32(0, value);
    return scratch.getInt32(0);
  },
  bitsOfF64(value: number) {
    scratch.setFloat64(0, value);
    return scratch.getBigInt64(0);
  },
  f32OfBits(bits: number) {
    scratch.setInt32(0, bits);
    return scratch.getFloat32(0);
  },
  f64OfBits(bits: bigint) {
    scratch.setBigInt64(0, bits);
    return scratch.getFloat64(0);
  },
};
