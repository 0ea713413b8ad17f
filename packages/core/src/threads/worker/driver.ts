import type { NetworkEvent, RunState, TopWindow } from '@lb/web';
import type { Ending, Occurrence } from '../../history/tape.js';
import { cancelled, faultOf, LbError } from '../../model/errors.js';
import type { CallName } from '../calls.js';
import { realNow } from '../real-time.js';
import type { PageHost } from './page-host.js';
import { CatchingUp, Living } from './time/living.js';
import { Playback } from './time/playback.js';
import { type Replayed, RunningFree } from './time/running-free.js';
import { type Goal, Scheduler } from './time/scheduler.js';
import { Settling, type Subject } from './time/settling.js';
import { type Letter, Timeline } from './time/timeline.js';
import type { Wait } from './time/wait.js';

/** How long, on its own clock, a page that is about to stand still gets to end its transactions. */
const TRANSACTION_MS = 5000;
/** The calls that have no use for a document which is on its way. */
const LEAVING = new Set<CallName>(['goto', 'reload', 'traverse', 'closeWindow', 'replace', 'reconnect', 'hibernate']);

/** Chooses what a tab's scheduler runs it for, and writes down what a replay could not work out. */
export class Driver implements Replayed {
  readonly timeline: Timeline;
  runs = 0;
  private readonly scheduler: Scheduler;
  /** When the call in progress began, on the page's clock. */
  private since = 0;
  /** Why it may not run for the call in progress. */
  private refusal: LbError | undefined;

  constructor(private readonly host: PageHost) {
    const { group, limit, wall } = host;
    this.timeline = new Timeline(group.agenda, wall, (occurrence) => this.hand(occurrence));
    this.scheduler = new Scheduler(group, limit, {
      ran: (state, isInCall) => this.ran(state, isInCall),
      failed(error) {
        group.warn('INTERNAL_ERROR', `lb failed between calls: ${faultOf(error).message}`);
        host.tell();
      },
    });
  }

  get group() {
    return this.host.group;
  }

  get limit() {
    return this.host.limit;
  }

  get player() {
    return this.host.player;
  }

  /** Whether the tab keeps real time, which one that follows a tape does not. */
  get isLive(): boolean {
    return this.group.options.clock === 'real' && !this.player;
  }

  /** `at` is the real time at which it came. */
  receive(event: NetworkEvent, at: number): void {
    if (this.isLive) this.timeline.post(event, at);
    else this.hand({ kind: 'network', event });
    this.scheduler.wake(at);
  }

  /** For what cannot wait its turn. */
  interrupt(occurrence: Occurrence): void {
    const { timeline } = this;
    if (this.isLive && !timeline.hasLetters) timeline.agenda.advance(timeline.wall.now);
    this.group.endWait();
    this.hand(occurrence);
    this.scheduler.wake();
  }

  wake(): void {
    this.scheduler.wake();
  }

  /** Takes what came while the tab slept. Storage is brought up to date first, since the tab may write to it at once. */
  wakeFromSleep(letters: readonly Letter[]): void {
    const canWait = ({ occurrence }: Letter) => this.isLive && occurrence.kind !== 'storage';
    for (const letter of letters) if (!canWait(letter)) this.hand(letter.occurrence);
    if (this.isLive) this.timeline.wake(letters.filter(canWait));
  }

  /** Whether a server or another tab expects to hear from it, or it has yet to take what one has said. */
  get isInConversation(): boolean {
    const { agenda, hasLetters } = this.timeline;
    const hasStream = () => [...agenda.requests()].some(({ kind }) => kind === 'stream');
    return this.isLive && (hasLetters || this.group.usesWebLocks || hasStream());
  }

  /** Leaves the tab to itself until the next call. */
  release(): void {
    if (this.refusal?.code === 'CLOSED' || !this.isLive) return;
    const living = new Living(this.timeline, this.limit.settings.timeout);
    this.scheduler.live(living, living.idleMs);
  }

  /** Begins a call that was made at a real time, by bringing the tab up to that moment. */
  async arrive(command: CallName, at: number): Promise<void> {
    const { host, timeline, player } = this;
    const { agenda } = timeline;
    this.standStill();
    const isNew = host.journal.past.lineage?.length === 0;
    if (player) await this.playUntil(isNew ? undefined : player.visit(command));
    else if (this.isLive && !isNew) {
      const goal = new CatchingUp(timeline, this.limit, at, !LEAVING.has(command));
      if (!goal.tryAtOnce()) await this.pursue(goal);
      timeline.meetCall();
    }
    if (!isNew) host.journal.add({ kind: 'visit', at: agenda.now, command });
    this.since = agenda.now;
  }

  /** Takes a tab that has made its tape's last call on to a later time. */
  playOn(time: number): Promise<void> {
    this.standStill();
    this.player?.lift();
    return this.playUntil(time);
  }

  private standStill(): void {
    this.scheduler.stop();
    if (this.refusal?.code !== 'CLOSED') this.refusal = undefined;
  }

