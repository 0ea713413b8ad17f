// Bundles each script in src/libraries into a string, which a page's own context evaluates on first use.
// The guest's late folders go with them.
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { librariesIn, noticeOf, writeNotices } from '../../../scripts/notices.mjs';
import { bundleLateFolder, LATE_FOLDERS } from './late-folders.mjs';

/** A library is given these as they were before the page could replace them. */
const BUILT_INS = `Array ArrayBuffer BigInt Boolean DataView Date Error Function JSON Map Math Number Object Promise
  RangeError Reflect RegExp Set String Symbol TypeError Uint8Array WeakMap WeakSet`.split(/\s+/);

const source = path.join(import.meta.dirname, '../src');
const files = fs.readdirSync(path.join(source, 'libraries')).filter((file) => file.endsWith('.ts'));
const bundled = [];
const rows = files.map((file) => {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [path.join(source, 'libraries', file)],
    bundle: true,
    write: false,
    metafile: true,
    minifyWhitespace: true,
    minifySyntax: true,
    globalName: 'library',
    target: 'es2023',
  });
  bundled.push(...librariesIn(metafile));
  const script = `({ ${BUILT_INS} }) => (() => { 'use strict'; ${outputFiles[0].text}\nreturn library.default; })()`;
  return `  ${path.basename(file, '.ts')}: ${JSON.stringify(script)} as string,`;
});
for (const folder of LATE_FOLDERS)
  rows.push(`  'guest/${folder}': ${JSON.stringify(await bundleLateFolder(folder))} as string,`);
fs.mkdirSync(path.join(source, 'host/generated'), { recursive: true });
fs.writeFileSync(
  path.join(source, 'host/generated/libraries.ts'),
  `export const LIBRARIES = {\n${rows.join('\n')}\n};\n`,
);
writeNotices(path.join(source, 'host/generated'), bundled.map(noticeOf));
