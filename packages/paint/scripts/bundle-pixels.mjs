// Makes dist/pixels/, which holds all that only a picture needs: Skia, HarfBuzz, the decoders and the fonts.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const root = path.join(import.meta.dirname, '..');
const out = path.join(root, 'dist/pixels');
const library = (file) => path.join(root, 'node_modules', file);

const { metafile } = await build({
  entryPoints: [path.join(root, 'src/pixels/index.ts')],
  outdir: out,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  metafile: true,
  minifyWhitespace: true,
  lineLimit: 500,
  legalComments: 'none',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // CanvasKit is CommonJS, and finds its wasm by these.
  banner: {
    js: `import { createRequire as makeRequire } from 'node:module';
const [require, __dirname, __filename] = [makeRequire(import.meta.url), import.meta.dirname, import.meta.filename];`,
  },
});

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
const folders = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
for (const folder of new Set(folders)) {
  const { name, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  notices.push(`${name} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), 'utf8') : ''}`);
}
fs.writeFileSync(path.join(out, 'THIRD-PARTY-NOTICES.txt'), notices.join('\n\n'));
