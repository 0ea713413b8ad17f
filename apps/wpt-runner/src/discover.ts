import fs from 'node:fs';
import path from 'node:path';

const NOT_A_TEST = /(^|\/)(resources|support|crashtests|tentative)\/|[.-](tentative|manual|crash|h2)\./;

/** The values of a script's `// META: name=value` lines. */
export function metaOf(source: string, name: string): string[] {
  return [...source.matchAll(new RegExp(`^// ?META: ?${name}=(.*)$`, 'gm'))].map(([, value]) => value.trim());
}

/** https://web-platform-tests.org/writing-tests/testharness.html: the pages that run a file, without their variants. */
function pagesOf(file: string, source: string): string[] {
  if (/\.(window|worker)\.js$/.test(file)) return [file.replace(/js$/, 'html')];
  if (!file.endsWith('.any.js')) return source.includes('testharnessreport.js') && !file.endsWith('.js') ? [file] : [];
  const globals = (metaOf(source, 'global').join() || 'default').split(/\s*,\s*/);
  const runsIn = (...names: string[]) => names.some((name) => globals.includes(name));
  return [
    ...(runsIn('default', 'window') ? [file.replace(/js$/, 'html')] : []),
    ...(runsIn('default', 'worker', 'dedicatedworker') ? [file.replace(/js$/, 'worker.html')] : []),
    ...['sharedworker', 'serviceworker']
      .filter((kind) => runsIn('worker', kind))
      .map((kind) => file.replace(/js$/, `${kind}.html`)),
  ];
}

function variantsOf(source: string): string[] {
  const tags = [...source.matchAll(/<meta\s+name=["']?variant["']?\s+content=["']([^"']*)/g)].map(([, query]) => query);
  const variants = [...tags, ...metaOf(source, 'variant')];
  return variants.length > 0 ? variants : [''];
}

/** The tests in a folder or file of a checkout, as URLs relative to its root. Those that need a driver are left out. */
export function discover(root: string, target: string): string[] {
  const start = path.join(root, target);
  const inside = fs.statSync(start).isDirectory() ? fs.readdirSync(start, { recursive: true, encoding: 'utf8' }) : [''];
  return inside
    .map((name) => path.posix.join(target, ...name.split(path.sep)))
    .filter((file) => /\.(html?|xhtml|xht|svg|(any|window|worker)\.js)$/.test(file) && !NOT_A_TEST.test(file))
    .sort()
    .flatMap((file) => {
      const source = fs.readFileSync(path.join(root, file), 'latin1');
      if (source.includes('testdriver')) return [];
      return pagesOf(file, source).flatMap((page) => variantsOf(source).map((variant) => page + variant));
    });
}
