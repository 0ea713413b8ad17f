import type { Sign } from '@lb/semantic';
import type { PendingRequest, RunState } from '@lb/web';
import { type Evidence, MOST_LEAD_MS, Patience, weigh } from '../../../engine/patience.js';
import type { Ending } from '../../../history/tape.js';
import { realNow } from '../../real-time.js';
import type { Goal } from './scheduler.js';
import { LEAST_TASK_MS, type TimeLimit } from './time-limit.js';
import type { Timeline } from './timeline.js';
import { isFulfilled, type Wait } from './wait.js';

const NEVER = Number.POSITIVE_INFINITY;
/** What looks unfinished is not waited for with the last of the time: a tenth of a page's total, or this of a call's. */
const RESERVE_MS = 100;
const DATE_TOLERANCE_MS = 5000;

export interface Subject {
  /** When the call began, on the page's clock. */
  readonly since: number;
  /** The reasons of the signs that had outlasted a wait before the call. */
  readonly stale: readonly string[];
  /** Those that the page shows. Unless `mayLook`, undefined if the page has changed since they were last looked for. */
  signs(mayLook: boolean): readonly Sign[] | undefined;
  /** Gives up on what the page is loading. */
  timeOut(): void;
}

/** A call's wait on the real clock. `Patience` decides what is waited for, and this lets the time pass or skips it. */
export class Settling implements Goal {
  private readonly patience: Patience;
  /** The time by the wall clock that the wait has got to, which is behind the present if the thread was busy. */
  private cursor: number;
  private heardUntil = 0;
  /** Why the last slice came to rest: to sleep until that time, or, if undefined, since nothing is waited for. */
  private sleepsUntil: number | undefined;
  private firstSigns: readonly Sign[] | undefined;
  /** Set once the time for heeding signs is up. */
  private owed: number[] | undefined;
  private readonly reserveMs: number;

  /** `endsAt` is the real time at which the wait's own timeout is up. */
  constructor(
    private readonly timeline: Timeline,
    private readonly limit: TimeLimit,
    private readonly subject: Subject,
    private readonly wait: Wait,
    private readonly endsAt: number,
  ) {
    const { agenda, wall } = timeline;
    const { totalTimeout } = limit.settings;
    const until = Math.max(agenda.now, wall.now) + (wait.timeout ?? limit.left());
    this.patience = new Patience(agenda, subject.since, wait.isDone !== undefined, until);
    this.cursor = Math.min(agenda.now, wall.now);
    this.reserveMs = Number.isFinite(totalTimeout) ? totalTimeout / 10 : RESERVE_MS;
  }

  prepare(heardUntil: number) {
    const { timeline, limit } = this;
    this.heardUntil = heardUntil;
    timeline.mendDateIfFree(DATE_TOLERANCE_MS);
    timeline.feedIfBusy(this.present);
    return {
      timeLeftMs: Math.max(limit.left(), Math.min(limit.settings.timeout, LEAST_TASK_MS)),
      patient: this.wait.isDone !== undefined,
      steer: () => this.steer(),
    };
  }

  review(state: RunState): Ending | number {
    if (isFulfilled(this.wait, state)) return this.end('met');
    if (state.kind === 'stopped') return this.end('unmet');
    if (this.giveUpOnSigns()) return 0;
    return this.endIfAtRest(state) ?? this.endIfOutOfTime(state) ?? this.idleMs(state);
  }

  /** True at the moment when only the reserve of time is left. */
  private giveUpOnSigns(): boolean {
    if (this.owed || this.limit.left() > this.reserveMs || this.evidence() === 'none') return false;
    this.owed = this.patience.owed(this.evidence(), this.cursor);
    return true;
  }

  /** A page that waits for nothing has settled, unless a look at it shows signs that it is unfinished. */
  private endIfAtRest(state: RunState): Ending | undefined {
    const { subject } = this;
    const { agenda } = this.timeline;
    const isEndless = !agenda.isIdle && agenda.isAtRest(subject.since);
    if (isEndless) this.cursor = this.present;
    const rests = isEndless
      ? this.plan().kind === 'rest'
      : agenda.isIdle && state.kind === 'settled' && this.sleepsUntil === undefined;
    if (!rests) return undefined;
    if (!this.mustLook()) return this.end(this.owed ? 'unmet' : 'met');
    const signs = subject.signs(true);
    this.firstSigns ??= signs;
    return this.plan().kind === 'rest' ? this.end('met') : undefined;
  }

  private endIfOutOfTime({ kind }: RunState): Ending | undefined {
    const hasCaughtUp = kind === 'settled' || !this.timeline.agenda.isIdle;
    if (this.heardUntil >= this.endsAt && hasCaughtUp) return this.end('unmet');
    return this.limit.left() <= 0 ? this.runOut() : undefined;
  }

  private idleMs({ kind }: RunState): number {
    const { agenda, wall, nextAt } = this.timeline;
    const wakesAt = Math.min(this.sleepsUntil ?? -NEVER, nextAt);
    const idleMs = kind === 'settled' && agenda.isIdle ? wakesAt - wall.now : agenda.now - wall.now - MOST_LEAD_MS;
    const left = this.limit.left() - (this.owed || this.evidence() === 'none' ? 0 : this.reserveMs);
    return Math.min(idleMs, left, this.endsAt - realNow());
  }

  private get present(): number {
    return this.timeline.wall.at(Math.min(this.heardUntil, this.endsAt));
  }

  private steer(): boolean {
    const { timeline, present } = this;
    this.sleepsUntil = undefined;
    for (;;) {
      this.cursor = Math.min(this.cursor, present);
      const plan = this.plan();
      if (plan.kind === 'rest') return timeline.hasLetters && timeline.step(this.cursor);
      if (plan.kind === 'skip') {
        if (!timeline.hasLetters || !timeline.step(present)) timeline.agenda.advance(NEVER);
        return true;
      }
      const to = Math.min(plan.until, present);
      this.cursor = Math.max(this.cursor, Math.min(to, timeline.nextAt));
      if (timeline.step(to)) return true;
      if (plan.until <= present) continue;
      this.sleepsUntil = plan.until;
      return false;
    }
  }

  private plan() {
    return this.patience.plan(this.evidence(), this.cursor);
  }

  private evidence(): Evidence {
    const { subject, firstSigns } = this;
    const signs = firstSigns && !this.owed && subject.signs(false);
    return signs ? weigh(signs, subject.stale, firstSigns) : 'none';
  }

  /** Signs matter only while something could still change the page. */
  private mustLook(): boolean {
    const { agenda } = this.timeline;
    if (this.owed || (this.firstSigns && this.subject.signs(false))) return false;
    return agenda.firstTimer !== undefined || [...agenda.requests()].length > 0;
  }

  private runOut(): Ending {
    const { agenda } = this.timeline;
    const isStuck = ({ kind, lineStart }: PendingRequest) => kind === 'resource' && lineStart >= this.subject.since;
    if (!agenda.isLoading && ![...agenda.requests()].some(isStuck))
      return this.end(this.wait.isDone ? 'unmet' : 'late');
    this.subject.timeOut();
    return this.end('unmet');
  }

  private end(outcome: Ending['outcome']): Ending {
    if (this.wait.isDone) return { outcome };
    const owed = this.owed ?? this.patience.owed(this.evidence(), this.cursor);
    return { outcome, owed, held: this.patience.held(this.cursor) };
  }
}
