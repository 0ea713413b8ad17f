import type { Session } from './session.js';

const MOST_EVENTS = 500_000;

/** Events in the Trace Event Format, gathered from every page for one session. */
export class Trace {
  readonly events: object[] = [];
  hasLostEvents = false;

  constructor(
    readonly session: Session,
    readonly asStream: boolean,
  ) {}

  add(events: readonly object[]): void {
    if (this.events.length < MOST_EVENTS) for (const event of events) this.events.push(event);
    else this.hasLostEvents = true;
  }
}
