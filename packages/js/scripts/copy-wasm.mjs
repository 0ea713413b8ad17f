// Copies QuickJS's wasm to dist, with its function table exported and two slots longer for src/quickjs/hooks.ts.
import fs from 'node:fs';

const TABLE_SECTION = 4;
const EXPORT_SECTION = 7;
const source = new URL(import.meta.resolve('@jitl/quickjs-ng-wasmfile-release-sync/wasm'));
const wasm = fs.readFileSync(source);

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
  return Buffer.from([...writeNumber(count + 1), ...body.subarray(end), 5, ...Buffer.from('table'), 1, 0]);
}

const parts = [wasm.subarray(0, 8)];
for (let offset = 8; offset < wasm.length; ) {
  const [length, start] = readNumber(wasm, offset + 1);
  const body = patch(wasm[offset], wasm.subarray(start, start + length));
  parts.push(Buffer.from([wasm[offset], ...writeNumber(body.length)]), body);
  offset = start + length;
}
fs.writeFileSync(new URL('../dist/quickjs.wasm', import.meta.url), Buffer.concat(parts));
fs.copyFileSync(new URL('../LICENSE', source), new URL('../dist/quickjs.LICENSE', import.meta.url));
