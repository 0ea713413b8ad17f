// Bundles the command line and the API into dist/, where they need no node_modules, and saves their compiled code.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { librariesIn, NOTICES, noticeOf, readNotices, writeNotices } from '../../../scripts/notices.mjs';
import { API } from './api.mjs';
import { lazyLibraries } from './lazy-libraries.mjs';
import { saveCodeCaches } from './warm-up.mjs';

const app = path.join(import.meta.dirname, '..');
const root = path.join(app, '../..');
const dist = path.join(app, 'dist');
const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

/** `lb NAME` runs src/commands/NAME.ts, which is a bundle of its own so that nothing else starts slower for it. */
const commands = fs.readdirSync(path.join(app, 'src/commands')).map((file) => path.basename(file, '.ts'));

const fileOf = (specifier) => fileURLToPath(import.meta.resolve(specifier));
/** The first imports the user's own `ai`, so it is a plain module. */
const { 'ai-sdk': aiSdk, ...bundledApi } = API;

/** Bundles still to make, by name. A library that a package requires on first use becomes one more. */
const entries = new Map([
  ['cli', path.join(app, 'src/main.ts')],
  ['as-chrome', path.join(app, 'src/as-chrome.ts')],
  ['worker', path.join(root, 'packages/core/dist/worker.js')],
  ['relay', path.join(root, 'packages/core/dist/relay.js')],
  ['cdp-worker', path.join(root, 'packages/cdp/dist/cdp-worker.js')],
  ['session-client', path.join(app, 'src/session/client.ts')],
  ['session-server', path.join(app, 'src/session/server.ts')],
  ...Object.entries(bundledApi).map(([name, specifier]) => [`api-${name}`, fileOf(specifier)]),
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

/** esbuild leaves regular expressions as they are, and one wide character doubles the memory that a script's source takes. */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

async function bundle(name, entry) {
  const { metafile, outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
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
  fs.writeFileSync(path.join(dist, `${name}.bundle.js`), inAscii(outputFiles[0].text));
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
  for (const folder of librariesIn(metafile)) libraries.add(folder);
}

/** A module with the names of a package, whose values come from its bundle. */
async function writeApiModule(name, specifier) {
  const { metafile } = await build({ entryPoints: [fileOf(specifier)], format: 'esm', metafile: true, write: false });
  const [{ exports }] = Object.values(metafile.outputs);
  const lines = [
    "import { createRequire } from 'node:module';",
    `const api = createRequire(import.meta.url)('./loader.js').load('api-${name}');`,
    ...exports.map((each) => `export ${each === 'default' ? each : `const ${each} =`} api.${each};`),
  ];
  fs.writeFileSync(path.join(dist, `${name}.mjs`), `${lines.join('\n')}\n`);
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

/** What each package has built into its own files. */
function noticesOfPackages() {
  return fs.readdirSync(path.join(root, 'packages')).flatMap((name) => {
    const folder = path.join(root, 'packages', name, 'dist');
    const files = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
    return files.filter((file) => file.endsWith(NOTICES)).flatMap((file) => readNotices(path.join(folder, file)));
  });
}

fs.rmSync(dist, { recursive: true, force: true });
fs.mkdirSync(dist);
for (let made = 0; made < entries.size; ) {
  const round = [...entries].slice(made);
  made = entries.size;
  await Promise.all(round.map(([name, entry]) => bundle(name, entry)));
}
for (const [name, specifier] of Object.entries(bundledApi)) await writeApiModule(name, specifier);
fs.copyFileSync(fileOf(aiSdk), path.join(dist, 'ai-sdk.mjs'));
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
writeNotices(dist, [...[...libraries].map(noticeOf), ...noticesOfPackages()]);
await saveCodeCaches(dist);
