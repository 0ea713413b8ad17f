import { type Browser, launch } from '@lb/core';
import { type HeaderList, liveTransport, NetError, type Transport } from '@lb/net';
import type { Site } from './server.js';

/** The name under which a fault of the whole file is listed beside its subtests. */
export const HARNESS = '(harness)';

export interface Result {
  readonly passed: readonly string[];
  /** The message of each subtest that did not pass, by its name. */
  readonly failed: ReadonlyMap<string, string>;
}

interface Reported {
  name: string;
  status: number;
  message: string | null;
}

const SUBTEST_STATUS = ['passed', 'failed', 'timed out', 'did not run', 'lacks a precondition'];
const HARNESS_STATUS = ['passed', 'failed', 'timed out', 'lacks a precondition'];

/** Tests name other hosts and ports on purpose, and none of those requests may leave. */
function confinedTo(site: Site): Transport {
  const live = liveTransport();
  return {
    async send(request, signal) {
      const target = new URL(request.url);
      const url = site.addressOf(target);
      const asked: HeaderList = [
        ['host', target.host],
        ['x-forwarded-proto', target.protocol.slice(0, -1)],
      ];
      if (url) return live.send({ ...request, url, headers: [...request.headers, ...asked] }, signal);
      throw new NetError('BLOCKED', `${request.url} is not on the test server`);
    },
    close: live.close,
  };
}

async function runTest(browser: Browser, site: Site, test: string, totalTimeout: number): Promise<Result> {
  // Ports differ from run to run.
  const stable = (text: string) => site.ports.reduce((each, port, i) => each.replaceAll(`:${port}`, `:port${i}`), text);
  const context = await browser.newContext({ timeout: totalTimeout, totalTimeout });
  try {
    const page = await context.newPage();
    const isSecure = /\.(https|serviceworker)\./.test(test);
    await page.goto(`${isSecure ? site.origin.replace('http', 'https') : site.origin}/${test}`);
    const { harness, subtests } = (await page.evaluate('wptOutcome')) as { harness: Reported; subtests: Reported[] };
    const failures = subtests.filter(({ status }) => status !== 0);
    const failed = new Map(
      failures.map(({ name, status, message }) => [stable(name), stable(message ?? SUBTEST_STATUS[status])]),
    );
    if (harness.status !== 0) failed.set(HARNESS, stable(harness.message ?? HARNESS_STATUS[harness.status]));
    return { passed: subtests.filter(({ status }) => status === 0).map(({ name }) => stable(name)), failed };
  } catch (error) {
    return { passed: [], failed: new Map([[HARNESS, stable((error as Error).message)]]) };
  } finally {
    await context.close();
  }
}

/** Runs each test in a context of its own, `jobs` at a time. */
export async function runTests(
  site: Site,
  tests: readonly string[],
  { jobs, timeout }: { jobs: number; timeout: number },
  onResult: (test: string, result: Result) => void,
): Promise<void> {
  const transport = confinedTo(site);
  const browser = await launch({ transport, workers: jobs, clock: 'virtual' });
  const queue = tests.values();
  const work = async () => {
    for (const test of queue) onResult(test, await runTest(browser, site, test, timeout));
  };
  try {
    await Promise.all(Array.from({ length: jobs }, work));
  } finally {
    await browser.close();
    await transport.close?.();
  }
}
