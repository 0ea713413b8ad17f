import { defineConfig } from 'vitest/config';

const common = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  // Tests use the built packages as Node loads them for a user.
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: 'lb', include: ['{packages,apps}/*/test/**/*.test.ts', 'test/**/*.test.ts'] } },
      { test: { ...common, name: 'v8', include: ['packages/core/test/web/*.test.ts'], env: { LB_TEST_ENGINE: 'v8' } } },
    ],
  },
});
