import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';

export const bin = path.join(import.meta.dirname, '../bin/lb.js');

/** Runs lb with none of this machine's keys or settings. */
export function start(args, env, options = {}) {
  return spawn(process.execPath, [bin, ...args], {
    env: { PATH: process.env.PATH, LB_CHROMIUM: process.env.LB_CHROMIUM, ...env },
    ...options,
  });
}

export async function run(args, env, input = '') {
  const child = start(args, env);
  child.stdin.end(input);
  const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { out, err, code };
}
