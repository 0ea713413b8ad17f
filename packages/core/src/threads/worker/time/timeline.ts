import type { Agenda, NetworkEvent } from '@lb/web';
import type { Occurrence } from '../../../history/tape.js';
import type { WallClock } from './wall-clock.js';

/** A page may be this far behind the wall clock and catch up. Any more is lb's own delay, and is taken off its clock. */
export const MOST_LAG_MS = 250;
/** A page that wakes lives through this much of the time that it slept, so that what was overdue can have its effect. */
const RELIVED_MS = 1000;

/** How far off a page's date may be when a call begins. */
const CALL_TOLERANCE_MS = 50;

/** `at` is a real time. */
export interface Letter {
  readonly occurrence: Occurrence;
  readonly at: number;
}

/**
 * Leads a tab on the real clock through what has happened, in the order in which it did, however late the thread gets to
 * it. So a response that came in time still beats the page's timeout.
 */
export class Timeline {
  private inbox: Letter[] = [];
  private taken = 0;

  /** `hand` gives the tab something, at the time that its clock shows. */
  constructor(
    readonly agenda: Agenda,
    readonly wall: WallClock,
    private readonly hand: (occurrence: Occurrence) => void,
  ) {}

  get hasLetters(): boolean {
    return this.taken < this.inbox.length;
  }

  /** The time by the wall clock at which there is next something to do. */
  get nextAt(): number {
    const letter = this.inbox[this.taken];
    return Math.min(this.agenda.next.wallDue, letter ? this.wall.at(letter.at) : Number.POSITIVE_INFINITY);
  }

  post(event: NetworkEvent, at: number): void {
    this.inbox.push({ occurrence: { kind: 'network', event }, at });
  }

  /** Takes what came while the tab slept. Then its clock is put forward, so that an interval runs once and not for each time missed. */
  wake(letters: readonly Letter[]): void {
    const { agenda, wall } = this;
    const reset = { kind: 'clock', epoch: agenda.epoch, to: wall.now - RELIVED_MS } as const;
    const occurrences = [...letters.map(({ occurrence }) => occurrence), ...(reset.to > agenda.now ? [reset] : [])];
    this.inbox = occurrences.map((occurrence) => ({ occurrence, at: Number.NEGATIVE_INFINITY }));
  }

  /** Gives up what the tab has not been handed. */
  takeLetters(): Letter[] {
    return this.inbox.splice(this.taken);
  }

  /** Goes to the next thing to do and gives true, or if there is none by that time on the wall clock, goes there. */
  step(to: number): boolean {
    const { agenda, wall } = this;
    const letter = this.inbox[this.taken];
    const { due, wallDue } = agenda.next;
    const cameAt = letter ? wall.at(letter.at) : Number.POSITIVE_INFINITY;
    if (Math.min(cameAt, wallDue) > to) {
      agenda.advance(to);
      return false;
    }
    agenda.advance(cameAt <= wallDue ? cameAt : due);
    if (cameAt <= wallDue) this.handNext();
    return true;
  }

  /** A page that is never idle would never get to `step`. */
  feedIfBusy(to: number): void {
    if (this.agenda.isIdle && !this.agenda.runsFree) return;
    this.agenda.advance(to);
    while (this.hasLetters && this.inbox[this.taken].occurrence.kind === 'network') this.handNext();
    if (this.hasLetters && this.agenda.isAtRest(Number.POSITIVE_INFINITY)) this.handNext();
  }

  /** Takes off the wall clock what the page is too far behind to catch up. */
  dropLag(): void {
    this.wall.forgive(this.agenda.now + MOST_LAG_MS);
  }

  /** Readies the clock and the date for a call. With `keepsLag` the page has yet to take what came before it. */
  meetCall(keepsLag = false): void {
    if (!keepsLag) this.dropLag();
    this.mendDate(CALL_TOLERANCE_MS);
  }

  /** Puts the page's date right if lb's delays, or a restore, have left it further off than this. Its timers are not affected. */
  private mendDate(toleranceMs: number): void {
    const { agenda, wall } = this;
    const epoch = Math.round(Date.now() - wall.now);
    if (Math.abs(epoch - agenda.epoch) > toleranceMs && !agenda.runsFree) this.hand({ kind: 'clock', epoch });
  }

  /** As `mendDate`, but not while an answer is expected, since the page may be timing it by the date. */
  mendDateIfFree(toleranceMs: number): void {
    const { now } = this.wall;
    if (Math.abs(Date.now() - now - this.agenda.epoch) <= toleranceMs || this.hasLetters || !this.agenda.isIdle) return;
    if ([...this.agenda.requests()].every(({ expectedUntil }) => expectedUntil <= now)) this.mendDate(toleranceMs);
  }

  private handNext(): void {
    const { occurrence } = this.inbox[this.taken++];
    if (!this.hasLetters || this.taken > 4096) {
      this.inbox = this.inbox.slice(this.taken);
      this.taken = 0;
    }
    this.hand(occurrence);
  }
}
