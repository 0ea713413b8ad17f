// `npm start`: sets up, then runs lb with the given arguments, or on the example page.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const args = process.argv.length > 2 ? process.argv.slice(2) : [path.join(root, 'examples/shop.html')];
const run = (script, rest) =>
  spawnSync(process.execPath, [path.join(root, script), ...rest], { stdio: 'inherit', cwd: process.env.INIT_CWD })
    .status ?? 1;

const usesStore = /^(crawl|worker|path)$/.test(args[0]) || args.some((arg) => /^--(store|user-data-dir)\b/.test(arg));

process.exitCode = run('scripts/setup.mjs', [usesStore ? 'store' : 'command']) || run('apps/cli/bin/lb.js', args);
