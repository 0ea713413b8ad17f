import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const main = path.join(import.meta.dirname, '../dist/main.js');
const suite = path.join(import.meta.dirname, 'fixtures/suite');
const run = (...args) => spawnSync(process.execPath, [main, ...args], { encoding: 'utf8' });

test('a run fails on any difference from the expectations, which --update records', () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-wpt-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const demo = (...args) => run(suite, 'demo', '--expectations', folder, ...args);
  const file = path.join(folder, 'demo.json');
  const recorded = () => JSON.parse(fs.readFileSync(file, 'utf8'));

  const first = demo();
  expect(first.stdout).toContain('demo/both.any.worker.html\n  FAIL in a window: it is "false"');
  expect(first.stdout).toContain('demo: 6 of 7 subtests pass; 4 of 5 tests pass whole, 0 did not finish');
  expect(first.status).toBe(1);

  demo('--update');
  expect(recorded()).toEqual({
    'demo/both.any.worker.html': { passes: 1, failures: { 'unexplained: it is "false"': ['in a window'] } },
  });
  expect(demo()).toMatchObject({ status: 1, stdout: expect.stringContaining('NO CAUSE for in a window') });

  const explained = {
    'demo/both.any.worker.html': { passes: 1, failures: { 'A worker is no window': ['in a window'] } },
  };
  fs.writeFileSync(
    file,
    JSON.stringify({ ...explained, 'demo/page.html': { passes: 0, failures: { old: ['plain'] } } }),
  );
  expect(demo()).toMatchObject({ status: 1, stdout: expect.stringContaining('UNEXPECTED PASS plain') });
  demo('--update');
  expect(recorded()).toEqual(explained);
  fs.writeFileSync(path.join(folder, 'folders.txt'), 'demo\n');
  expect(run(suite, '--expectations', folder)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('0 of 5 tests differ'),
  });
  fs.writeFileSync(path.join(folder, 'skipped.txt'), '# Too slow\ndemo/both.any.worker.html\n');
  expect(demo().stdout).toContain('0 of 4 tests differ');
});

test("the project's expectations name causes, and not the harness's messages", () => {
  const folder = path.join(import.meta.dirname, '../../../wpt');
  const causes = fs
    .readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => Object.values(JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8'))))
    .flatMap(({ failures }) => Object.keys(failures));
  expect(causes.filter((cause) => /^unexplained|assert_|timed out$/.test(cause))).toEqual([]);
});

test('a folder that is no checkout is refused', () => {
  expect(run(import.meta.dirname, 'demo')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not a checkout'),
  });
});
