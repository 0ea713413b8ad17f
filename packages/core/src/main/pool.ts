import { PageThread } from './thread.js';

/** Page threads, started as pages need them. */
export class Pool {
  private threads: PageThread[];

  /** The first thread starts at once, so that it boots while the first page is on its way. */
  constructor(
    private readonly size: number,
    private readonly plugins: readonly string[],
  ) {
    this.threads = [new PageThread(plugins)];
  }

  choose(): PageThread {
    this.threads = this.threads.filter((thread) => thread.isAlive);
    const load = (thread: PageThread) => thread.pages.size + (thread.isHeld ? 1e6 : 0);
    const [idlest] = this.threads.toSorted((a, b) => load(a) - load(b));
    if (idlest && (idlest.pages.size === 0 || this.threads.length >= this.size)) return idlest;
    const thread = new PageThread(this.plugins);
    this.threads.push(thread);
    return thread;
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.close()));
  }
}
