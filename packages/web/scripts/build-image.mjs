// Bundles the guest program, runs its set-up in QuickJS, and saves the memory as the image that pages start from.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildQuickJsImage } from '@lb/js';
import { build } from 'esbuild';
import { librariesIn, NOTICES, noticeOf, readNotices, writeNotices } from '../../../scripts/notices.mjs';
import { GUEST_OPTIONS, isLate, moduleOf } from './late-folders.mjs';

const root = path.join(import.meta.dirname, '..');
const inputs = path.join(root, 'dist/image-inputs.js');
await build({
  stdin: {
    contents: `export { operations } from './src/host/bridge/operations.js';
      export { operateAtSetUp } from './src/host/bridge/set-up.js';
      export { GUEST_FILE } from './src/bridge/names.js';
      export { computedPropertyNames, propertyNames } from '@lb/css';`,
    resolveDir: root,
  },
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  outfile: inputs,
});
const { operations, operateAtSetUp, GUEST_FILE, propertyNames, computedPropertyNames } = await import(
  pathToFileURL(inputs)
);
fs.rmSync(inputs);

const { outputFiles, metafile } = await build({
  ...GUEST_OPTIONS,
  entryPoints: [path.join(root, 'src/guest/main.ts')],
  globalName: 'guest',
  metafile: true,
  define: {
    OPERATION_NAMES: JSON.stringify(Object.keys(operations())),
    CSS_PROPERTY_NAMES: JSON.stringify(propertyNames()),
    COMPUTED_PROPERTY_NAMES: JSON.stringify(computedPropertyNames()),
  },
});
const strays = Object.keys(metafile.inputs).filter((file) => isLate(moduleOf(path.resolve(file))));
if (strays.length > 0)
  throw new Error(`the image would hold ${strays.join(', ')}: reach a late folder through lateModule()`);
// A copy of a page fits only the code that made it. With this stamp in it, the image's hash names all of that code.
const stamp = createHash('sha256');
for (const file of ['index.js', 'libraries.js']) stamp.update(fs.readFileSync(path.join(root, 'dist', file)));
for (const name of ['css', 'dom', 'js', 'layout']) {
  const folder = path.dirname(fileURLToPath(import.meta.resolve(`@lb/${name}`)));
  const files = fs.readdirSync(folder).filter((file) => /\.(js|wasm)$/.test(file));
  for (const file of files.sort()) stamp.update(fs.readFileSync(path.join(folder, file)));
}
const source = `(natives) => { 'use strict'; ${outputFiles[0].text}; return guest.hooks; /* ${stamp.digest('hex')} */ }`;
fs.writeFileSync(path.join(root, 'dist/guest.js'), source);
fs.writeFileSync(path.join(root, 'dist/guest.image'), buildQuickJsImage(source, GUEST_FILE, operateAtSetUp));
writeNotices(path.join(root, 'dist'), [
  ...readNotices(path.join(root, 'src/host/generated', NOTICES)),
  ...[...librariesIn(metafile), path.join(root, 'node_modules/@webref/idl')].map(noticeOf),
]);
