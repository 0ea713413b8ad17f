import type { LaunchOptions } from '../../engine/engine.js';
import { LbError } from '../../model/errors.js';
import type { Arrival, ContextChange, FromWorker, SyncReply, ToWorker } from '../messages.js';
import { ProcessRunner } from './process-runner.js';
import { type Runner, type RunnerListener, ThreadRunner } from './runner.js';

export interface Tenant {
  receive(message: FromWorker): void;
  lose(error: LbError): void;
}

export interface ThreadOptions extends Pick<LaunchOptions, 'engine' | 'heapMb'> {
  /** URLs of modules. */
  readonly plugins: readonly string[];
  readonly workerUrl?: URL;
}

export function checkEngine({ engine }: Pick<LaunchOptions, 'engine'>): void {
  if (![undefined, 'quickjs', 'v8'].includes(engine as string))
    throw new LbError('BAD_OPTION', `there is no engine '${engine}', only quickjs and v8`);
}

/** A page worker, seen from the main thread. */
export class PageThread implements RunnerListener {
  readonly pages = new Map<number, Tenant>();
  /** The contexts that the worker holds a replica of, each of which hears of changes made there, and of the thread's end. */
  readonly contexts = new Map<number, { receive(change: ContextChange): void; leave(): void }>();
  isAlive = true;
  private readonly runner: Runner;
  private calls = 0;
  private readonly arrivals: Arrival[] = [];

  constructor({
    plugins,
    engine,
    heapMb = 256,
    workerUrl: url = new URL('./worker.js', import.meta.url),
  }: ThreadOptions) {
    this.runner =
      engine === 'v8' ? new ProcessRunner({ url, plugins }, heapMb, this) : new ThreadRunner({ url, plugins }, this);
  }

  get isHeld(): boolean {
    return this.runner.isHeld;
  }

  post(message: ToWorker): void {
    this.sendArrivals();
    this.runner.post(message);
  }

  /** What arrives in one turn goes in one message, since each wakes the worker. Most responses then come whole. */
  deliver(arrival: Arrival): void {
    if (this.arrivals.push(arrival) === 1) setImmediate(() => this.sendArrivals());
  }

  replySync(reply: SyncReply): void {
    this.sendArrivals();
    this.runner.replySync(reply);
  }

  stopScriptOf(page: number): void {
    this.runner.stopScriptOf(page);
  }

  /** False if it had been closed already. */
  closePage(page: number): boolean {
    if (!this.pages.delete(page)) return false;
    this.post({ kind: 'close', page });
    this.stopScriptOf(page);
    return true;
  }

  /** Counts calls in progress: only they keep the process alive. */
  countCall(change: 1 | -1): void {
    this.calls += change;
    if (this.isAlive) this.runner.keep(this.calls > 0);
  }

  close(): Promise<void> {
    this.isAlive = false;
    for (const context of this.contexts.values()) context.leave();
    this.contexts.clear();
    return this.runner.close();
  }

  receive(message: FromWorker | ContextChange): void {
    if ('page' in message) this.pages.get(message.page)?.receive(message);
    else this.contexts.get(message.context)?.receive(message);
  }

  end(code: string, message: string, culprit: number): void {
    if (!this.isAlive) return;
    void this.close();
    for (const [id, page] of this.pages) {
      const isBystander = culprit !== 0 && culprit !== id;
      page.lose(
        isBystander
          ? new LbError('WORKER_LOST', 'another page ended the thread that this one was on')
          : new LbError(code, message),
      );
    }
  }

  private sendArrivals(): void {
    if (this.arrivals.length > 0) this.runner.post({ kind: 'network', arrivals: this.arrivals.splice(0) });
  }
}
