import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const reporter = path.join(import.meta.dirname, 'puppeteer-reporter.cjs');
/** A file that takes longer has hung. */
const FILE_MS = 600_000;

const start = (checkout, args, env) =>
  spawnSync(process.execPath, ['node_modules/mocha/bin/mocha.js', '--exit', `--reporter=${reporter}`, ...args], {
    cwd: checkout,
    env: { ...process.env, ...env },
    stdio: 'ignore',
    timeout: FILE_MS,
  });

const escaped = (text) => text.replace(/[^\w ]/g, '\\$&');

export const puppeteer = {
  list(checkout, scratch, names) {
    const list = path.join(scratch, 'list.json');
    start(checkout, ['--dry-run', 'test/build/**/*.spec.js'], { BINARY: process.execPath, LB_SUITES_LIST: list });
    const tests = JSON.parse(fs.readFileSync(list, 'utf8'));
    return tests.filter(({ file }) => names.length === 0 || names.some((name) => file.includes(name)));
  },

  /** A failed hook or a stray rejection ends Mocha's run, so each file gets its own, and then another for what is left. */
  run({ checkout, browser, tests, timeout, log, read }) {
    for (let left = tests; left.length > 0; ) {
      const [{ file, id: first }] = left;
      const titles = left.filter((test) => test.file === file).map(({ title }) => escaped(title));
      const args = [file, `--grep=^(${titles.join('|')})$`, ...(timeout ? [`--timeout=${timeout}`] : [])];
      start(checkout, args, { BINARY: browser, LB_SUITES_LOG: log });
      const done = read();
      left = left.filter(({ id }) => id !== first && !done.has(id));
    }
  },
};
