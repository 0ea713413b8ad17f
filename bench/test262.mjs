// How much of test262 lb's pages pass: node bench/test262.mjs CHECKOUT [--engine NAME] [--sample COUNT] [--only PATH] [--failures]
// Each file runs once in a page of its own, as a strict script only if it asks for that. A sample is seeded.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { launch } from '@lb/core';
import { parse as parseYaml } from 'yaml';
import { serve } from './harness.mjs';

const FOLDERS = ['annexB', 'built-ins', 'intl402', 'language'];
const TIMEOUT_MS = 10_000;
const AT_ONCE = 2;

const text = { type: 'string' };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { engine: text, sample: text, only: text, failures: { type: 'boolean' } },
});
const [checkout] = positionals;
if (!checkout || !fs.existsSync(path.join(checkout, 'harness'))) throw new Error('Name a checkout of tc39/test262.');
const read = (file) => fs.readFileSync(path.join(checkout, file), 'utf8');
const metadataOf = (source) => ({ flags: [], includes: [], ...parseYaml(/\/\*---(.*?)---\*\//s.exec(source)[1]) });

/** What test262's INTERPRETING.md asks of a host. It runs in the page. */
function provideHost(global) {
  const { document } = global;
  global.$262 = {
    global,
    detachArrayBuffer: (buffer) => void (buffer.detached || buffer.transfer()),
    createRealm: () =>
      provideHost(document.documentElement.appendChild(document.createElement('iframe')).contentWindow),
    evalScript(text) {
      const [errors, before] = [[], global.onerror];
      global.onerror = (...details) => errors.push(details[4]) > 0;
      document.head.append(Object.assign(document.createElement('script'), { text }));
      global.onerror = before;
      if (errors.length > 0) throw errors[0];
    },
  };
  return global.$262;
}

function pageFor(file) {
  const { flags, includes } = metadataOf(read(file));
  const harness = ['assert.js', 'sta.js', ...(flags.includes('async') ? ['doneprintHandle.js'] : []), ...includes];
  return `<!doctype html><meta charset=utf-8><script>(${provideHost})(self); const $said = { thrown: '', printed: '' };
    onerror = (message, url, line, column, error) => { $said.thrown ||= (error?.constructor?.name ?? typeof error) + ': ' + message };
    print = (line) => { $said.printed += line }</script>
    ${flags.includes('raw') ? '' : harness.map((name) => `<script src="/harness/${name}"></script>`).join('')}
    <script type="${flags.includes('module') ? 'module' : ''}" src="/${file}${flags.includes('onlyStrict') ? '?strict' : ''}"></script>`;
}

const site = await serve((request, response) => {
  const { pathname, search } = new URL(request.url, 'http://host');
  const file = decodeURIComponent(pathname.slice(1));
  if (!fs.statSync(path.join(checkout, file), { throwIfNoEntry: false })?.isFile())
    return response.writeHead(404).end();
  const type = search === '?page' ? 'text/html' : file.endsWith('.json') ? 'application/json' : 'text/javascript';
  response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'max-age=3600' });
  response.end(search === '?page' ? pageFor(file) : `${search === '?strict' ? '"use strict";\n' : ''}${read(file)}`);
});

const browser = await launch({ engine: options.engine, timeout: TIMEOUT_MS, allowedDomains: ['127.0.0.1'] });

/** Gives why a file fails, if it does. */
async function failureOf(file) {
  const { flags, negative } = metadataOf(read(file));
  const page = await browser.newPage();
  try {
    await page.goto(`${site}/${file}?page`);
    const { thrown, printed } = await page.evaluate('$said');
    if (negative) return thrown.startsWith(`${negative.type}:`) ? undefined : thrown || `no ${negative.type}`;
    if (thrown) return thrown;
    if (flags.includes('async'))
      return printed === 'Test262:AsyncTestComplete' ? undefined : printed || 'it never ended';
    return page.warnings().find(({ code }) => /_LIMIT$|^RESOURCE_FAILED$|^INTERNAL_ERROR$/.test(code))?.message;
  } catch (error) {
    return error.message;
  } finally {
    await page.close();
  }
}

const rankOf = (file) => createHash('sha1').update(file).digest().readUInt32BE();
const files = FOLDERS.flatMap((folder) =>
  fs.readdirSync(path.join(checkout, 'test', folder), { recursive: true }).map((file) => `test/${folder}/${file}`),
)
  .filter((file) => file.endsWith('.js') && !file.includes('_FIXTURE') && file.includes(options.only ?? ''))
  .map((file) => ({ file, rank: rankOf(file) }))
  .sort((a, b) => a.rank - b.rank)
  .slice(0, Number(options.sample ?? Infinity))
  .map(({ file }) => file);

const counts = Object.fromEntries([...FOLDERS, 'all'].map((folder) => [folder, { files: 0, passed: 0 }]));
const queue = files.values();
async function work() {
  for (const file of queue) {
    const failure = await failureOf(file);
    if (failure && options.failures) console.log(`${file}: ${failure.split('\n')[0].slice(0, 200)}`);
    for (const count of [counts[file.split('/')[1]], counts.all]) {
      count.files++;
      if (!failure) count.passed++;
    }
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, work));
await browser.close();
for (const [folder, { files, passed }] of Object.entries(counts))
  if (files > 0) console.log(`${folder}: ${passed} of ${files}, ${((100 * passed) / files).toFixed(1)}%`);
