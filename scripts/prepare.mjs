// npm runs this before it packs lb or installs it from git. pnpm runs it too, in the middle of the set-up itself.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

const { npm_config_user_agent: agent = '', npm_config_ignore_scripts: ignoresScripts } = process.env;
if (!agent.startsWith('pnpm') && ignoresScripts !== 'true') {
  const setup = path.join(import.meta.dirname, 'setup.mjs');
  process.exitCode = spawnSync(process.execPath, [setup, 'pack'], { stdio: 'inherit' }).status ?? 1;
}
