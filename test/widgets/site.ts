import path from 'node:path';
import { build } from 'esbuild';
import { serve } from '../../packages/core/test/server.js';

async function bundle(entries) {
  const { outputFiles } = await build({
    entryPoints: entries.map((entry) => path.join(import.meta.dirname, 'pages', entry)),
    bundle: true,
    minify: true,
    jsx: 'automatic',
    loader: { '.png': 'dataurl', '.ttf': 'dataurl' },
    outdir: 'out',
    write: false,
  });
  const typeOf = (file) => ({ 'content-type': file.endsWith('.css') ? 'text/css' : 'text/javascript' });
  return Object.fromEntries(
    outputFiles.map(({ path: file, text }) => [`/${path.basename(file)}`, [text, typeOf(file)]]),
  );
}

/** Serves a page that runs the first of some modules in `pages/`, and gives its address. */
export async function siteOf(entries) {
  const files = await bundle(entries);
  const { name } = path.parse(entries[0]);
  const sheet = files[`/${name}.css`] ? `<link rel=stylesheet href=/${name}.css>` : '';
  const page = `<!doctype html><meta charset=utf-8>${sheet}<main></main><script src=/${name}.js></script>`;
  return (await serve({ '/': page, ...files })).origin;
}
