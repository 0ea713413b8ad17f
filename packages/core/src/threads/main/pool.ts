import { availableParallelism } from 'node:os';
import { PageThread, type ThreadOptions } from './thread.js';

/**
 * A new thread compiles lb anew, which takes seconds of CPU, and meanwhile V8's compiler keeps another core busy. So the
 * thread for the last core pays only in a run that has gone on for this many pages, or this long.
 */
const [SHORT_RUN_PAGES, SHORT_RUN_MS] = [24, 5000];

/** Page threads, started as pages need them. */
export class Pool {
  private threads: PageThread[];
  private readonly startedAt = performance.now();
  private chosen = 0;

  /** The first thread starts at once, so that it boots while the first page is on its way. */
  constructor(
    /** One a core, unless the user has said. */
    private readonly size: number | undefined,
    private readonly options: ThreadOptions,
  ) {
    this.threads = [new PageThread(options)];
  }

  choose(): PageThread {
    this.threads = this.threads.filter((thread) => thread.isAlive);
    const load = (thread: PageThread) => thread.pages.size + (thread.isHeld ? 1e6 : 0);
    const [idlest] = this.threads.toSorted((a, b) => load(a) - load(b));
    const isShortRun = ++this.chosen <= SHORT_RUN_PAGES && performance.now() - this.startedAt < SHORT_RUN_MS;
    const size = this.size ?? availableParallelism() - Number(isShortRun && !idlest?.isHeld);
    if (idlest && (idlest.pages.size === 0 || this.threads.length >= size)) return idlest;
    const thread = new PageThread(this.options);
    this.threads.push(thread);
    return thread;
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.close()));
  }
}
