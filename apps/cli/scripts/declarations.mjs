// Gathers the types of the root package's API into types/, where they need no other package.
import fs from 'node:fs';
import path from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { API } from './api.mjs';

const app = path.join(import.meta.dirname, '..');
const dir = path.join(app, 'types');

function declarationsOf(specifier) {
  const [, name, subpath] = /^@lb\/([^/]+)(.*)$/.exec(specifier);
  const folder = path.join(app, '../../packages', name);
  const { exports } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return path.join(folder, exports[`.${subpath}`].types);
}

const bundle = await rollup({
  input: Object.fromEntries(Object.entries(API).map(([name, specifier]) => [name, declarationsOf(specifier)])),
  external: (specifier) => !/^(\.|@lb\/|devtools-protocol$)/.test(specifier) && !path.isAbsolute(specifier),
  treeshake: { moduleSideEffects: false },
  plugins: [
    { name: 'lb', resolveId: (specifier) => (specifier.startsWith('@lb/') ? declarationsOf(specifier) : null) },
    dts({ respectExternal: true }),
  ],
  logLevel: 'silent',
});
fs.rmSync(dir, { recursive: true, force: true });
await bundle.write({
  dir,
  entryFileNames: '[name].d.ts',
  chunkFileNames: 'shared-[hash].d.ts',
  hoistTransitiveImports: false,
});
