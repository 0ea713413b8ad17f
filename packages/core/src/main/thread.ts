import { MessageChannel, Worker } from 'node:worker_threads';
import { faultOf, LbError } from '../errors.js';
import {
  type ContextChange,
  type FromWorker,
  Slot,
  type SyncReply,
  type ToWorker,
  type WorkerData,
} from '../protocol.js';

/** The heap that holds the trees, styles and boxes of a thread's pages. */
const HEAP_MB = 1536;
/** QuickJS recurses on the native stack. */
const STACK_MB = 64;
const WATCH_MS = 200;
/** How long past its allowance a page may hold the thread before the thread is ended. */
const GRACE_MS = 2000;

export interface Tenant {
  receive(message: FromWorker): void;
  lose(error: LbError): void;
}

/** A page worker, seen from the main thread, with the watchdog that is the last resort against a runaway page. */
export class PageThread {
  readonly pages = new Map<number, Tenant>();
  /** The contexts that the worker holds a replica of, each with the handler for changes made there. */
  readonly contexts = new Map<number, (change: ContextChange) => void>();
  isAlive = true;
  private readonly worker: Worker;
  private readonly status = new Int32Array(new SharedArrayBuffer(4 * Object.keys(Slot).length));
  private readonly syncChannel = new MessageChannel();
  private readonly watchdog = setInterval(() => this.watch(), WATCH_MS).unref();
  private seen = { stretch: 0, since: 0 };
  private calls = 0;

  constructor(plugins: readonly string[], workerUrl = new URL('./worker.js', import.meta.url)) {
    const workerData: WorkerData = { plugins, syncPort: this.syncChannel.port2, status: this.status };
    this.worker = new Worker(workerUrl, {
      workerData,
      transferList: [workerData.syncPort],
      resourceLimits: { stackSizeMb: STACK_MB, maxOldGenerationSizeMb: HEAP_MB },
      // Flags such as `--input-type` and `--eval` are about the main script, and would stop the worker from starting.
      execArgv: [],
    });
    this.worker.on('message', (message: FromWorker | ContextChange) => {
      if ('page' in message) this.pages.get(message.page)?.receive(message);
      else this.contexts.get(message.context)?.(message);
    });
    this.worker.on('error', (error) => {
      const { code, message } = faultOf(error);
      if (code === 'ERR_WORKER_OUT_OF_MEMORY') this.fail('MEMORY_LIMIT', `the page used more than ${HEAP_MB} MB`);
      else this.fail('CRASH', `the page's thread crashed: ${message}`);
    });
    this.worker.on('exit', (code) => this.fail('CRASH', `the page's thread exited with code ${code}`));
    this.worker.unref();
  }

  /** Whether one page has held the thread for a while, so that a new one is better off elsewhere. */
  get isHeld(): boolean {
    return this.heldFor() >= WATCH_MS;
  }

  post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  replySync(reply: SyncReply): void {
    this.syncChannel.port1.postMessage(reply);
    Atomics.add(this.status, Slot.SyncReplies, 1);
    Atomics.notify(this.status, Slot.SyncReplies);
  }

  /** Ends the script that a page is running now. The request lapses once the worker reads its messages again. */
  stopScriptOf(page: number): void {
    if (Atomics.load(this.status, Slot.RunningPage) !== page) return;
    Atomics.store(this.status, Slot.StopScript, page);
    this.post({ kind: 'scriptStopped', page });
  }

  /** Counts calls in progress: only they keep the process alive. */
  countCall(change: 1 | -1): void {
    this.calls += change;
    if (this.calls > 0) this.worker.ref();
    else this.worker.unref();
  }

  async close(): Promise<void> {
    this.isAlive = false;
    clearInterval(this.watchdog);
    this.syncChannel.port1.close();
    await this.worker.terminate();
  }

  private heldFor(): number {
    const stretch = Atomics.load(this.status, Slot.Stretch);
    if (stretch !== this.seen.stretch) this.seen = { stretch, since: performance.now() };
    return Atomics.load(this.status, Slot.RunningPage) === 0 ? 0 : performance.now() - this.seen.since;
  }

  private watch(): void {
    if (this.heldFor() <= Atomics.load(this.status, Slot.Allowance) + GRACE_MS) return;
    this.fail('TIMEOUT', 'the page ran out of time and could not be interrupted');
  }

  private fail(code: string, message: string): void {
    if (!this.isAlive) return;
    void this.close();
    const culprit = Atomics.load(this.status, Slot.RunningPage);
    for (const [id, page] of this.pages) {
      const isBystander = culprit !== 0 && culprit !== id;
      page.lose(
        isBystander
          ? new LbError('WORKER_LOST', 'another page ended the thread that this one was on')
          : new LbError(code, message),
      );
    }
  }
}
