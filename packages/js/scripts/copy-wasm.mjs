// Copies QuickJS's wasm to dist, with its function table exported and two slots longer for src/quickjs/hooks.ts,
// with what src/quickjs/bytecode.ts needs, and with two faults mended.
import fs from 'node:fs';

const TABLE_SECTION = 4;
const EXPORT_SECTION = 7;
const source = new URL(import.meta.resolve('@jitl/quickjs-ng-wasmfile-release-sync/wasm'));
const wasm = fs.readFileSync(source);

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

/** Each is a name, its kind and its index. The two functions are `JS_ReadObject` and `JS_EvalFunction`. */
const EXPORTS = [
  ['table', 1, 0],
  ['readObject', 0, 815],
  ['evalFunction', 0, 583],
];

function mend(hexes) {
  const [before, faulty, mended] = hexes.map((hex) => Buffer.from(hex, 'hex'));
  const pattern = Buffer.concat([before, faulty]);
  const at = wasm.indexOf(pattern);
  if (at < 0 || at !== wasm.lastIndexOf(pattern)) throw new Error("QuickJS's wasm has changed: review the mends");
  wasm.set(mended, at + before.length);
}

function readNumber(bytes, start) {
  let end = start;
  let value = 0;
  do value |= (bytes[end] & 0x7f) << (7 * (end - start));
  while (bytes[end++] & 0x80);
  return [value, end];
}

const writeNumber = (value) => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...writeNumber(value >>> 7)]);

function patch(id, body) {
  if (id === TABLE_SECTION) return Buffer.from([...body.subarray(0, 3), ...writeNumber(readNumber(body, 3)[0] + 2)]);
  if (id !== EXPORT_SECTION) return body;
  const [count, end] = readNumber(body, 0);
  const added = EXPORTS.flatMap(([name, kind, index]) => [
    name.length,
    ...Buffer.from(name),
    kind,
    ...writeNumber(index),
  ]);
  return Buffer.from([...writeNumber(count + EXPORTS.length), ...body.subarray(end), ...added]);
}

MENDS.forEach(mend);
const parts = [wasm.subarray(0, 8)];
for (let offset = 8; offset < wasm.length; ) {
  const [length, start] = readNumber(wasm, offset + 1);
  const body = patch(wasm[offset], wasm.subarray(start, start + length));
  parts.push(Buffer.from([wasm[offset], ...writeNumber(body.length)]), body);
  offset = start + length;
}
fs.writeFileSync(new URL('../dist/quickjs.wasm', import.meta.url), Buffer.concat(parts));
fs.copyFileSync(new URL('../LICENSE', source), new URL('../dist/quickjs.LICENSE', import.meta.url));
