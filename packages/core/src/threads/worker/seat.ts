import type { NetworkEvent, TabImage } from '@lb/web';
import type { Journaling } from '../../history/deck.js';
import { Player } from '../../history/player.js';
import type { Start } from '../../history/tape.js';
import { faultOf, LbError } from '../../model/errors.js';
import type { PageSettings } from '../../model/options.js';
import type { StorageChange } from '../../model/storage.js';
import type { Answers, Call, SeatCalls } from '../calls.js';
import type { CallResult } from '../messages.js';
import { captureOf, copyOf, digestOf, replace } from './copying.js';
import { PageHost } from './page-host.js';
import type { Guest, Opening } from './serve.js';
import { imageOf, putToSleep, type Sleeper } from './sleep.js';
import { TimeLimit } from './time/time-limit.js';
import type { Letter } from './time/timeline.js';
import { WallClock } from './time/wall-clock.js';

/** A sleeping tab wakes to take this many messages, rather than let them pile up. */
const INBOX_SIZE = 1000;
/** What the watchdog allows for copying a tab, whatever its time limit. */
const COPY_MS = 30_000;

/** This thread's tabs that are awake and between calls, the longest idle first. */
const idle = new Set<Seat>();

/** A tab's place in its worker. The tab in it may be asleep as bytes, or be replaced by a copy of another. */
export class Seat implements Guest {
  readonly wall: WallClock;
  readonly limit: TimeLimit;
  journaling: Journaling | undefined;
  player: Player | undefined;
  host: PageHost | undefined;
  private isClosed = false;
  private isInCall = false;
  private sleep: { tab: Sleeper; inbox: Letter[]; usesStorage: boolean } | undefined;

  constructor(readonly opening: Omit<Opening, 'live' | 'handle'>) {
    // The pages ahead in a queue may each take as long as this one could.
    this.wall = new WallClock(2 * opening.settings.timeout);
    this.limit = new TimeLimit(opening.page, opening.settings, this.wall);
  }

  /** A HAR file has a date but no server that keeps time. */
  get clock(): PageSettings['clock'] {
    return this.journaling?.epoch === undefined ? this.opening.settings.clock : 'virtual';
  }

  get scriptEngine() {
    return this.opening.pipeline.stages.scriptEngine;
  }

  follow(journaling: Journaling): void {
    this.player = journaling.tape && new Player(journaling.tape);
    this.journaling = { ...journaling, tape: undefined };
  }

  /** `at` is the real time at which it was made. */
  async call(window: number, call: Call, at: number): Promise<CallResult> {
    if (call.command === 'hibernate' && this.sleep) return { value: true, states: {}, news: [] };
    const outcome: Pick<CallResult, 'value' | 'fault'> = {};
    idle.delete(this);
    this.isInCall = true;
    this.limit.start();
    try {
      const host = this.awake();
      await host.driver.arrive(call.command, at);
      outcome.value = await this.perform(host, window, call);
    } catch (error) {
      outcome.fault = faultOf(error);
    }
    this.isInCall = false;
    const result = { ...outcome, ...(this.host?.conclude() ?? { states: {}, news: [] }) };
    this.limit.stop();
    if (this.host) this.rest();
    return result;
  }

  cancel(): void {
    if (this.isInCall) this.host?.driver.cancel();
  }

  receive(event: NetworkEvent, at: number): void {
    if (this.sleep) this.keep({ occurrence: { kind: 'network', event }, at });
    else this.host?.driver.receive(event, at);
  }

  storageChanged(change: StorageChange): void {
    const occurrence = { kind: 'storage', change } as const;
    if (this.sleep?.usesStorage) this.keep({ occurrence, at: 0 });
    else if (this.host?.usesStorage && !this.host.player) this.host.driver.interrupt(occurrence);
  }

  setQueued(isQueued: boolean, at: number): void {
    this.wall.pause(isQueued, at);
    this.host?.driver.wake();
  }

  /** Puts a host in the place of the last, where the network's answers will find it. */
  install(from?: TabImage | Start, player?: Player): PageHost {
    if (this.isClosed) throw new LbError('CLOSED', 'the page is closed');
    const host = new PageHost(this, from, player);
    this.host?.reporter.flush(this.host.journal.take());
    this.host?.close();
    this.host = host;
    this.anchor();
    return host;
  }

  /** A copy goes on from where its original stood, with any lead that the original has not paid back by now. */
  anchor(): void {
    const { agenda, options } = (this.host as PageHost).group;
    const { now, epoch } = agenda;
    const lead = epoch + now - Date.now();
    // A virtual clock owes nothing. If the copy is to keep real time, its date is put back instead.
    this.wall.set(lead > 0 && options.clock === 'real' ? now - lead : now);
  }

  close(): void {
    this.isClosed = true;
    idle.delete(this);
    this.host?.close();
    this.host = this.sleep = undefined;
  }

  /** The tab, made or woken if need be. */
  private awake(): PageHost {
    const { sleep } = this;
    if (!sleep) return this.host ?? this.install();
    this.host = new PageHost(this, imageOf(sleep.tab, this.scriptEngine));
    this.sleep = undefined;
    this.host.driver.wakeFromSleep(sleep.inbox);
    return this.host;
  }

  private perform(host: PageHost, window: number, call: Call): unknown {
    const copying = <T>(work: () => T) => this.limit.hold(COPY_MS, work);
    const own: Answers<keyof SeatCalls> = {
      copy: () => copying(() => copyOf(host, window)),
      capture: () => copying(() => captureOf(host, window)),
      digest: () => copying(() => digestOf(host, window)),
      replace: (replacement) => replace(this, replacement),
      hibernate: () => this.hibernate(),
    };
    const isOwn = (each: Call): each is Call<keyof SeatCalls> => Object.hasOwn(own, each.command);
    return isOwn(call) ? Reflect.apply(own[call.command], own, call.args) : host.perform(window, call);
  }

  private hibernate(): boolean {
    const { host } = this;
    if (!host || host.group.isParsing || host.group.usesLocks) return false;
    const tab = this.limit.hold(COPY_MS, () => putToSleep(host.save(), this.scriptEngine));
    this.sleep = { tab, inbox: host.driver.timeline.takeLetters(), usesStorage: !this.player && host.usesStorage };
    this.host = undefined;
    host.reporter.flush(host.journal.take());
    host.driver.stop();
    host.group.discard();
    return true;
  }

  private keep(letter: Letter): void {
    if ((this.sleep?.inbox.push(letter) ?? 0) < INBOX_SIZE) return;
    this.awake();
    this.rest();
  }

  private rest(): void {
    this.host?.driver.release();
    idle.add(this);
    for (const seat of idle) {
      if (idle.size <= this.opening.settings.awakePages) break;
      idle.delete(seat);
      try {
        if (seat.scriptEngine.baseImage && !seat.host?.driver.isInConversation) seat.hibernate();
      } catch (error) {
        seat.host?.group.warn('INTERNAL_ERROR', `the page could not hibernate: ${faultOf(error).message}`);
      }
    }
  }
}
