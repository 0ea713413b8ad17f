import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { discover } from './discover.js';
import { Expectations } from './expectations.js';
import { HARNESS, type Result, runTests } from './run.js';
import { serve } from './server.js';

const USAGE = `Usage: npm run wpt -- CHECKOUT [FOLDER_OR_FILE...] [options]
Without a folder, it runs those that the expectations list in folders.txt.
  --update            record the results as the expectations
  --expectations DIR  where they are kept (default: wpt/)
  --skip REGEXP       leave out the tests whose path matches
  --jobs N            tests at once (default: one per core)
  --timeout SEC       the limit for one test (default: 60)`;
/** How many of one test's surprises are printed. */
const MAX_SHOWN = 10;

function positive(name: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${name} must be a positive whole number, not '${text}'`);
  return Number(text);
}

function summarize(target: string, results: readonly Result[]): string {
  const sum = (count: (result: Result) => number) => results.reduce((total, result) => total + count(result), 0);
  const passed = sum((result) => result.passed.length);
  const reached = passed + sum(({ failed }) => failed.size - Number(failed.has(HARNESS)));
  const [whole, unfinished] = [
    sum(({ failed }) => Number(failed.size === 0)),
    sum(({ failed }) => Number(failed.has(HARNESS))),
  ];
  return `${target}: ${passed} of ${reached} subtests pass; ${whole} of ${results.length} tests pass whole, ${unfinished} did not finish`;
}

/** Gives the exit code. */
async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      update: { type: 'boolean' },
      expectations: { type: 'string', default: path.join(import.meta.dirname, '../../../wpt') },
      skip: { type: 'string' },
      jobs: { type: 'string', default: `${availableParallelism()}` },
      timeout: { type: 'string', default: '60' },
    },
  });
  const expectations = new Expectations(values.expectations);
  const [root, ...given] = positionals;
  const targets = given.length > 0 ? given : expectations.folders();
  if (root === undefined || targets.length === 0) throw new Error(USAGE);
  if (!fs.existsSync(path.join(root, 'resources/testharness.js'))) throw new Error(`${root} is not a checkout of WPT`);
  const limits = { jobs: positive('jobs', values.jobs), timeout: positive('timeout', values.timeout) * 1000 };
  const skipped = expectations.skipped();
  const isWanted = (test: string) => !skipped.has(test) && !(values.skip && test.match(values.skip));
  const lists = targets.map((target) => discover(root, target).filter(isWanted));
  for (const [i, list] of lists.entries()) if (list.length === 0) throw new Error(`${targets[i]} holds no tests`);

  const results = new Map<string, Result>();
  const site = await serve(path.resolve(root));
  let surprising = 0;
  await runTests(site, [...new Set(lists.flat())], limits, (test, result) => {
    results.set(test, result);
    if (values.update) return expectations.update(test, result);
    const surprises = expectations.surprises(test, result);
    if (surprises.length === 0) return;
    surprising++;
    const more = surprises.length > MAX_SHOWN ? [`and ${surprises.length - MAX_SHOWN} more`] : [];
    console.log([test, ...surprises.slice(0, MAX_SHOWN), ...more].join('\n  '));
  }).finally(site.close);

  for (const [i, list] of lists.entries())
    console.log(
      summarize(
        targets[i],
        list.map((test) => results.get(test) as Result),
      ),
    );
  if (values.update) expectations.save();
  else console.log(`${surprising} of ${results.size} tests differ from the expectations`);
  return surprising > 0 ? 1 : 0;
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message);
  return 2;
});
