import type { NetworkEvent, WindowGroup } from '@lb/web';
import { LbError } from '../errors.js';
import type { Clock } from './clock.js';

/** How long a page runs before the thread's other pages and messages get a turn. */
const SLICE_MS = 25;

/** Turns a page's event loop, sharing the thread with other pages. */
export class Driver {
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

  /** Runs the page until it has settled, or until `isDone` if given. False if time ran out first. */
  async run(isDone?: () => boolean): Promise<boolean> {
    const { group, clock } = this;
    for (;;) {
      if (this.isClosed) throw new LbError('CLOSED', 'the page is closed');
      const state = clock.hold(() => group.run({ sliceMs: SLICE_MS, timeLeftMs: clock.left(), patient: !!isDone }));
      if (isDone ? clock.hold(isDone) : state.kind === 'settled') return true;
      if (state.kind === 'stopped') return false;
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
      const timer = setTimeout(resolve, Math.max(1, Math.ceil(ms)));
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
