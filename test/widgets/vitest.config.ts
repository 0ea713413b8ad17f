import { defineConfig } from 'vitest/config';

const on = (name, engine) => ({
  test: {
    name,
    root: import.meta.dirname,
    env: { LB_TEST_ENGINE: engine },
    testTimeout: 180_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});

export default defineConfig({
  test: { maxWorkers: 2, projects: [on('lb', process.env.LB_TEST_ENGINE ?? 'quickjs'), on('chromium', 'chromium')] },
});
