// Bundles the command line into dist/, where it needs no node_modules, and saves its compiled code.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { lazyLibraries } from './lazy-libraries.mjs';
import { saveCodeCaches } from './warm-up.mjs';

const app = path.join(import.meta.dirname, '..');
const root = path.join(app, '../..');
const dist = path.join(app, 'dist');
const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

/** `lb NAME` runs src/commands/NAME.ts, which is a bundle of its own so that nothing else starts slower for it. */
const commands = fs.readdirSync(path.join(app, 'src/commands')).map((file) => path.basename(file, '.ts'));

/** Bundles still to make, by name. A library that a package requires on first use becomes one more. */
const entries = new Map([
  ['cli', path.join(app, 'src/main.ts')],
  ['as-chrome', path.join(app, 'src/as-chrome.ts')],
  ['worker', path.join(root, 'packages/core/dist/worker.js')],
  ['relay', path.join(root, 'packages/core/dist/relay.js')],
  ['cdp-worker', path.join(root, 'packages/cdp/dist/cdp-worker.js')],
  ['session-client', path.join(app, 'src/session/client.ts')],
  ['session-server', path.join(app, 'src/session/server.ts')],
  ...commands.map((name) => [`command-${name}`, path.join(app, `src/commands/${name}.ts`)]),
]);
/** The folders of the libraries that have been bundled. */
const libraries = new Set();

const plugins = [
  {
    name: 'built-ins',
    // A built-in module that only dropped code imports is not loaded.
    setup: ({ onResolve }) =>
      onResolve({ filter: /^node:/ }, ({ path }) => ({ path, external: true, sideEffects: false })),
  },
  lazyLibraries(entries),
];

async function bundle(name, entry) {
  const { metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    outfile: path.join(dist, `${name}.bundle.js`),
    metafile: true,
    banner: { js: '(function (module, require, bundleUrl) {var exports = module.exports;' },
    footer: { js: '})' },
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    minifyWhitespace: true,
    lineLimit: 500,
    // The loader supplies the first, and ws and msgpackr do without the rest.
    external: ['#import-module', 'bufferutil', 'utf-8-validate', 'msgpackr-extract'],
    // A script has no `import()` of its own.
    supported: { 'dynamic-import': false },
    legalComments: 'none',
    logOverride: { 'ignored-bare-import': 'silent' },
    define: { 'import.meta.url': 'bundleUrl', LB_VERSION: JSON.stringify(version) },
    plugins,
  });
  noteLibraries(metafile);
}

/** It is loaded as any plugin is, and waits for its wasm as it loads, which only a module can do. */
async function bundleEmscriptenPlugin() {
  const { metafile } = await build({
    entryPoints: [path.join(root, 'packages/quickjs-emscripten/dist/index.js')],
    bundle: true,
    outfile: path.join(dist, 'quickjs-emscripten.mjs'),
    metafile: true,
    platform: 'node',
    format: 'esm',
  });
  noteLibraries(metafile);
}

function noteLibraries(metafile) {
  for (const file of Object.keys(metafile.inputs)) {
    const library = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0];
    if (library && !library.startsWith('(disabled):')) libraries.add(path.resolve(library));
  }
}

/** Packages find their wasm and images beside their own code, which is now here. */
function copyAssets() {
  for (const name of fs.readdirSync(path.join(root, 'packages'))) {
    const folder = path.join(root, 'packages', name, 'dist');
    const assets = fs.existsSync(folder)
      ? fs.readdirSync(folder).filter((file) => /\.(wasm|image)$|^guest\.js$/.test(file))
      : [];
    for (const file of assets) fs.copyFileSync(path.join(folder, file), path.join(dist, file));
  }
  fs.cpSync(path.join(root, 'packages/paint/dist/pixels'), path.join(dist, 'pixels'), { recursive: true });
  fs.cpSync(path.join(root, 'packages/pdf/dist/pdfium'), path.join(dist, 'pdfium'), { recursive: true });
}

function writeNotices() {
  const notices = [...libraries].sort().map((folder) => {
    const { name, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), 'utf8') : ''}`;
  });
  fs.writeFileSync(path.join(dist, 'THIRD-PARTY-NOTICES.txt'), notices.join('\n\n'));
}

fs.rmSync(dist, { recursive: true, force: true });
fs.mkdirSync(dist);
for (const [name, entry] of entries) await bundle(name, entry);
await bundleEmscriptenPlugin();
fs.copyFileSync(path.join(app, 'scripts/loader.cjs'), path.join(dist, 'loader.js'));
fs.copyFileSync(path.join(app, 'bin/package.json'), path.join(dist, 'package.json'));
await build({
  entryPoints: [path.join(app, 'src/choose.ts')],
  outfile: path.join(dist, 'cli.js'),
  bundle: true,
  platform: 'node',
  external: ['./loader.js'],
  define: { LB_COMMANDS: JSON.stringify(commands) },
});
for (const name of ['worker', 'cdp-worker', 'relay', 'session-server'])
  fs.writeFileSync(path.join(dist, `${name}.js`), `require('./loader.js').load('${name}');\n`);
copyAssets();
writeNotices();
await saveCodeCaches(dist);
