// The wasm's exports have minified names. Its loader, which we don't use at run time, is the only record of them.
import fs from 'node:fs';

const loader = new URL(import.meta.resolve('@jitl/quickjs-ng-wasmfile-release-sync/emscripten-module'));
const pairs = [...fs.readFileSync(loader, 'utf8').matchAll(/\bd\._(\w+)=\s*b\.([\w$]+);/g)];
const names = Object.fromEntries(pairs.map(([, name, minified]) => [name, minified]));
const folder = new URL('../src/quickjs/generated/', import.meta.url);
fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(
  new URL('export-names.ts', folder),
  `export const EXPORT_NAMES = ${JSON.stringify(names, null, 2)};\n`,
);
