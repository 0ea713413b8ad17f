// Gives each library that a package loads on first use a bundle of its own, which loader.cjs finds by its specifier.
import fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { parse } from 'acorn';
import { simple as visit } from 'acorn-walk';
import { bundleOf } from './loader.cjs';

/** Imported on first use, and too large to carry in each bundle that may need them. */
const HEAVY = new Set([
  '@lb/chromium',
  '@lb/layout/yoga',
  '@lb/pdf',
  '@lb/semantic/article',
  'puppeteer-core',
  '@anthropic-ai/sdk',
  'openai',
  'yaml',
]);

/** What a module asks for by name of the `require` that it has made with `createRequire(import.meta.url)`. */
function requiredBy(file) {
  const source = fs.readFileSync(file, 'utf8');
  if (!source.includes('createRequire')) return [];
  const requires = new Set();
  const calls = [];
  visit(parse(source, { ecmaVersion: 'latest', sourceType: 'module' }), {
    VariableDeclarator({ id, init }) {
      if (init?.arguments?.[0]?.object?.type === 'MetaProperty' && init.callee.name?.startsWith('createRequire'))
        requires.add(id.name);
    },
    CallExpression: (call) => calls.push(call),
  });
  return calls
    .filter(({ callee }) => callee.type === 'Identifier' && requires.has(callee.name))
    .map(({ arguments: [specifier] }) => {
      if (typeof specifier.value !== 'string') throw new Error(`${file} requires a library that it does not name`);
      return specifier.value;
    });
}

/** An esbuild plugin that adds them to `entries`, a map from the names of bundles to files. */
export function lazyLibraries(entries) {
  const add = (specifier, importer) => {
    if (!isBuiltin(specifier)) entries.set(bundleOf(specifier), createRequire(importer).resolve(specifier));
  };
  const seen = new Set();
  return {
    name: 'lazy-libraries',
    setup({ onLoad, onResolve }) {
      onResolve({ filter: /^[@\w]/ }, ({ path, kind, importer }) => {
        if (kind !== 'dynamic-import' || !HEAVY.has(path)) return undefined;
        add(path, importer);
        return { path, external: true };
      });
      onLoad({ filter: /\.js$/ }, ({ path }) => {
        if (path.includes('node_modules') || seen.has(path)) return;
        seen.add(path);
        for (const specifier of requiredBy(path)) add(specifier, path);
      });
    },
  };
}
