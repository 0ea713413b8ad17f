/** Faults of quickjs-ng 0.12.1, each as the code that leads up to it, the faulty code, and code of the same length. */
const MENDS = [
  // The fast path of `Array.prototype.push` takes an array's length for its count of elements, so after `new Array(3)`
  // it leaves uninitialized values that corrupt the heap. Its test that the length is an integer (`i64.const 0xffffffff;
  // i64.gt_u`) becomes one that the length equals the count (`local.get 5; i64.load32_u 40; i64.ne`).
  ['2005280214290300220b', '42ffffffff0f56', '20053502285201'],
  // The hash of a number in a Map or Set has its low bits all zero for small integers, which then share one bucket.
  // `i32.const 8; i32.xor` becomes `i32.const 16; i32.rotl`.
  ['200085a741db186c', '410873', '411077'],
  // No fault: the options of `QTS_bjson_encode`, stored as one word, trade `allow_reference` for `allow_bytecode`.
  ['41013a002c2002', '4180808408', '4181808008'],
  // And the reader takes bytecode for any flags but 0: `i32.const 1; i32.ne` becomes `i32.const 0; i32.eq`.
  ['2d0021', '410147', '410046'],
];

export function mend(wasm) {
  for (const hexes of MENDS) {
    const [before, faulty, mended] = hexes.map((hex) => Buffer.from(hex, 'hex'));
    const pattern = Buffer.concat([before, faulty]);
    const at = wasm.indexOf(pattern);
    if (at < 0 || at !== wasm.lastIndexOf(pattern)) throw new Error(`the mend after ${hexes[0]} has no single place`);
    wasm.set(mended, at + before.length);
  }
  return wasm;
}
