import { DomLimitError } from '@lb/dom';
import { RealmStopped } from '@lb/js';
import { collectNodesIfDue } from '../dom/collector.js';
import { withHardStop } from '../hard-stop.js';
import { advanceDatabases, usesLocks } from '../indexeddb/database.js';
import { abortLoading, resumeWithoutScripts } from '../loading/document-loader.js';
import type { Tab } from '../tab.js';
import { blameWasm } from '../wasm/wasm-ops.js';
import type { Task } from './task.js';
import { asTask, runTask } from './tasks.js';

export interface RunLimits {
  /** After this long, `run` returns between two tasks. */
  readonly sliceMs: number;
  /** After this long, the page is stopped wherever it is. */
  readonly timeLeftMs: number;
  /** Keep going where the page would count as settled, since the caller waits for something. */
  readonly patient: boolean;
  /** `run` returns before the first task that would start at or after this time on the page's clock. */
  readonly pauseAt?: number;
  /** The clock jumps to no timer past this time, and no wait goes past it. */
  readonly jumpsUntil?: number;
  /**
   * Takes the clock in hand. It is called whenever nothing is due, and gives true once it has moved the clock or handed
   * something over. On false, `run` returns `settled`. Without it the clock runs free.
   */
  readonly steer?: () => boolean;
}

export type RunState =
  /** There is more to do now. With `hasChanged`, a patient caller should look whether its wait is over. */
  | { readonly kind: 'busy'; readonly hasChanged?: boolean }
  /** Run again after a network event or after `ms`, which may be infinite. */
  | { readonly kind: 'waiting'; readonly ms: number }
  | { readonly kind: 'settled' }
  /** Time ran out. The tree holds what the page had. */
  | { readonly kind: 'stopped' };

/** How long past its limit a task may go before it is cut off without its cooperation. */
const HARD_STOP_GRACE_MS = 250;
/** How long the rest of the markup may take to parse once scripts have been stopped. */
const SALVAGE_MS = 500;
/** A patient caller gets to look after this many tasks, even if the page is never idle. */
const LOOK_EVERY = 256;

/** Runs a tab's tasks within limits, and saves what it can of a page that reaches one. */
export class Runner {
  isAskingForFirstPage = false;
  /** How things stood when a patient caller last looked. */
  private progress = '';

  constructor(private readonly tab: Tab) {}

  run(limits: RunLimits): RunState {
    const { tab } = this;
    const { sliceMs, timeLeftMs } = limits;
    if (timeLeftMs <= 0) return this.timeOut();
    const started = performance.now();
    tab.deadline = started + timeLeftMs;
    try {
      tab.virtualClock.resume();
      const sliceEnd = started + Math.min(sliceMs, timeLeftMs);
      const first = this.next(sliceEnd, limits);
      if (first.kind !== 'task') return first;
      const turn = () => this.turn(first.task, sliceEnd, limits);
      // The hard stop costs a thread, which a slice with no task can do without, as can the request for a first page.
      // A driver's dialog may wait for ever, so there the thread's watchdog is the only last resort.
      const state =
        this.isAskingForFirstPage || tab.options.isDriven
          ? turn()
          : withHardStop(timeLeftMs + HARD_STOP_GRACE_MS, turn);
      this.isAskingForFirstPage = false;
      if (state) return state;
      throw new RealmStopped('TIME_LIMIT', 'a script ran out of time');
    } catch (error) {
      if (!(error instanceof RealmStopped || error instanceof DomLimitError)) throw error;
      return this.salvage(error);
    }
  }

  perform<T>(work: () => T, timeLeftMs: number): T {
    const { tab } = this;
    tab.deadline = performance.now() + timeLeftMs;
    tab.beginAction();
    try {
      return asTask(tab, work);
    } catch (error) {
      if (error instanceof RealmStopped || error instanceof DomLimitError) this.salvage(error);
      throw error;
    }
  }

  /** What it does depends on the page's clock alone, and not on where slices end, so that a run can be repeated. */
  private next(
    sliceEnd: number,
    { patient, pauseAt = Infinity, jumpsUntil = Infinity, steer }: RunLimits,
  ): RunState | { kind: 'task'; task: Task } {
    const { tab } = this;
    const { loop, requests, virtualClock } = tab;
    do {
      const { owesTurn } = tab.page.guest;
      if (owesTurn === 'now' || (owesTurn && loop.isIdle) || loop.now >= pauseAt) break;
      if (patient && (loop.isIdle || loop.tasksRun % LOOK_EVERY === 0) && this.hasChanged())
        return { kind: 'busy', hasChanged: true };
      if (loop.isIdle && !tab.options.isDriven) requests.giveUpOnImages();
      if (!steer || virtualClock.budget) return virtualClock.next(requests.busyUntil(), patient, jumpsUntil);
      const task = loop.next();
      if (task) return { kind: 'task', task };
      if (!steer()) return { kind: 'settled' };
    } while (performance.now() < sliceEnd);
    return { kind: 'busy' };
  }

  private turn(first: Task, sliceEnd: number, limits: RunLimits): RunState {
    const { tab } = this;
    for (let task = first; ; ) {
      const started = tab.embedder.span ? performance.now() : 0;
      runTask(tab, task);
      tab.embedder.span?.(`task: ${task.kind}`, started);
      collectNodesIfDue(tab.page);
      const next = performance.now() < sliceEnd ? this.next(sliceEnd, limits) : ({ kind: 'busy' } as const);
      if (next.kind !== 'task') return next;
      task = next.task;
    }
  }

  private hasChanged(): boolean {
    const { page, evaluationsEnded, requests } = this.tab;
    const before = this.progress;
    this.progress = `${page.top.id} ${page.dom.version} ${evaluationsEnded} ${requests.inFlight.size} ${usesLocks(this.tab)} ${page.urlOf(page.top)}`;
    return this.progress !== before;
  }

  private timeOut(): RunState {
    const { tab } = this;
    const waitingFor = tab.requests.oldestUrl();
    const message = `the page ran out of time${waitingFor ? ` while waiting for ${waitingFor}` : ''}`;
    if (!tab.page.top.response) tab.page.topFrame.failure ??= { code: 'TIMEOUT', message };
    tab.warn('TIME_LIMIT', message);
    tab.requests.abortAll();
    this.parseTheRest();
    return { kind: 'stopped' };
  }

  private salvage(error: RealmStopped | DomLimitError): RunState {
    const { tab } = this;
    tab.warn(error.code, `${error.message}; the page is shown as it stood`);
    if (!(error instanceof DomLimitError)) blameWasm(tab.page);
    tab.page.guest.stop(error.message);
    tab.failEvaluations(error.message);
    advanceDatabases(tab);
    tab.requests.abortAll();
    if (error instanceof DomLimitError) abortLoading(tab.page, tab.page.top);
    else this.parseTheRest();
    return { kind: error.code === 'TIME_LIMIT' ? 'stopped' : 'settled' };
  }

  private parseTheRest(): void {
    const { tab } = this;
    try {
      withHardStop(SALVAGE_MS, () => resumeWithoutScripts(tab.page, tab.page.top));
    } catch (error) {
      if (!(error instanceof DomLimitError)) throw error;
      tab.warn(error.code, error.message);
    }
  }
}
