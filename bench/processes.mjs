// Starting lb and Chromium as processes, and measuring whole process trees. It reads /proc, so it needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const TICKS_PER_SECOND = 100;
const SAMPLE_MS = 20;

export const LB = path.join(import.meta.dirname, '../apps/cli/bin/lb.js');

const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
  ['chromium', 'google-chrome'].map((name) => path.join(folder, name)),
);
export const CHROMIUM = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

export const scratchFolder = () => fs.mkdtempSync(path.join(scratch, 'folder-'));

/** Headless, with a new profile, and with no way off this machine. */
export function chromiumFlags() {
  return [
    ...'--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync'.split(
      ' ',
    ),
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    `--user-data-dir=${scratchFolder()}`,
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

/** A process may end at any moment, and then counts for nothing. */
function readProc(file, read = fs.readFileSync) {
  try {
    return String(read(`/proc/${file}`));
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return '';
    throw error;
  }
}

function treeOf(pid) {
  const threads = readProc(`${pid}/task`, fs.readdirSync).match(/\d+/g) ?? [];
  const children = threads.flatMap((thread) => readProc(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.flatMap(treeOf)];
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const memoryMb = (pid) =>
  sum(treeOf(pid).map((each) => Number(/^Pss:\s+(\d+)/m.exec(readProc(`${each}/smaps_rollup`))?.[1] ?? 0))) / 1024;

/** The user and system time of a tree, and of the children that it has waited for. */
export const cpuMs = (pid) =>
  (1000 *
    sum(
      treeOf(pid).flatMap(
        (each) => readProc(`${each}/stat`).split(') ')[1]?.split(' ').slice(11, 15).map(Number) ?? [],
      ),
    )) /
  TICKS_PER_SECOND;

/** Chromium leaves processes that nobody waits for, so a whole run is charged all that the machine did meanwhile. */
const machineCpuMs = () => sum(os.cpus().map(({ times }) => times.user + times.nice + times.sys));

/** Samples a tree's memory until the function that it gives is called, which then gives the peak. */
export function watchMemory(pid) {
  let peak = 0;
  // A large tree is slow to read, and the driver that shares this thread must not starve.
  function sample() {
    const started = performance.now();
    peak = Math.max(peak, memoryMb(pid));
    timer = setTimeout(sample, Math.max(SAMPLE_MS, 3 * (performance.now() - started)));
  }
  let timer = setTimeout(sample, SAMPLE_MS);
  return () => {
    clearTimeout(timer);
    return peak;
  };
}

/** Runs a command to its end. Sampling memory slows it, so time and memory come from separate runs. */
export async function run(command, args, { samplesMemory = false, env } = {}) {
  const [started, cpuBefore] = [performance.now(), machineCpuMs()];
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'ignore'], env: { ...process.env, ...env } });
  const peak = samplesMemory && watchMemory(child.pid);
  const [chunks] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
  return {
    output: Buffer.concat(chunks).toString(),
    ms: performance.now() - started,
    cpuMs: machineCpuMs() - cpuBefore,
    mb: peak ? peak() : undefined,
  };
}

async function freePort() {
  const probe = net.createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Starts `lb serve`, a program that calls `serve()`, or Chromium, and waits until its endpoint answers. */
export async function startEndpoint(side, more = []) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const [command, args] = {
    Chromium: () => [CHROMIUM, [...chromiumFlags(), `--remote-debugging-port=${port}`, 'about:blank']],
    lb: () => [LB, ['serve', '--port', `${port}`, '--allow-domain', '127.0.0.1', ...more]],
    'serve()': () => [process.execPath, [path.join(import.meta.dirname, 'sides/own-server.mjs'), `${port}`]],
  }[side]();
  const started = performance.now();
  const child = spawn(command, args, { stdio: 'ignore' });
  while (
    !(await fetch(`${url}/json/version`).then(
      (response) => response.ok,
      () => false,
    ))
  ) {
    if (child.exitCode !== null) throw new Error(`${side} ended with code ${child.exitCode}`);
    await sleep(4);
  }
  const stop = () => child.kill() && once(child, 'exit');
  return { url, pid: child.pid, readyMs: performance.now() - started, stop };
}
