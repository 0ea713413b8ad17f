// The instructions that only compute, as JavaScript. `$0` and `$1` are the operands, and a leading `?` marks a condition.
// Integers are signed, and those of 64 bits are BigInts. The capitals are those of `Scope` in src/libraries.

const i32Comparisons =
  '?!$0 ?$0===$1 ?$0!==$1 ?$0<$1 ?$0>>>0<$1>>>0 ?$0>$1 ?$0>>>0>$1>>>0 ?$0<=$1 ?$0>>>0<=$1>>>0 ?$0>=$1 ?$0>>>0>=$1>>>0';
const i64Comparisons = i32Comparisons.replace(/(\$\d)>>>0/g, 'U(64,$1)');
const floatComparisons = '?$0===$1 ?$0!==$1 ?$0<$1 ?$0>$1 ?$0<=$1 ?$0>=$1';
const i32Arithmetic = `H.clz($0) H.ctz($0) H.popcnt($0) $0+$1|0 $0-$1|0 X($0,$1)
  H.div($0,$1)|0 H.div($0>>>0,$1>>>0)|0 H.rem($0,$1)|0 H.rem($0>>>0,$1>>>0)|0
  $0&$1 $0|$1 $0^$1 $0<<$1 $0>>$1 $0>>>$1|0 H.rotl($0,$1) H.rotl($0,-$1)`;
const i64Arithmetic = `H.clz64($0) H.ctz64($0) H.popcnt64($0) N(64,$0+$1) N(64,$0-$1) N(64,$0*$1)
  H.div64($0,$1) N(64,H.div64(U(64,$0),U(64,$1))) H.rem($0,$1) N(64,H.rem(U(64,$0),U(64,$1)))
  $0&$1 $0|$1 $0^$1 N(64,$0<<($1&63n)) $0>>($1&63n) N(64,U(64,$0)>>($1&63n)) H.rotl64($0,$1) H.rotl64($0,-$1)`;
const floatArithmetic = (round: string) => `H.abs($0) -$0 H.ceil($0) H.floor($0) H.trunc($0) H.nearest($0)
  ${round}(H.sqrt($0)) ${round}($0+$1) ${round}($0-$1) ${round}($0*$1) ${round}($0/$1)
  H.min($0,$1) H.max($0,$1) H.copysign($0,$1)`;
const truncations = (helper: string) => `H.${helper}($0,true) H.${helper}($0,false) `.repeat(2);
const conversions = `H.Number(N(32,$0)) ${truncations('toI32')} H.BigInt($0) H.BigInt($0>>>0) ${truncations('toI64')}
  R($0) R($0>>>0) H.toF32($0) H.toF32(U(64,$0)) R($0) $0 $0>>>0 H.Number($0) H.Number(U(64,$0)) $0
  H.bitsOfF32($0) H.bitsOfF64($0) H.f32OfBits($0) H.f64OfBits($0)
  $0<<24>>24 $0<<16>>16 N(8,$0) N(16,$0) N(32,$0)`;

const listOf = (...texts: string[]) => texts.join(' ').trim().split(/\s+/);

export const FIRST_NUMERIC = 0x45;
/** In the order of their opcodes, as are those below. */
export const NUMERIC = listOf(
  ...[i32Comparisons, i64Comparisons, floatComparisons, floatComparisons],
  ...[i32Arithmetic, i64Arithmetic, floatArithmetic('R'), floatArithmetic(''), conversions],
);

/** Behind the prefix 0xfc. */
export const SATURATING = listOf(truncations('clampToI32'), truncations('clampToI64'));

export const FIRST_ACCESS = 0x28;
/** The loads and then the stores. A `DataView` checks the address, which is `$0`. */
export const ACCESSES = listOf(
  'M.d.getInt32($0,true) M.d.getBigInt64($0,true) M.d.getFloat32($0,true) M.d.getFloat64($0,true)',
  'M.d.getInt8($0) M.d.getUint8($0) M.d.getInt16($0,true) M.d.getUint16($0,true)',
  ...['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32'].map((type) => `H.BigInt(M.d.get${type}($0,true))`),
  'M.d.setInt32($0,$1,true) M.d.setBigInt64($0,$1,true) M.d.setFloat32($0,$1,true) M.d.setFloat64($0,$1,true)',
  'M.d.setInt8($0,$1) M.d.setInt16($0,$1,true)',
  ...['Int8', 'Int16', 'Int32'].map((type) => `M.d.set${type}($0,H.Number(N(32,$1)),true)`),
);
