import type { NetworkEvent, WindowGroup } from '@lb/web';
import { LbError } from '../errors.js';
import type { Clock } from './clock.js';

/** How long a page runs before the thread's other pages and messages get a turn. */
const SLICE_MS = 25;

/** Turns a page's event loop, sharing the thread with other pages. */
export class Driver {
  runs = 0;
  private wake: (() => void) | undefined;
  private isClosed = false;

  constructor(
    private readonly group: WindowGroup,
    private readonly clock: Clock,
  ) {}

  receive(event: NetworkEvent): void {
    this.group.receive(event);
    this.wake?.();
  }

  /**
   * Runs the page until it has settled, or until `isDone` if given. False if time ran out first: the call's, which
   * stops the page, or `timeout` on the page's own clock, which does it no harm.
   */
  async run(isDone?: () => boolean, timeout = Number.POSITIVE_INFINITY): Promise<boolean> {
    const { group, clock } = this;
    const pauseAt = group.now + timeout;
    this.runs++;
    for (;;) {
      if (this.isClosed) throw new LbError('CLOSED', 'the page is closed');
      const limits = { sliceMs: SLICE_MS, timeLeftMs: clock.left(), patient: !!isDone, pauseAt, jumpsUntil: pauseAt };
      const state = clock.hold(() => group.run(limits));
      // Where a slice ends depends on the machine, so nothing may be decided there.
      const isAtRest = state.kind !== 'busy' || state.hasChanged;
      if (isDone ? isAtRest && isDone() : state.kind === 'settled') return true;
      if (state.kind === 'stopped' || group.now >= pauseAt) return false;
      if (state.kind === 'waiting') await this.sleep(Math.min(state.ms, clock.left()));
      // Yielding lets the events that have arrived together be handled in one run.
      await new Promise(setImmediate);
    }
  }

  close(): void {
    this.isClosed = true;
    this.wake?.();
    this.group.close();
  }

  private sleep(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.wake?.(), Math.max(1, Math.ceil(ms)));
      this.wake = () => {
        clearTimeout(timer);
        this.wake = undefined;
        resolve();
      };
    });
  }
}
