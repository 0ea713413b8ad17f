// What a call waits for, on every engine that keeps real time. Times are on the page's clock.
import type { Sign } from '@lb/semantic';
import type { Agenda, PendingRequest, PendingTimer } from '@lb/web';

/** What an engine knows of the work that lies ahead of a page. */
export type Work = Pick<
  Agenda,
  'now' | 'actedAt' | 'changedAt' | 'animatedAt' | 'firstTimer' | 'timers' | 'hasTimer' | 'requests'
>;

/** How strongly a page's content says that it has not finished. */
export type Evidence = 'none' | 'weak' | 'strong';

export type Plan =
  /** Nothing is left that the call waits for. */
  | { readonly kind: 'rest' }
  /** The clock may jump to whatever is due next. */
  | { readonly kind: 'skip' }
  /** Let real time pass, until something happens or the wall clock comes to `until`. */
  | { readonly kind: 'wait'; readonly until: number };

/** How a timer is waited for: not at all, only if a skip reaches it, by a skip or else in real time, or in real time. */
type Claim = 'none' | 'if-free' | 'skip' | 'real';

/** How far a page's clock may be ahead of the wall clock. It leaves room below 10 s for what running code takes. */
export const MOST_LEAD_MS = 9500;
/** The delays that a call's timers may add up to and be waited for: always, by a skip, and on a page that says little. */
const ALWAYS_MS = 2500;
const IF_FREE_MS = 5000;
const SPARSE_MS = 10_000;
/** A timer that repeats faster than this is an animation, or looks whether something is ready. */
const FAST_MS = 500;
/** It is always waited for this long. */
const LOOP_MS = 1000;
/** It is followed for this long after the page last changed, or for less if it is not the call's own. */
const OWN_QUIET_MS = 1000;
const QUIET_MS = 300;
/** What is due this soon after an action runs whoever set it, since many parts of a page share one frame. */
const FRAME_MS = 100;
/** Timers as short as this only break up long work. */
const YIELD_MS = 4;
/** A timer this long may be a deadline for a server's answer, which a skip would make it miss. */
const DEADLINE_MS = 1000;

const NEVER = Number.POSITIVE_INFINITY;
const REST: Plan = { kind: 'rest' };
const SKIP: Plan = { kind: 'skip' };

/** Weighs the signs that a page shows. One that has outlasted a whole wait is taken for a part of the page's design. */
export function weigh(signs: readonly Sign[], stale: readonly string[], atFirst: readonly Sign[]): Evidence {
  const hasMoved = (reason: string) => atFirst.every((first) => first.reason !== reason);
  const isStrong = ({ kind, reason }: Sign) =>
    kind === 'busy' ? !stale.includes(reason) : kind === 'progress' && hasMoved(reason);
  return signs.some(isStrong) ? 'strong' : signs.length > 0 ? 'weak' : 'none';
}

/** One call's waiting. */
export class Patience {
  /** The timer that the last plan waited for, which spares the next a search. */
  private witness: PendingTimer | undefined;
  private readonly wasAnimated: boolean;

  /**
   * `since` is when the call began. A `patient` call waits for a condition of its own, and so never rests. No timer past
   * `until` is waited for. An engine that cannot skip waits out a `skip`, and leaves alone what only a skip would reach.
   */
  constructor(
    private readonly work: Work,
    private readonly since: number,
    private readonly patient: boolean,
    private readonly until: number,
    private readonly canSkip = true,
  ) {
    this.wasAnimated = work.animatedAt > since - QUIET_MS;
  }

  /** `wall` is the time by the wall clock. */
  plan(evidence: Evidence, wall: number): Plan {
    const reach = wall + MOST_LEAD_MS;
    let [awaitedUntil, holdsClockUntil, isListening] = [wall, wall, false];
    for (const request of this.work.requests()) {
      awaitedUntil = Math.max(awaitedUntil, this.awaitedUntil(request, evidence));
      if (awaitedUntil === NEVER && request.kind !== 'stream') return { kind: 'wait', until: NEVER };
      holdsClockUntil = Math.max(holdsClockUntil, this.holdsClockUntil(request));
      isListening ||= request.kind !== 'beacon';
    }
    const claimOf = (timer: PendingTimer): Claim => {
      const claim = this.claimOf(timer, evidence);
      const maySkip = holdsClockUntil < NEVER && !(isListening && timer.delay >= DEADLINE_MS);
      if (claim === 'if-free') return maySkip && timer.due <= reach ? 'skip' : 'none';
      return claim === 'skip' && !maySkip ? 'real' : claim;
    };
    const witness = this.findWitness(claimOf);
    if (witness && claimOf(witness) === 'skip') {
      const blockedUntil = Math.max(holdsClockUntil, witness.due - MOST_LEAD_MS);
      return blockedUntil <= wall ? SKIP : { kind: 'wait', until: blockedUntil };
    }
    if (witness || this.patient) return { kind: 'wait', until: NEVER };
    return awaitedUntil > wall ? { kind: 'wait', until: awaitedUntil } : REST;
  }

  /** The timers that the call leaves behind, though they may be what the page is waiting for. */
  owed(evidence: Evidence, wall: number): number[] {
    const reach = wall + MOST_LEAD_MS;
    const isOwed = (timer: PendingTimer) =>
      !timer.repeats &&
      timer.kind !== 'frame' &&
      (evidence === 'none'
        ? timer.due > reach && this.claimOf(timer, evidence) === 'if-free'
        : this.claimOf(timer, evidence) !== 'none');
    return [...this.work.timers()].filter(isOwed).map(({ id }) => id);
  }

