// Installs and builds the workspace with nothing but Node and npm. Arguments name the turbo tasks to run.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const { packageManager } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
const tasks = process.argv.slice(2).join(' ') || 'build types';

// Settings meant for the npm command that called us, such as `npm install -g` or `npm pack --dry-run`.
const OUTER_SETTINGS =
  /^npm_config_(global|location|dry_run|json|omit|include|only|production|force|save.*|package_lock)$/i;
const inherited = Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name));
const env = { ...Object.fromEntries(inherited), TURBO_TELEMETRY_DISABLED: '1' };

if (!fs.existsSync(path.join(root, 'apps/cli/dist')))
  console.error('Installing and building lb, which takes a minute.');
for (const command of [
  'install --frozen-lockfile --prod=false --config.confirm-modules-purge=false',
  `exec turbo run ${tasks} --output-logs=errors-only`,
]) {
  const options = {
    cwd: root,
    env,
    shell: true,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['ignore', 'pipe', 'pipe'],
  };
  const { status, stdout, stderr } = spawnSync(`npx --yes ${packageManager} ${command}`, options);
  if (status === 0) continue;
  console.error(`${stdout}${stderr}\nSet-up failed at: pnpm ${command}`);
  process.exit(1);
}
