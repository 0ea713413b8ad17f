// The whole table: lb beside Chromium, jsdom and happy-dom, in time and in the peak memory of each process tree.
// Usage: node bench/compare.mjs [--pages FOLDER] [--speedometer CHECKOUT] [--runs N] [--only CASE,...] [--chart FILE]
import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { measureCdp } from './cdp.mjs';
import { chartOf } from './chart.mjs';
import { serve, serveFolder } from './harness.mjs';
import { PAGE_KINDS, pageOf } from './pages.mjs';
import { CHROMIUM, chromiumFlags, LB, run, scratchFolder } from './processes.mjs';
import { TODO_APPS, useTodoApp } from './todo.mjs';

const options = Object.fromEntries(
  ['pages', 'speedometer', 'runs', 'only', 'chart'].map((name) => [name, { type: 'string' }]),
);
const { values } = parseArgs({ options });
const LOOPBACK = ['--allow-domain', '127.0.0.1', '--quiet'];
assert(CHROMIUM, 'Put Chromium on the PATH, or name it in CHROMIUM.');

const origin = await serve((request, response) => {
  const [, kind, number] = request.url.split('/');
  response
    .writeHead(PAGE_KINDS.includes(kind) ? 200 : 404, { 'content-type': 'text/html' })
    .end(PAGE_KINDS.includes(kind) ? pageOf(kind, number) : '');
});

function listOf(urls) {
  const file = path.join(scratchFolder(), 'urls.txt');
  fs.writeFileSync(file, urls.join('\n'));
  return file;
}

const generatedList = (length) =>
  listOf(Array.from({ length }, (_, number) => `${origin}/${PAGE_KINDS[number % PAGE_KINDS.length]}/${number}`));
const reachesItsEnd = ({ url, output }) => output?.includes(`end of page ${url.split('/').pop()}`);

const side = (name, ...args) => [process.execPath, path.join(import.meta.dirname, `sides/${name}.mjs`), ...args];
const everyLine = (count, isWhole) => (output) =>
  output.trim().split('\n').map(JSON.parse).filter(isWhole).length === count;

/** Sides take turns. The first round samples memory, and the median of the others gives the times. */
async function compare(sides, isComplete, runs = Number(values.runs ?? 3)) {
  const results = Object.fromEntries(Object.keys(sides).map((name) => [name, []]));
  for (let round = 0; round <= runs; round++) {
    for (const [name, given] of Object.entries(sides)) {
      const [command, ...args] = typeof given === 'function' ? given() : given;
      const result = await run(command, args, { samplesMemory: round === 0 });
      assert(isComplete(result.output), `${name} left something out:\n${result.output.slice(0, 500)}`);
      results[name].push(result);
    }
  }
  const rowOf = ([first, ...rest]) => {
    const median = (key) => Math.round(rest.map((each) => each[key]).sort((a, b) => a - b)[runs >> 1]);
    return { ms: median('ms'), 'CPU ms': median('cpuMs'), MB: Math.round(first.mb) };
  };
  return Object.fromEntries(Object.entries(results).map(([name, list]) => [name, rowOf(list)]));
}

const CASES = {
  async cold() {
    const url = `${origin}/catalogue/1`;
    const session = ['--session', `bench-${process.pid}`];
    await run(LB, [url, ...session, ...LOOPBACK]);
    const sides = {
      lb: [LB, url, ...LOOPBACK],
      'lb, warm': [LB, url, ...session, '--quiet'],
      Chromium: () => [CHROMIUM, ...chromiumFlags(), '--dump-dom', url],
    };
    const rows = await compare(sides, (output) => output.includes('end of page 1'), 9);
    await run(LB, ['close', ...session]);
    return { 'One page, from a new process': rows };
  },
  async batch() {
    const list = generatedList(200);
    const sides = {
      lb: [LB, '--batch', list, ...LOOPBACK],
      Chromium: side('chromium', list, '0'),
      'Chromium, waiting 300 ms': side('chromium', list, '300'),
      jsdom: side('jsdom', list),
      'happy-dom': side('happy-dom', list),
    };
    return { '200 pages': await compare(sides, everyLine(200, reachesItsEnd)) };
  },
  async workers() {
    const list = generatedList(1000);
    const withWorkers = (count) => [LB, '--batch', list, '--workers', `${count}`, ...LOOPBACK];
    const sides = { 'lb, two workers': withWorkers(2), 'lb, one worker': withWorkers(1) };
    return { '1,000 pages': await compare(sides, everyLine(1000, reachesItsEnd)) };
  },
  async saved() {
    if (!values.pages) return {};
    const names = fs.readdirSync(values.pages);
    const list = listOf(
      await Promise.all(names.map(async (name) => `${await serveFolder(path.join(values.pages, name))}/index.html`)),
    );
    const sides = {
      lb: [LB, '--batch', list, ...LOOPBACK],
      Chromium: side('chromium', list, '0'),
      'Chromium, waiting 300 ms': side('chromium', list, '300'),
    };
    return {
      [`${names.length} saved real pages`]: await compare(
        sides,
        everyLine(names.length, ({ output }) => output?.length > 100),
      ),
    };
  },
  async apps() {
    if (!values.speedometer) return {};
    const site = await serveFolder(values.speedometer);
    const [list, script] = [listOf(TODO_APPS.map((app) => site + app)), `(${useTodoApp})()`];
    const lb = [LB, '--batch', list, '--concurrency', '1', '--step', script, ...LOOPBACK];
    const sides = { lb, 'lb on V8': [...lb, '--engine', 'v8'], Chromium: side('chromium', list, '0', script) };
    return {
      [`${TODO_APPS.length} framework apps, loaded and used`]: await compare(
        sides,
        everyLine(TODO_APPS.length, ({ output }) => output === '2 left'),
      ),
    };
  },
};

const wanted = values.only?.split(',') ?? [...Object.keys(CASES), 'cdp', 'stages'];
const tables = {};
for (const name of wanted.filter((each) => CASES[each])) {
  for (const [title, rows] of Object.entries(await CASES[name]())) {
    tables[title] = rows;
    console.log(title);
    console.table(rows);
  }
}
if (values.chart) fs.writeFileSync(values.chart, chartOf(tables));
if (wanted.includes('cdp')) console.table(await measureCdp());
if (wanted.includes('stages')) await import('./stages.mjs');
