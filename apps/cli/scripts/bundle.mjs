// Bundles the command line into dist/, where it needs no node_modules, and saves its compiled code.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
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
  ['worker', path.join(root, 'packages/core/dist/worker.js')],
  ['relay', path.join(root, 'packages/core/dist/relay.js')],
  ['cdp-worker', path.join(root, 'packages/cdp/dist/cdp-worker.js')],
  ['session-client', path.join(app, 'src/session/client.ts')],
  ['session-server', path.join(app, 'src/session/server.ts')],
  ...commands.map((name) => [`command-${name}`, path.join(app, `src/commands/${name}.ts`)]),
]);
/** Imported on first use, and too large to carry in each bundle that may need them. */
const HEAVY = ['@lb/chromium', 'puppeteer-core', '@anthropic-ai/sdk', 'openai', 'yaml'];
const libraries = new Set();

const splitLazyLibraries = {
  name: 'split-lazy-libraries',
  setup({ onLoad, onResolve }) {
    // A built-in module that only dropped code imports is not loaded.
    onResolve({ filter: /^node:/ }, ({ path: specifier }) => ({ path: specifier, external: true, sideEffects: false }));
    onLoad({ filter: /\.[cm]?[jt]s$/ }, ({ path: file }) => {
      const library = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0];
      if (library) return void libraries.add(library);
      const source = fs.readFileSync(file, 'utf8').replaceAll('await import(url)', 'await importModule(url)');
      const contents = source.replace(
        /(requireLazily\d*|await import)\(["']([^"']+)["']\)/g,
        (call, how, specifier) => {
          if (isBuiltin(specifier) || (how === 'await import' && !HEAVY.includes(specifier))) return call;
          const name = specifier.replace(/\W+/g, '-').replace(/^-|-js$/g, '');
          entries.set(name, createRequire(file).resolve(specifier));
          return `loadBundle("${name}")`;
        },
      );
      return { contents, loader: file.endsWith('.ts') ? 'ts' : 'js' };
    });
  },
};

async function bundle(name, entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    minifyWhitespace: true,
    lineLimit: 500,
    // ws and msgpackr do without these.
    external: ['bufferutil', 'utf-8-validate', 'msgpackr-extract'],
    // A script has no `import()` of its own.
    supported: { 'dynamic-import': false },
    legalComments: 'none',
    logOverride: { 'ignored-bare-import': 'silent' },
    define: { 'import.meta.url': 'bundleUrl', LB_VERSION: JSON.stringify(version) },
    plugins: [splitLazyLibraries],
  });
  // An ASCII source is read without decoding, and V8 holds it at a byte a character.
  const code = outputFiles[0].text.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const wrapped = `(function (module, require, loadBundle, bundleUrl, importModule) {var exports = module.exports;${code}\n})`;
  fs.writeFileSync(path.join(dist, `${name}.bundle.js`), wrapped);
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
}

/** Without the machine code, each run would compile QuickJS and undici's HTTP parser again. */
function compileWasm() {
  const parser = createRequire(path.join(root, 'packages/net/'))('undici/lib/llhttp/llhttp_simd-wasm.js');
  fs.writeFileSync(path.join(dist, 'llhttp.wasm'), parser);
  const script = path.join(app, 'scripts/compile-wasm.mjs');
  const { status, stderr } = spawnSync(process.execPath, [script, 'llhttp.wasm', 'quickjs.wasm'], { cwd: dist });
  if (status !== 0) console.warn(`This Node cannot save machine code, so lb will start slower:\n${stderr}`);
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
  fs.writeFileSync(path.join(dist, `${name}.js`), `require('./loader.js')('${name}');\n`);
copyAssets();
compileWasm();
writeNotices();
await saveCodeCaches(dist);
