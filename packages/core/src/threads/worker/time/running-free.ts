import type { RunState, WindowGroup } from '@lb/web';
import type { Player } from '../../../history/player.js';
import type { Ending } from '../../../history/tape.js';
import type { Goal } from './scheduler.js';
import type { TimeLimit } from './time-limit.js';
import { isFulfilled, type Wait } from './wait.js';
import type { WallClock } from './wall-clock.js';

const NEVER = Number.POSITIVE_INFINITY;

/** A tab that may be following a tape. */
export interface Replayed {
  readonly group: WindowGroup;
  readonly limit: TimeLimit;
  readonly player: Player | undefined;
  /** Hands the tab what its tape says has come by now. True if the time ran out here. */
  takeFromPlayer(): boolean;
}

/** A call's wait on the virtual clock, whose timeout is on that clock too. A replay that has left its tape goes on so as well. */
export class RunningFree implements Goal {
  private readonly end: number;

  constructor(
    private readonly tab: Replayed,
    private readonly wall: WallClock,
    private readonly wait: Wait,
  ) {
    this.end = tab.group.now + (wait.timeout ?? NEVER);
  }

  prepare() {
    const { tab, end } = this;
    const timeLeftMs = tab.takeFromPlayer() ? 0 : tab.limit.left();
    const pauseAt = Math.min(end, tab.player?.nextAt ?? NEVER);
    return { timeLeftMs, patient: this.wait.isDone !== undefined, pauseAt, jumpsUntil: end };
  }

  review(state: RunState): Ending | number {
    const { group, player } = this.tab;
    if (isFulfilled(this.wait, state)) return { outcome: 'met' };
    if (!this.wait.isDone && state.kind === 'settled' && !player?.hasReady) {
      const held = [...group.agenda.requests()].filter(({ expectedUntil }) => expectedUntil <= group.now);
      return { outcome: 'met', owed: [], held: held.map(({ id }) => id) };
    }
    if (state.kind === 'stopped' || group.now >= this.end) return { outcome: 'unmet' };
    return state.kind === 'waiting' ? this.sleepFor(state.ms) : 0;
  }

  /** A replay takes no real time, unless it has nothing more to give. */
  private sleepFor(ms: number): number {
    const { group, limit, player } = this.tab;
    const nextAt = player?.nextAt ?? NEVER;
    if (player?.hasReady || (ms === NEVER && nextAt === NEVER && player?.hurry())) group.endWait(group.now);
    else if (player && (ms !== NEVER || nextAt !== NEVER)) group.endWait(nextAt);
    else {
      if (this.wall.isPaused) group.endWait(group.now);
      return Math.max(1, Math.min(ms, limit.left()));
    }
    return 0;
  }
}
