// Bundles the guest program, runs its set-up in QuickJS, and saves the memory as the image that pages start from.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildQuickJsImage } from '@lb/js';
import { build } from 'esbuild';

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

const { outputFiles } = await build({
  entryPoints: [path.join(root, 'src/guest/main.ts')],
  bundle: true,
  write: false,
  format: 'iife',
  globalName: 'guest',
  target: 'es2023',
  // The image holds every name, and is copied for every page.
  minify: !process.env.LB_DEBUG_GUEST,
  ignoreAnnotations: true,
  // Assignments in a constructor are much quicker in QuickJS than class fields.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  define: {
    OPERATION_NAMES: JSON.stringify(Object.keys(operations())),
    CSS_PROPERTY_NAMES: JSON.stringify(propertyNames()),
    COMPUTED_PROPERTY_NAMES: JSON.stringify(computedPropertyNames()),
  },
});
// A copy of a page fits only the code that made it. With this stamp in it, the image's hash names all of that code.
const stamp = createHash('sha256').update(fs.readFileSync(path.join(root, 'dist/index.js')));
for (const name of ['css', 'dom', 'js', 'layout']) {
  const folder = path.dirname(fileURLToPath(import.meta.resolve(`@lb/${name}`)));
  const files = fs.readdirSync(folder).filter((file) => /\.(js|wasm)$/.test(file));
  for (const file of files.sort()) stamp.update(fs.readFileSync(path.join(folder, file)));
}
const source = `(natives) => { 'use strict'; ${outputFiles[0].text}; return guest.hooks; /* ${stamp.digest('hex')} */ }`;
fs.writeFileSync(path.join(root, 'dist/guest.js'), source);
fs.writeFileSync(path.join(root, 'dist/guest.image'), buildQuickJsImage(source, GUEST_FILE, operateAtSetUp));
