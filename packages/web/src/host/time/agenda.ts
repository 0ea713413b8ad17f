import { TimerKind } from '../../bridge/timers.js';
import type { InFlight } from '../network/requests.js';
import type { Tab } from '../tab.js';
import type { Timer } from './timer-heap.js';

/** A timer that has yet to run. Times are on the page's clock. */
export interface PendingTimer {
  readonly id: number;
  readonly due: number;
  readonly delay: number;
  /**
   * `input` is the user's own, `frame` draws the next one, and `passive` only gives up on something or connects again.
   */
  readonly kind: 'timeout' | 'interval' | 'frame' | 'input' | 'passive';
  /** When the line of tasks that led to it began, and the delays of that line's timers up to and with this one. */
  readonly lineStart: number;
  readonly slept: number;
  /** It is an interval, or its line sets the same timer again and again. */
  readonly repeats: boolean;
  /** If it repeats, whether it has run before. */
  readonly hasRun: boolean;
  /** The URL, less its query, that it asked for when it last ran. */
  readonly polls?: string;
  /** An action of the user led to a request and then to this timer, as when a job is started and then looked after. */
  readonly followsUp?: boolean;
}

/** A request that has yet to end. */
export interface PendingRequest {
  readonly id: number;
  readonly url: string;
  /** A `resource` is a document, script, sheet or download. A `stream` is an open socket or event stream. */
  readonly kind: 'resource' | 'image' | 'data' | 'stream' | 'beacon';
  readonly startedAt: number;
  readonly lineStart: number;
  /** A repeating timer made it, or it asks again for what its line has just been told. */
  readonly repeats: boolean;
  /** The time by the wall clock until which an answer, or a stream's next message, is expected. */
  readonly expectedUntil: number;
  /** Whether it is a stream whose messages are coming in quick succession. */
  readonly isTalking: boolean;
}

/** The longest pause in an answer that is still coming. */
const PAUSE_MS = 2000;
const KINDS = {
  [TimerKind.Once]: 'timeout',
  [TimerKind.Interval]: 'interval',
  [TimerKind.Passive]: 'passive',
} as const;

function describeTimer({ id, due, delay, kind, task, chain, followsRequest }: Timer, loadedAt: number): PendingTimer {
  const hasRun = chain.streak > 0;
  return {
    id,
    due,
    delay,
    kind: task.kind === 'render' ? 'frame' : task.kind === 'action' ? 'input' : KINDS[kind],
    lineStart: chain.startedAt,
    slept: chain.slept,
    repeats: chain.isRepeating,
    hasRun,
    polls: hasRun && followsRequest ? chain.lastFetched : undefined,
    followsUp: followsRequest && chain.startedAt > loadedAt,
  };
}

function kindOf({ purpose, conversation }: InFlight): PendingRequest['kind'] {
  if (purpose.kind !== 'script') return purpose.kind === 'image' ? 'image' : 'resource';
  return conversation ? 'stream' : purpose.api === 'beacon' ? 'beacon' : 'data';
}

/** What lies ahead of a tab, for an embedder that moves the clock itself. */
export class Agenda {
  /** Use `WindowGroup.agenda`. */
  constructor(private readonly tab: Tab) {}

  get now(): number {
    return this.tab.loop.now;
  }

  /** The date at which the clock stood at 0. */
  get epoch(): number {
    return this.tab.loop.epoch;
  }

  get tasksRun(): number {
    return this.tab.loop.tasksRun;
  }

  /** When the user last acted, or a document last began or finished loading. */
  get actedAt(): number {
    return this.tab.loop.actedAt;
  }

  /** When the tree last changed, or a response came. */
  get changedAt(): number {
    return this.tab.loop.changedAt;
  }

  /** When a repeating timer last changed the tree. */
  get animatedAt(): number {
    return this.tab.loop.animatedAt;
  }

  /** Whether the tab or a popup is on its way to a document, or has not yet parsed it and run its scripts. */
  get isLoading(): boolean {
    return this.tab.page.tops.some(
      ({ navigation, window: { load } }) =>
        navigation || load.phase === 'deferred' || (load.phase === 'parsing' && !load.isScriptCreated),
    );
  }

  get isIdle(): boolean {
    return this.tab.loop.isIdle;
  }

  /** Whether a driver has taken the clock off real time. */
  get runsFree(): boolean {
    return this.tab.virtualClock.budget !== null;
  }

  /** Whether no task is queued, but of lines without end that began before `since` or have had their time. */
  isAtRest(since: number): boolean {
    return !this.tab.page.guest.owesTurn && this.tab.loop.onlyRepeats(since);
  }

  /**
   * The next time at which something is due, and that time by the wall clock. A timer takes as long in real time as it
   * says, even if the clock was ahead when it was set. One that repeats takes up to twice that, to pay the lead back.
   */
  get next(): { due: number; wallDue: number } {
    const timer = this.tab.loop.timers.first();
    const giveUp = this.tab.requests.imagesExpectedUntil();
    if (!timer || giveUp < timer.due) return { due: giveUp, wallDue: giveUp };
    const { due, delay, chain } = timer;
    return { due, wallDue: due - Math.max(0, chain.credit - (chain.isRepeating ? delay : 0)) };
  }

  *timers(): Iterable<PendingTimer> {
    for (const timer of this.tab.loop.timers.live.values()) yield describeTimer(timer, this.tab.loop.loadedAt);
  }

  get firstTimer(): PendingTimer | undefined {
    const timer = this.tab.loop.timers.first();
    return timer && describeTimer(timer, this.tab.loop.loadedAt);
  }

  hasTimer(id: number): boolean {
    return this.tab.loop.hasTimer(id);
  }

  /** Those that the embedder keeps back are left out. */
  *requests(): Iterable<PendingRequest> {
    const { requests, loop } = this.tab;
    for (const [id, request] of requests.inFlight) {
      if (request.keptBack) continue;
      const { url, startedAt, chain, repeats, heldAt, credit } = request;
      // An answer to the user that comes piece by piece is followed to its end.
      const isReply = !request.conversation && chain.startedAt > loop.loadedAt && this.tab.isAnchored;
      const expectedUntil = Math.max(
        heldAt - credit,
        isReply && request.heardAt ? request.heardAt[1] + PAUSE_MS : -Infinity,
      );
      const isTalking = requests.isTalking(request);
      yield {
        id,
        url,
        kind: kindOf(request),
        startedAt,
        lineStart: chain.startedAt,
        repeats,
        expectedUntil,
        isTalking,
      };
    }
  }

  /** Moves the clock towards a time, but not past anything that is due. Only a driven page's moves while tasks are queued. */
  advance(to: number): void {
    const { loop, readsRealTime } = this.tab;
    if (this.runsFree || !(loop.isIdle || readsRealTime)) return;
    loop.now = Math.max(loop.now, Math.min(to, this.next.due));
  }

  /** Puts the clock forward past whatever is due, as a machine's sleep does, and sets the date. */
  reset(now: number, epoch: number): void {
    Object.assign(this.tab.loop, { now: Math.max(this.now, now), epoch });
  }
}
