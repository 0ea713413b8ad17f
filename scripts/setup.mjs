// Installs and builds the workspace with nothing but Node and npm.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const { packageManager } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1' };
for (const task of ['install --frozen-lockfile', 'run build']) {
  execSync(`npx --yes ${packageManager} ${task}`, { cwd: root, env, stdio: ['ignore', 2, 2] });
}
