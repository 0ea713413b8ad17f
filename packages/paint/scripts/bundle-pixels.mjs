// Makes dist/pixels/, which holds all that only a picture needs: Skia, HarfBuzz, the decoders, PDFKit and the fonts.
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { librariesIn, noticeOf, writeNotices } from '../../../scripts/notices.mjs';

const root = path.join(import.meta.dirname, '..');
const out = path.join(root, 'dist/pixels');
const library = (file) => path.join(root, 'node_modules', file);

const COMMON = {
  bundle: true,
  metafile: true,
  minifyWhitespace: true,
  lineLimit: 500,
  legalComments: 'none',
  platform: 'node',
  target: 'node20',
  define: { 'import.meta.url': 'bundleUrl' },
};

/** A script cannot import. */
const builtIns = {
  name: 'built-ins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[\w:/]+$/ }, ({ path, namespace }) => {
      if (isBuiltin(path)) return namespace === 'built-in' ? { path, external: true } : { path, namespace: 'built-in' };
    });
    onLoad({ filter: /./, namespace: 'built-in' }, ({ path }) => ({ contents: `module.exports = require('${path}')` }));
  },
};

fs.rmSync(out, { recursive: true, force: true });
// It is the body of a function, whose parameters src/load-pixels.ts gives. Only the format of modules can await.
const { metafile } = await build({
  stdin: {
    contents: "import * as pixels from './index.js'; result.pixels = pixels",
    resolveDir: path.join(root, 'src/pixels'),
  },
  outfile: path.join(out, 'index.js'),
  ...COMMON,
  format: 'esm',
  supported: { 'dynamic-import': false },
  banner: { js: "'use strict'; (async () => {" },
  footer: { js: '})().catch((error) => { result.error = error; });' },
  plugins: [builtIns],
});

const { metafile: pdf } = await build({
  entryPoints: [path.join(root, 'src/pdf/index.ts')],
  outfile: path.join(out, 'pdf.cjs'),
  ...COMMON,
  banner: { js: "const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
});

// One of PDFKit's libraries reads a table from beside its own code.
const reader = Object.keys(pdf.inputs).find((file) => file.includes('/node_modules/unicode-properties/'));
fs.copyFileSync(
  reader.replace(/(?<=\/node_modules\/unicode-properties\/).*/, 'data.trie'),
  path.join(out, 'data.trie'),
);

const files = [
  'canvaskit-wasm/bin/full/canvaskit.wasm',
  'harfbuzzjs/dist/harfbuzz.wasm',
  '@jsquash/avif/codec/dec/avif_dec.wasm',
];
for (const file of files) fs.copyFileSync(library(file), path.join(out, path.basename(file)));

const notices = [];
for (const [face, family] of Object.entries({ sans: 'Arimo', serif: 'Tinos', mono: 'Cousine' })) {
  const folder = library(`@expo-google-fonts/${family.toLowerCase()}`);
  ['400Regular', '700Bold', '400Regular_Italic', '700Bold_Italic'].forEach((name, variant) => {
    fs.copyFileSync(path.join(folder, name, `${family}_${name}.ttf`), path.join(out, `${face}-${variant}.ttf`));
  });
  notices.push(`${family} (OFL-1.1)\n\n${fs.readFileSync(path.join(folder, 'LICENSE_FONT'), 'utf8')}`);
}
writeNotices(out, [...notices, ...[metafile, pdf].flatMap(librariesIn).map(noticeOf)]);
