import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';
import { hasChromium } from './test/programs.ts';

if (!hasChromium) console.warn('Skipping the tests that need Chromium: there is no chromium on the PATH');

const common = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  exclude: [...defaultExclude, ...(hasChromium ? [] : ['packages/chromium/**'])],
  // Tests use the built packages as Node loads them for a user.
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    // Much of a test's time is spent waiting for another process, so no core is kept free.
    maxWorkers: availableParallelism(),
    projects: [
      { test: { ...common, name: 'lb', include: ['{packages,apps}/*/test/**/*.test.ts', 'test/*.test.ts'] } },
      { test: { ...common, name: 'v8', include: ['packages/core/test/web/*.test.ts'], env: { LB_TEST_ENGINE: 'v8' } } },
    ],
  },
});
