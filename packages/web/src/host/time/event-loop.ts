import { RealmStopped } from '@lb/js';
import { MAX_PENDING_TASKS } from '../limits.js';
import type { Chain, Task } from './task.js';
import { type Timer, TimerHeap } from './timer-heap.js';

/** How far the clock may jump after a load or an action. */
export const HORIZON_MS = 5000;
/** What reading the clock costs on it, so that a loop which waits for a time ends. */
const READ_MS = 0.005;
const TASK_MS = 0.1;
/** A line of tasks this long that outlasts the horizon only repeats. */
const ENDLESS_CHAIN = 1000;
/** A patient wait jumps this far past the horizon, then goes at the pace of real time so as not to hammer servers. */
const PATIENCE_MS = 120_000;

export type Next =
  | { readonly kind: 'task'; readonly task: Task }
  | { readonly kind: 'waiting'; readonly ms: number }
  | { readonly kind: 'settled' };

/**
 * Tasks, timers and the virtual clock. Running code takes only token time, so a page behaves the same on a slow
 * machine. With nothing to run the clock jumps to the next timer, unless a request is in flight: then it follows real
 * time, so that a page's own timeout cannot beat a quick response.
 */
export class EventLoop {
  /** Milliseconds since the tab opened. */
  now = 0;
  readonly epoch = Date.now();
  /** The chain of the task that is running. */
  chain: Chain = { length: 0, timerNesting: 0, startedAt: 0, lastFetched: '' };
  tasksRun = 0;
  private horizon = HORIZON_MS;
  private tasks: { task: Task; chain: Chain }[] = [];
  private head = 0;
  private readonly timers = new TimerHeap();
  private lastTimer = 0;
  private timerRanLast = false;
  private wait: { since: number; until: number } | null = null;

  /** The real time at which the clock stood at 0, if it keeps to real time. */
  private realStart: number | null;
  /** Set once a client has taken a real clock in hand: it then jumps from timer to timer up to `until`, and stands. */
  private budget: { readonly until: number; readonly waitsForNetwork: boolean } | null = null;

  constructor(isReal: boolean) {
    this.realStart = isReal ? performance.now() : null;
  }

  get hasTimers(): boolean {
    return this.timers.live.size > 0;
  }

  get isIdle(): boolean {
    return this.head === this.tasks.length;
  }

  read(): number {
    this.now = this.realStart === null ? this.now + READ_MS : performance.now() - this.realStart;
    return this.now;
  }

  readDate(): number {
    return Math.floor(this.epoch + this.read());
  }

  grant(ms: number, waitsForNetwork: boolean): void {
    this.budget = { until: this.read() + ms, waitsForNetwork };
    this.realStart = null;
  }

  get hasSpentBudget(): boolean {
    return this.budget !== null && this.now >= this.budget.until;
  }

  extendHorizon(): void {
    this.horizon = this.now + HORIZON_MS;
    this.chain = { length: 0, timerNesting: 0, startedAt: this.now, lastFetched: '' };
  }

  queue(task: Task, cause: Chain = this.chain): void {
    if (task.kind !== 'network') this.checkRoom();
    this.tasks.push({ task, chain: { ...cause, length: cause.length + 1, timerNesting: 0 } });
  }

  setTimer(delay: number, task: Task, isBackground = false): number {
    this.checkRoom();
    const { length, timerNesting } = this.chain;
    const chain = { ...this.chain, length: length + 1, timerNesting: timerNesting + 1 };
    this.timers.add({
      id: ++this.lastTimer,
      due: (this.realStart === null ? this.now : this.read()) + delay,
      task,
      chain,
      isBackground,
    });
    return this.lastTimer;
  }

  clearTimer(id: number): void {
    this.timers.live.delete(id);
  }

  hasTimer(id: number): boolean {
    return this.timers.live.has(id);
  }

  *pendingTasks(): Iterable<Task> {
    for (const { task } of this.tasks.slice(this.head)) yield task;
  }

