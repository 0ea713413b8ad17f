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
  expect(recorded()).toEqual({ 'demo/both.any.worker.html': { passes: 1, failures: { 'it is …': ['in a window'] } } });
  expect(demo().status).toBe(0);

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
});

test('a folder that is no checkout is refused', () => {
  expect(run(import.meta.dirname, 'demo')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not a checkout'),
  });
});
