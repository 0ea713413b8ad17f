import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** One of the folders of Playwright's tests. */
export function playwright(folder) {
  const project = `chromium-${folder}`;
  const start = (checkout, args, env) =>
    spawnSync(
      process.execPath,
      [
        ...['packages/playwright-test/cli.js', 'test', '--config=tests/library/playwright.config.ts'],
        ...[`--project=${project}`, `--reporter=${path.join(import.meta.dirname, 'playwright-reporter.cjs')}`, ...args],
      ],
      { cwd: checkout, env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'inherit'] },
    );
  let listed = [];
  return {
    list(checkout, scratch, files) {
      const list = path.join(scratch, 'list.json');
      start(checkout, ['--list', ...files], { LB_SUITES_LIST: list });
      listed = JSON.parse(fs.readFileSync(list, 'utf8'));
      return listed;
    },
    run({ checkout, scratch, browser, tests, timeout, log }) {
      // A list of those to run could not name the tests whose titles end in a space.
      const [others, wanted] = [path.join(scratch, 'others.txt'), new Set(tests.map(({ id }) => id))];
      const lines = listed.flatMap(({ id }) => (wanted.has(id) ? [] : `[${project}] › ${folder}/${id}`));
      fs.writeFileSync(others, lines.join('\n'));
      const files = new Set(tests.map(({ id }) => `${folder}/${id.split(' › ')[0]}`));
      const limits = ['--workers=1', '--max-failures=0', ...(timeout ? [`--timeout=${timeout}`] : [])];
      const args = [...files, `--test-list-invert=${others}`, `--output=${path.join(scratch, 'output')}`, ...limits];
      start(checkout, args, { CRPATH: browser, LB_SUITES_LOG: log });
    },
  };
}