  dropTimers(shouldDrop: (task: Task) => boolean): void {
    for (const { id, task } of this.timers.live.values()) if (shouldDrop(task)) this.clearTimer(id);
  }

  /**
   * Moves the clock by the real time that the last wait took, or to a time that the caller names, but not past the
   * wait's end. Waiting does not use up the horizon.
   */
  resume(to?: number): void {
    if (!this.wait || this.realStart !== null) return;
    const now = Math.max(this.now, Math.min(to ?? this.now + performance.now() - this.wait.since, this.wait.until));
    this.horizon += now - this.now;
    this.now = now;
    this.wait = null;
  }

  /** The requests in flight keep the page busy until `busyUntil`. */
  next(busyUntil: number, patient: boolean, jumpsUntil: number): Next {
    const isReal = this.realStart !== null;
    if (isReal) this.read();
    const timer = this.timers.first();
    const isFetching = busyUntil > this.now;
    const isOver = !isReal && !this.budget && !patient && !isFetching && this.now > this.horizon;
    // Timers that are due and other tasks take turns, so that neither can starve the other.
    if (timer && timer.due <= this.now && !isOver && (this.isIdle || !this.timerRanLast)) return this.fire(timer);
    if (!this.isIdle) {
      return isOver && this.tasks[this.head].chain.length > ENDLESS_CHAIN ? { kind: 'settled' } : this.dequeue();
    }
    const due = Math.min(timer?.due ?? Number.POSITIVE_INFINITY, jumpsUntil);
    if (isReal) return { kind: 'waiting', ms: due - this.now };
    if (this.budget) {
      const { until, waitsForNetwork } = this.budget;
      if (waitsForNetwork && isFetching) return { kind: 'waiting', ms: Number.POSITIVE_INFINITY };
      if (timer && timer.due <= until) return this.fire(timer);
      if (Number.isFinite(until)) this.now = Math.max(this.now, until);
      return { kind: 'waiting', ms: Number.POSITIVE_INFINITY };
    }
    if (isFetching) return this.startWaiting(Math.min(busyUntil, due));
    if (
      timer &&
      (patient ? timer.due <= Math.min(this.horizon + PATIENCE_MS, jumpsUntil) : this.hasReasonToJump(timer))
    ) {
      return this.fire(timer);
    }
    return patient ? this.startWaiting(due) : { kind: 'settled' };
  }

  private hasReasonToJump(first: Timer): boolean {
    const counts = (timer: Timer) => !timer.isBackground && timer.due <= this.horizon;
    if (first.due > this.horizon) return false;
    return counts(first) || [...this.timers.live.values()].some(counts);
  }

  private fire(timer: Timer): Next {
    this.clearTimer(timer.id);
    this.now = Math.max(this.now, timer.due);
    this.timerRanLast = true;
    return this.begin(timer);
  }

  private dequeue(): Next {
    const queued = this.tasks[this.head++];
    if (this.isIdle || this.head > 4096) {
      this.tasks = this.tasks.slice(this.head);
      this.head = 0;
    }
    this.timerRanLast = false;
    return this.begin(queued);
  }

  private begin({ task, chain }: { task: Task; chain: Chain }): Next {
    if (this.realStart === null) this.now += TASK_MS;
    this.chain = chain;
    this.tasksRun++;
    return { kind: 'task', task };
  }

  private startWaiting(until: number): Next {
    this.wait = { since: performance.now(), until };
    return { kind: 'waiting', ms: until - this.now };
  }

  private checkRoom(): void {
    if (this.tasks.length - this.head + this.timers.live.size < MAX_PENDING_TASKS) return;
    this.dropTimers(() => true);
    this.tasks = [];
    this.head = 0;
    throw new RealmStopped('HEAP_LIMIT', `scripts queued more than ${MAX_PENDING_TASKS} timers and tasks`);
  }
}
