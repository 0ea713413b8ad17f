import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { FONT_FOLDERS } from '@lb/paint/font-folders';
import type { ContextChange, FromWorker, SyncReply, ToWorker } from '../messages.js';
import type { Runner, RunnerListener, WorkerSetting } from './runner.js';
import { V8_FLAGS } from './v8-flags.js';

const requireLazily = createRequire(import.meta.url);

export type ToRelay =
  | {
      readonly kind: 'start';
      readonly url: string;
      readonly plugins: readonly string[];
      readonly v8: NonNullable<WorkerSetting['v8']>;
    }
  | { readonly kind: 'post'; readonly message: ToWorker }
  | { readonly kind: 'replySync'; readonly reply: SyncReply }
  | { readonly kind: 'stopScript'; readonly page: number };

export type FromRelay =
  | { readonly kind: 'message'; readonly message: FromWorker | ContextChange }
  | { readonly kind: 'held'; readonly isHeld: boolean }
  | { readonly kind: 'end'; readonly code: string; readonly message: string; readonly culprit: number };

/** What of the thread's heap is for trees, styles and boxes, beyond a page's script heap. */
const HOST_HEAP_MB = 384;
/** The variables that say how to show dates and numbers. No other reaches the process. */
const KEPT_VARIABLES = /^(TZ|NODE_ICU_DATA|SystemRoot)$/i;

/** The folders that a module and what it imports are in: a bundle's own, those of an install, or a workspace's. */
function foldersOf(url: URL | string): string[] {
  if (!`${url}`.startsWith('file:')) return [];
  const folder = path.dirname(fileURLToPath(url));
  if (existsSync(path.join(folder, 'guest.js'))) return [folder];
  const install = /^.*?[\\/]node_modules(?=[\\/])/.exec(folder)?.[0];
  const workspace = /^(.*)[\\/]packages[\\/]\w+[\\/]dist$/.exec(folder)?.[1];
  return install
    ? [install]
    : workspace
      ? ['packages', 'node_modules'].map((name) => path.join(workspace, name))
      : [folder];
}

/**
 * A page worker for V8, in a child process. There a relay thread starts it and passes its messages on. The worker may
 * read lb's own code and its plugins, and may neither write files nor start programs, threads or addons.
 */
export class ProcessRunner implements Runner {
  isHeld = false;
  private readonly child: ChildProcess;

  constructor({ url, plugins }: WorkerSetting, pageHeapMb: number, listener: RunnerListener) {
    const { fork }: typeof import('node:child_process') = requireLazily('node:child_process');
    const relay = new URL('./relay.js', import.meta.url);
    const readable = [...new Set([relay, url, ...plugins].flatMap(foldersOf)), ...FONT_FOLDERS.filter(existsSync)].map(
      (folder) => `--allow-fs-read=${path.join(folder, '*')}`,
    );
    const rights = [
      process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
      ...readable,
      '--no-warnings',
    ];
    this.child = fork(fileURLToPath(relay), {
      execArgv: [...rights, '--allow-worker', ...V8_FLAGS],
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT_VARIABLES.test(name))),
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
    });
    this.child.on('message', (message: FromRelay) => {
      if (message.kind === 'message') listener.receive(message.message);
      else if (message.kind === 'held') this.isHeld = message.isHeld;
      else listener.end(message.code, message.message, message.culprit);
    });
    this.child.on('error', (error) => listener.end('CRASH', `the page's process failed: ${error.message}`, 0));
    this.child.on('close', (code, signal) => {
      // This is how V8 ends when one allocation is too large.
      if (signal === 'SIGABRT' || signal === 'SIGTRAP')
        listener.end('MEMORY_LIMIT', 'the page ran its process out of memory', 0);
      else listener.end('CRASH', `the page's process ended with ${signal ?? `code ${code}`}`, 0);
    });
    const execArgv = [...rights, '--experimental-vm-modules'];
    this.send({ kind: 'start', url: url.href, plugins, v8: { heapMb: pageHeapMb + HOST_HEAP_MB, execArgv } });
    this.keep(false);
  }

  post(message: ToWorker): void {
    this.send({ kind: 'post', message });
  }

  replySync(reply: SyncReply): void {
    this.send({ kind: 'replySync', reply });
  }

  stopScriptOf(page: number): void {
    this.send({ kind: 'stopScript', page });
  }

  keep(isKept: boolean): void {
    for (const handle of [this.child, this.child.channel]) handle?.[isKept ? 'ref' : 'unref']();
  }

  async close(): Promise<void> {
    this.keep(true);
    if (this.child.kill('SIGKILL')) await once(this.child, 'exit');
  }

  private send(message: ToRelay): void {
    // A message fails only once the process has ended, which its own event reports with the cause.
    if (this.child.connected) this.child.send(message, () => undefined);
  }
}
