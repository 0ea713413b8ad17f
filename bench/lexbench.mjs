// Runs Lexbench on lb and prints the passes of each subset.
// Usage: node bench/lexbench.mjs CHECKOUT [the runner's own options, such as --subset l1.raw_cdp or --k 3]
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Those that need nothing but the checkout's npm packages. */
const SUBSETS = `l1.raw_cdp l1.playwright l1.puppeteer l1.chrome_remote_interface l1.stagehand l1.chrome_devtools_mcp
  l1.agent_browser_tool l1.agent_browser_scenarios l2.web_platform l2.playwright l2.puppeteer`.split(/\s+/);
const QUIET = {
  CI: '1',
  CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1',
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
  SE_AVOID_STATS: 'true',
  SE_OFFLINE: 'true',
};

const [checkout, ...options] = process.argv.slice(2);
if (!checkout || !fs.existsSync(path.join(checkout, 'runner/run.py'))) {
  console.error('Give a checkout of lexmount/Lexbench-Headless-Browser in which `npm ci` has been run.');
  process.exit(2);
}

/** The benchmark has no slot for a new engine. That of Lightpanda starts `BINARY serve`, and assumes nothing more. */
function takeSlot() {
  const folder = path.resolve(checkout, 'build_artifacts');
  const lb = process.env.LB ?? path.join(import.meta.dirname, '../apps/cli/bin/lb.js');
  const script = `#!/bin/sh\n[ "$1" = serve ] || exec echo lb\nexec '${lb}' "$@" --allow-domain 127.0.0.1 --allow-domain localhost\n`;
  const sha256 = createHash('sha256').update(script).digest('hex');
  const lightpanda = { binary: path.join(folder, 'lb'), version: 'lb', sha256, sha256_12: sha256.slice(0, 12) };
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(lightpanda.binary, script, { mode: 0o755 });
  fs.writeFileSync(path.join(folder, 'active-set.json'), JSON.stringify({ engines: { lightpanda } }));
}

takeSlot();
const out = fs.mkdtempSync(path.join(os.tmpdir(), 'lexbench-'));
const chooses = options.some((option) => /^--(subset|task|layer)$/.test(option));
const args =
  '-m runner.run run --engines lightpanda --score-mode independent --chrome-baseline off --jobs 2 --seed lb --run-id lb --quiet --no-report --host-telemetry off'.split(
    ' ',
  );
const subsets = chooses ? [] : SUBSETS.flatMap((subset) => ['--subset', subset]);
spawnSync('python3', [...args, '--out', out, ...subsets, ...options], {
  cwd: checkout,
  stdio: ['ignore', 'ignore', 'inherit'],
  env: { ...process.env, ...QUIET },
});

const results = path.join(out, 'lb/results.jsonl');
const tasks = new Map();
for (const line of fs.readFileSync(results, 'utf8').trim().split('\n')) {
  const { task_id: id, subset_id: subset, status } = JSON.parse(line);
  tasks.set(id, { id, subset, passed: status === 'pass' && (tasks.get(id)?.passed ?? true) });
}
const all = [...tasks.values()];
const share = (list) => {
  const passed = list.filter((task) => task.passed).length;
  return `${passed}/${list.length} ${((100 * passed) / list.length).toFixed(1)}%`;
};
for (const subset of new Set(all.map((task) => task.subset)))
  console.log(subset, share(all.filter((task) => task.subset === subset)));
console.log(`all ${share(all)}; each attempt is in ${results}`);