  /** The requests that the call leaves behind, though it made them or their answers are overdue. */
  held(wall: number): number[] {
    const isHeld = (request: PendingRequest) =>
      request.kind === 'stream'
        ? request.isTalking && request.expectedUntil <= wall
        : this.isOwn(request) || request.expectedUntil <= wall;
    return [...this.work.requests()].filter(isHeld).map(({ id }) => id);
  }

  /** The first timer that is waited for, and of those that a skip may reach if there are any. */
  private findWitness(claimOf: (timer: PendingTimer) => Claim): PendingTimer | undefined {
    const { work, witness } = this;
    const first = work.firstTimer;
    if (!first || claimOf(first) === 'skip') return first;
    if (witness && work.hasTimer(witness.id) && claimOf(witness) === 'skip') return witness;
    let real: PendingTimer | undefined;
    this.witness = undefined;
    for (const timer of work.timers()) {
      const claim = claimOf(timer);
      if (claim === 'real') real = timer;
      else if (claim === 'skip' && timer.due < (this.witness?.due ?? NEVER)) this.witness = timer;
    }
    return this.witness ?? real;
  }

  private isOwn({ lineStart, startedAt, repeats }: PendingRequest): boolean {
    if (repeats && startedAt > this.work.actedAt + IF_FREE_MS) return false;
    return lineStart >= this.since || (startedAt >= this.since && !repeats);
  }

  private awaitedUntil(request: PendingRequest, evidence: Evidence): number {
    const { kind, expectedUntil, startedAt } = request;
    if (evidence === 'strong' && kind !== 'beacon') return NEVER;
    if (kind === 'stream') {
      const mayBringContent = evidence === 'weak' && this.isOwn(request);
      return mayBringContent ? Math.max(startedAt + SPARSE_MS, expectedUntil) : expectedUntil;
    }
    const isOwnPoll = request.lineStart >= this.since && startedAt <= this.work.actedAt + SPARSE_MS;
    if (kind === 'data' && evidence === 'weak' && isOwnPoll) return NEVER;
    if (!this.isOwn(request)) return -NEVER;
    // An image that does not come is given up on.
    return kind === 'image' || (kind === 'data' && evidence === 'weak') ? NEVER : expectedUntil;
  }

  /** While an answer is expected the clock does not jump, so that the page's own timeout cannot beat the answer. */
  private holdsClockUntil(request: PendingRequest): number {
    const { kind, expectedUntil, startedAt } = request;
    if (kind === 'data' && this.isOwn(request)) return NEVER;
    return kind === 'resource' ? startedAt + IF_FREE_MS : expectedUntil;
  }

  private claimOf(timer: PendingTimer, evidence: Evidence): Claim {
    const { actedAt, changedAt, animatedAt, now } = this.work;
    const { kind, due, delay, repeats } = timer;
    const isOwn = timer.lineStart >= this.since;
    if (kind === 'input') return 'skip';
    if (kind === 'passive' || due > this.until) return 'none';
    if (this.patient) return isOwn || !repeats ? 'skip' : 'none';
    const claim = this.claimWithoutEvidence(timer, isOwn);
    if (claim === 'skip') return claim;
    // It may be how the page learns the outcome of what the user began.
    if (isOwn && repeats && !timer.hasRun && timer.followsUp && claim === 'none' && delay <= IF_FREE_MS) return 'real';
    if (evidence === 'none') return claim;
    if (!repeats) return evidence === 'strong' || (isOwn && timer.slept <= SPARSE_MS) ? 'skip' : claim;
    if (evidence === 'strong') return now < Math.max(actedAt, changedAt) + SPARSE_MS ? 'real' : claim;
    // Only by letting it run does one learn whether it polls, counts down, or does nothing.
    const limit = timer.polls ? SPARSE_MS : !timer.hasRun || animatedAt >= due - delay - 1 ? IF_FREE_MS : 0;
    return isOwn && claim === 'none' && timer.slept <= limit ? 'real' : claim;
  }

  private claimWithoutEvidence(timer: PendingTimer, isOwn: boolean): Claim {
    const { actedAt, changedAt, animatedAt } = this.work;
    const { kind, due, delay, repeats } = timer;
    if (delay < FRAME_MS && due <= actedAt + FRAME_MS) return 'skip';
    if (delay >= FAST_MS && (repeats || !isOwn)) return 'none';
    const isWorkLoop = kind === 'timeout' && delay <= YIELD_MS;
    const isAtWork = !repeats
      ? isOwn || due - delay >= this.since
      : isOwn
        ? isWorkLoop || due <= Math.max(actedAt, changedAt) + OWN_QUIET_MS
        : !this.wasAnimated && due <= animatedAt + QUIET_MS;
    const slept = isOwn ? timer.slept : Math.min(repeats ? NEVER : timer.slept, due - actedAt);
    if (isAtWork && slept <= (repeats && !isWorkLoop ? LOOP_MS : ALWAYS_MS)) return 'skip';
    return isAtWork && slept <= IF_FREE_MS && this.canSkip ? 'if-free' : 'none';
  }
}
