// Installs and builds the workspace with nothing but Node and npm. The argument names a goal.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

const root = path.join(import.meta.dirname, '..');
const { packageManager } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
/** SQLite takes minutes to compile where no binary can be downloaded, so it is left out until it is needed. */
const GOALS = {
  command: { tasks: 'build --filter=@lb/cli' },
  store: { tasks: 'build --filter=@lb/cli', needsSqlite: true },
  pack: { tasks: 'build types --filter=@lb/cli' },
  build: { tasks: 'build', needsSqlite: true },
  types: { tasks: 'types' },
  all: { tasks: 'build types', needsSqlite: true },
};
const { tasks, needsSqlite } = GOALS[process.argv[2] ?? 'all'];

// Settings meant for the npm command that called us, such as `npm install -g` or `npm pack --dry-run`.
const OUTER_SETTINGS =
  /^npm_config_(global|location|dry_run|json|omit|include|only|production|force|save.*|package_lock)$/i;
const inherited = Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name));
const env = { JOBS: 'max', ...Object.fromEntries(inherited), TURBO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' };

const tell = (step) => console.error(`[${process.uptime().toFixed(0).padStart(3)} s] ${step}`);

/** Its output is shown only if it fails. */
async function pnpm(command, hear) {
  const child = spawn(`npx --yes ${packageManager} ${command}`, {
    cwd: root,
    env,
    shell: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const lines = [];
  for (const input of [child.stdout, child.stderr])
    createInterface({ input }).on('line', (line) => {
      lines.push(line);
      hear?.(line);
    });
  const [status] = await once(child, 'close');
  if (status === 0) return;
  console.error(`${lines.join('\n')}\nSet-up failed at: pnpm ${command}`);
  process.exit(1);
}

async function compileSqlite() {
  const probe = "new (require('better-sqlite3'))(':memory:')";
  if (spawnSync(process.execPath, ['-e', probe], { cwd: root }).status === 0) return;
  tell('Downloading SQLite, or else compiling it, which can take two minutes');
  await pnpm('rebuild better-sqlite3');
}

if (!fs.existsSync(path.join(root, 'apps/cli/dist'))) tell('Setting lb up, which takes about a minute the first time');
await pnpm('install --frozen-lockfile --ignore-scripts --prod=false --config.confirm-modules-purge=false', (line) => {
  const [, count] = /^Packages: \+(\d+)/.exec(line) ?? [];
  if (count) tell(`Installing ${count} packages`);
});
const built = pnpm(`exec turbo run ${tasks} --output-logs=new-only --log-order=stream --ui=stream`, (line) => {
  const [, name, task] = /^(\S+):(build|types): cache miss/.exec(line) ?? [];
  if (name) tell(`${task === 'build' ? 'Building' : 'Checking the types of'} ${name}`);
});
await Promise.all([built, needsSqlite && compileSqlite()]);