  /** A virtual clock has stood still since the last call, and only what has come meanwhile is handed over. */
  private async playUntil(time: number | undefined): Promise<void> {
    const { player, group } = this;
    if (!player || time === undefined) return;
    if (group.options.clock === 'real') await this.pursue(new Playback(this, player, time));
    else this.takeFromPlayer();
  }

  /** Runs the tab until it has settled, or until the wait is over. False if time ran out first. */
  async run(top: TopWindow, wait: Wait = {}): Promise<boolean> {
    const { group, host } = this;
    const { agenda } = group;
    const { tasksRun } = agenda;
    let ending: Ending | undefined;
    this.runs++;
    host.journal.add({ kind: 'turn' });
    this.player?.turn();
    try {
      ending = await (this.isLive ? this.settle(top, wait) : this.runWithoutWallClock(wait));
      if (group.options.clock !== 'real' && group.usesLocks) await this.endTransactions();
      host.verdict.note(top, ending);
      return ending.outcome === 'met';
    } finally {
      group.endWait(group.now);
      const isTaped = group.options.clock === 'real';
      const taped = { ...(ending ?? { outcome: 'unmet' }), at: agenda.now, tasks: agenda.tasksRun - tasksRun };
      host.journal.add(isTaped ? { kind: 'turn', ending: taped } : { kind: 'turn' });
      this.player?.turn();
    }
  }

  takeFromPlayer(): boolean {
    let isOutOfTime = false;
    for (const { at: _, ...occurrence } of this.player?.due(this.group.now) ?? []) {
      if (occurrence.kind === 'timeout') isOutOfTime = true;
      else this.hand(occurrence);
    }
    return isOutOfTime;
  }

  cancel(): void {
    this.hand({ kind: 'cancel' });
  }

  /** The tab runs no more. */
  stop(): void {
    this.refusal = new LbError('CLOSED', 'the page is closed');
    this.scheduler.stop(this.refusal);
  }

  private async settle(top: TopWindow, wait: Wait): Promise<Ending> {
    const { host, timeline, limit, group } = this;
    const subject: Subject = {
      since: this.since,
      stale: host.verdict.stale,
      signs: (mayLook) => host.verdict.signs(top, mayLook),
      timeOut: () =>
        this.ran(
          this.scheduler.hold(0, () => group.run({ sliceMs: 0, timeLeftMs: 0, patient: false })),
          true,
        ),
    };
    limit.extend(wait.timeout ?? 0);
    try {
      return await this.pursue(new Settling(timeline, limit, subject, wait, realNow() + (wait.timeout ?? Infinity)));
    } finally {
      timeline.dropLag();
    }
  }

  /** A page that has done just as its tape says ends as that says. */
  private async runWithoutWallClock(wait: Wait): Promise<Ending> {
    const { player, group } = this;
    const { ending } = player ?? {};
    if (player && ending) {
      const { tasksRun } = group.agenda;
      const played = await this.pursue(new Playback(this, player, ending.at));
      if (played.outcome !== 'met') return played;
      // A placeholder may have more keys than its password had.
      const isTyping = ending.outcome === 'met' && [...group.agenda.timers()].some(({ kind }) => kind === 'input');
      const isSame = group.agenda.tasksRun - tasksRun === ending.tasks && !isTyping;
      if (wait.isDone ? wait.isDone() : isSame) return wait.isDone ? played : ending;
      if (isSame && ending.outcome !== 'met') return ending;
    }
    return this.pursue(new RunningFree(this, this.timeline.wall, wait));
  }

  /** On the virtual clock a page stands still between calls, and must not keep other tabs from a database meanwhile. */
  private async endTransactions(): Promise<void> {
    if (this.limit.left() <= 0 || !this.host.outside.learn('ends transactions', () => true)) return;
    const wait = { isDone: () => !this.group.usesLocks, timeout: TRANSACTION_MS };
    await this.pursue(new RunningFree(this, this.timeline.wall, wait));
  }

  private async pursue(goal: Goal): Promise<Ending> {
    if (this.refusal) throw this.refusal;
    return this.scheduler.pursue(goal);
  }

  private ran(state: RunState, isInCall: boolean): void {
    if (state.kind === 'stopped') this.host.journal.add({ kind: 'timeout', at: this.group.now });
    if (!isInCall) this.host.tell();
  }

  private hand(occurrence: Occurrence): void {
    const { group, host } = this;
    const before = group.now;
    if (occurrence.kind === 'network') host.receive(occurrence.event);
    else if (occurrence.kind === 'storage' && !host.usesStorage) return;
    else if (occurrence.kind === 'storage') group.storageChanged(occurrence.change);
    else if (occurrence.kind === 'clock') group.agenda.reset(occurrence.to ?? 0, occurrence.epoch);
    else if (occurrence.kind === 'cancel') {
      group.cancelActions();
      this.refusal ??= cancelled();
      this.scheduler.stop(this.refusal);
      // A call that is taken back while the page catches up has not begun, and a replay does not make it.
      if (!host.journal.isInCall) return;
    }
    host.journal.add({ ...occurrence, at: occurrence.kind === 'clock' ? before : group.now });
  }
}
