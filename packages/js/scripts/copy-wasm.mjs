// Images are made at build time and fit only the wasm that made them, so that very file is shipped.
import fs from 'node:fs';

const source = new URL(import.meta.resolve('quickjs-wasi/quickjs.wasm'));
fs.copyFileSync(source, new URL('../dist/quickjs.wasm', import.meta.url));
fs.copyFileSync(new URL('LICENSE', source), new URL('../dist/quickjs.LICENSE', import.meta.url));
