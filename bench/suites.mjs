// Runs Playwright's or Puppeteer's own tests, unchanged, with lb as the browser's path.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Expectations } from './suites/expectations.mjs';
import { playwright } from './suites/playwright.mjs';
import { puppeteer } from './suites/puppeteer.mjs';

const USAGE = `Usage: node bench/suites.mjs page|library|puppeteer CHECKOUT [FILE...] [options]

page and library are folders of Playwright's tests. The checkout must be installed and built. FILE is part of a file's name.
The tests run on lb, and those that fail without a known cause then run on Chromium.

  --grep PATTERN   only tests whose names match
  --failing        only the expected failures
  --chromium       run on Chromium alone
  --no-compare     run nothing on Chromium
  --timeout SEC    the limit for one test, in place of the suite's own
  --update         write what was found to bench/suites/expected/`;

const flag = { type: 'boolean' };
const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grep: text, timeout: text, failing: flag, chromium: flag, 'no-compare': flag, update: flag },
});
const [name, checkout, ...files] = positionals;
const suite = { page: playwright('page'), library: playwright('library'), puppeteer }[name];
if (!suite || !checkout || !fs.existsSync(path.join(checkout, 'node_modules'))) {
  console.error(USAGE);
  process.exit(2);
}

// Whatever a test asks for, there is nothing but loopback to reach.
if (!process.env.LB_SUITES_CONFINED) {
  const inside = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', process.execPath, ...process.argv.slice(1)];
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !/_proxy$|^CI$/i.test(key)));
  const { status, error } = spawnSync('unshare', ['--map-root-user', '--net', ...inside], {
    stdio: 'inherit',
    env: { ...env, LB_SUITES_CONFINED: '1' },
  });
  if (error) throw error;
  process.exit(status ?? 1);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-suites-'));
const lb = process.env.LB ?? path.join(import.meta.dirname, '../apps/cli/bin/lb-chrome.js');
// Chromium has no sandbox for the namespace's root.
const chromium = path.join(scratch, 'chromium');
fs.writeFileSync(chromium, `#!/bin/sh\nexec '${process.env.CHROMIUM ?? 'chromium'}' --no-sandbox "$@"\n`, {
  mode: 0o755,
});

const STORED_PICTURE = /toBeGolden|toHaveScreenshot|toMatchSnapshot\((?!'.*\.(txt|json)')/;

/** Comments and annotations only cite their hosts, and XML's namespaces are no places. */
function namesOutsideHost(source) {
  const code = source.replace(/(^|\s)\/\/.*|.*(annotation|description:|\.(skip|fixme|fail)\().*/gm, '');
  const hosts = Array.from(
    code.matchAll(/\b(?:https?|wss?):\/\/(?:[^/'"`\s]*@)?([\w-]+(?:\.[\w-]+)+)/g),
    ([, host]) => host,
  );
  return hosts.some((host) => !/^127\.|\.(test|localhost|invalid)$|^www\.w3\.org$/.test(host));
}

function run(label, browser, tests) {
  const log = path.join(scratch, `${label}.jsonl`);
  fs.writeFileSync(log, '');
  console.error(`${tests.length} tests on ${label}; each result goes to ${log}`);
  const read = () =>
    new Map(
      fs
        .readFileSync(log, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map(JSON.parse)
        .map((each) => [each.id, each]),
    );
  const timeout = values.timeout && 1000 * Number(values.timeout);
  if (tests.length > 0) suite.run({ checkout: path.resolve(checkout), scratch, browser, tests, timeout, log, read });
  const results = read();
  return tests.map((test) => ({ ...test, status: 'failed', error: 'It never ended', ...results.get(test.id) }));
}

const expected = new Expectations(name);
const listed = suite
  .list(path.resolve(checkout), scratch, files)
  .filter(({ id }) => new RegExp(values.grep ?? '').test(id) && (!values.failing || expected.countsAgainst(id)));
const local = listed.filter(({ source }) => !namesOutsideHost(source));
const tests = local.filter(({ id, source }) => !STORED_PICTURE.test(source) && !expected.isLeftOut(id));
const results = values.chromium ? run('Chromium', chromium, tests) : run('lb', lb, tests);
const having = (status, list = results) => list.filter((result) => result.status === status);
const [passed, failed] = [having('passed'), having('failed')];

if (values.chromium) {
  for (const { id } of failed) console.log(`fails: ${id}`);
  for (const { id } of failed) expected.noteChromiumFails(id);
  if (values.update) expected.update([], []);
  console.log(`Chromium passes ${passed.length} of ${passed.length + failed.length}`);
  process.exit(0);
}

const unexpected = failed.filter(({ id }) => !expected.causeOf(id));
const compared = values['no-compare'] ? [] : run('Chromium', chromium, unexpected);
for (const { id } of having('failed', compared)) expected.noteChromiumFails(id);
const fresh = unexpected.filter(({ id }) => !expected.causeOf(id));
const mended = passed.filter(({ id }) => expected.causeOf(id));
for (const { id, error } of fresh) console.log(`fails: ${id}\n${error.replace(/^/gm, '    ')}`);
for (const { id } of mended) console.log(`passes now: ${id}`);
if (values.update) expected.update(fresh, mended);

const against = failed.filter(({ id }) => !expected.causeOf(id) || expected.countsAgainst(id));
for (const cause of new Set(against.map(({ id }) => expected.causeOf(id))))
  console.log(`${against.filter(({ id }) => expected.causeOf(id) === cause).length}\t${cause ?? 'No cause is known'}`);
const total = passed.length + against.length;
console.log(
  `Not counted: ${listed.length - local.length} name outside hosts, ${having('skipped').length} are skipped by the suite,`,
  `${local.length - tests.length + failed.length - against.length} are left out or fail on Chromium too`,
);
console.log(`${name}: ${passed.length}/${total} ${((100 * passed.length) / total).toFixed(1)}%`);
process.exitCode = fresh.length > 0 ? 1 : 0;
