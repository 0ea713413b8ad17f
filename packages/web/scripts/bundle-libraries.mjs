// Bundles each script in src/libraries into a string, which a page's own context evaluates on first use.
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';

const source = path.join(import.meta.dirname, '../src');
const rows = fs.readdirSync(path.join(source, 'libraries')).map((file) => {
  const { outputFiles } = buildSync({
    entryPoints: [path.join(source, 'libraries', file)],
    bundle: true,
    write: false,
    minifyWhitespace: true,
    minifySyntax: true,
    globalName: 'library',
    target: 'es2023',
  });
  const script = `(() => { 'use strict'; ${outputFiles[0].text}\nreturn library.default; })()`;
  return `  ${path.basename(file, '.ts')}: ${JSON.stringify(script)} as string,`;
});
fs.mkdirSync(path.join(source, 'host/generated'), { recursive: true });
fs.writeFileSync(
  path.join(source, 'host/generated/libraries.ts'),
  `export const LIBRARIES = {\n${rows.join('\n')}\n};\n`,
);
