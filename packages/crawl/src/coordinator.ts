import { LbError } from '@lb/core';
import { toJsonLine } from '@lb/monitor';
import type { Entry, Frontier } from './frontier.js';
import { type Dispatcher, failure, type Outcome, type Plan } from './job.js';
import type { Output } from './output.js';

export interface Progress {
  /** Lines in the output, from every run of this crawl. */
  pages: number;
  /** URLs that are known and not yet done. */
  left: number;
  /** Lines that are not ok or have a status of 400 or more, by cause. */
  failures: Record<string, number>;
  /** Pages and sitemaps that have no line, by cause. */
  skipped: Record<string, number>;
}

export interface Limits {
  limit: number;
  retries: number;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const MOST_LOSSES = 3;
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 60_000;
/** How often it looks for retries that have come due. */
const TICK_MS = 100;

/** Hands out the frontier's URLs, and records what comes of each exactly once. */
export class Coordinator {
  private readonly running = new Set<Entry>();
  private readonly finished: [Entry, Outcome | Error][] = [];
  private readonly progress: Progress = { pages: 0, left: 0, failures: {}, skipped: {} };
  private wake: (() => void) | undefined;

  constructor(
    private readonly frontier: Frontier,
    private readonly output: Output,
    private readonly plan: Plan,
    private readonly limits: Limits,
  ) {
    for (const { cause, hasLine, count } of frontier.tally()) this.count(cause, hasLine > 0, count);
  }

  async run(dispatcher: Dispatcher): Promise<Progress> {
    const { frontier, progress, limits } = this;
    const ticker = setInterval(() => this.wake?.(), TICK_MS);
    try {
      for (;;) {
        for (const [entry, outcome] of this.finished.splice(0)) {
          if (outcome instanceof Error) throw outcome;
          this.record(entry, outcome);
          this.running.delete(entry);
        }
        progress.left = frontier.left;
        limits.onProgress?.(progress);
        if (limits.signal?.aborted || frontier.left === 0 || progress.pages >= limits.limit) break;
        frontier.change(() => this.fill(dispatcher));
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
    } finally {
      clearInterval(ticker);
    }
    this.release();
    return progress;
  }

  /** Hands back the pages in progress, so that the next run does not count them as lost. */
  private release(): void {
    this.frontier.change(() => {
      for (const entry of this.running) this.frontier.putBack(entry);
    });
  }

  /** Pages that a process has died on go last and one at a time, so that the blame falls on the right one. */
  private fill(dispatcher: Dispatcher): void {
    const { frontier, running } = this;
    while (running.size < Math.min(dispatcher.width, this.limits.limit - this.progress.pages)) {
      const entry =
        frontier.take(false, Date.now()) ??
        ([...running].some(({ lost }) => lost > 0) ? undefined : frontier.take(true, Date.now()));
      if (!entry) return;
      running.add(entry);
      const { kind, url, lost } = entry;
      const end = (outcome: Outcome | Error) => {
        this.finished.push([entry, outcome]);
        this.wake?.();
      };
      if (lost < MOST_LOSSES) dispatcher.run({ plan: this.plan, kind, url }).then(end, end);
      else end(failure(url, 'SET_ASIDE', `${lost} processes died while they read this page`));
    }
  }

  private record(entry: Entry, { line, cause, links, sitemaps = [], retry, isLost, isFatal }: Outcome): void {
    const { frontier, output } = this;
    if (isFatal && line?.ok === false) {
      this.release();
      throw new LbError(line.error.code, line.error.message);
    }
    frontier.change(() => {
      if (isLost) return frontier.putBack({ ...entry, lost: entry.lost + 1 });
      if (retry && entry.tries < Math.min(this.limits.retries, retry.times ?? Number.POSITIVE_INFINITY)) {
        const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** entry.tries, LONGEST_BACKOFF_MS) * (1 + Math.random() / 4);
        return frontier.putBack(
          { ...entry, tries: entry.tries + 1 },
          Math.ceil(Date.now() + Math.max(backoff, retry.after)),
        );
      }
      frontier.add('sitemap', sitemaps, 0);
      const hasLine = line !== undefined && entry.kind === 'page';
      const owner = hasLine && line.url !== entry.url ? frontier.follow(entry, line.url) : entry;
      if (!owner) return;
      if (hasLine) output.append(toJsonLine(line));
      const reason = cause && entry.kind !== 'page' ? `SITEMAP_${cause}` : cause;
      frontier.finish(owner, { cause: reason, links, end: hasLine ? output.size : undefined });
      this.count(reason, hasLine, 1);
    });
  }

  private count(cause: string | null | undefined, hasLine: boolean, count: number): void {
    const causes = hasLine ? this.progress.failures : this.progress.skipped;
    if (hasLine) this.progress.pages += count;
    if (cause) causes[cause] = (causes[cause] ?? 0) + count;
  }
}
