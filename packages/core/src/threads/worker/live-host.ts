import { setTimeout as delay } from 'node:timers/promises';
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import type { NetRequest } from '@lb/net';
import type { Picture, PictureOptions, PrintOptions } from '@lb/paint';
import { type Embedder, type NetworkEvent, type RequestSource, WindowGroup } from '@lb/web';
import { LbError } from '../../model/errors.js';
import type { StorageChange } from '../../model/storage.js';
import { type FromWorker, Slot, type WorkerData } from '../messages.js';
import { realNow } from '../real-time.js';
import { createEmbedder } from './embedder.js';
import { type Sitter, sourceOf } from './pictures.js';
import type { Guest, Opening } from './serve.js';
import { Living } from './time/living.js';
import { Scheduler } from './time/scheduler.js';
import { TimeLimit } from './time/time-limit.js';
import { Timeline } from './time/timeline.js';
import { WallClock } from './time/wall-clock.js';

/** Lives beside a group in its worker, and hears all that happens there. It must not rely on promises: see `waitUntil`. */
export interface Agent extends Required<Pick<Embedder, 'hear' | 'dialog' | 'inspection'>> {
  /** Takes a message from the main thread. */
  receive(message: unknown): void;
  /** What the main thread should know of a request. A synchronous one has no id or source. */
  describeRequest(request: NetRequest, id?: number, source?: RequestSource): unknown;
  /** The group has stopped running for now. */
  rest(): void;
  close(): void;
}

export interface AgentHost {
  readonly group: WindowGroup;
  /** A task of the group is on the stack, as it is all through `waitUntil`. */
  readonly isRunning: boolean;
  post(message: unknown): void;
  hearSpans(listener: Embedder['span']): void;
  /** Does work that may run scripts, as a task of the group and within its limits. Throws if a limit ends it. */
  perform<T>(work: () => T): T;
  /**
   * Holds the group where it is, in mid-script if need be, while messages and the thread's other groups go on. Node's
   * own timers and promises stand still meanwhile. False if the group was closed instead.
   */
  waitUntil(isDone: () => boolean): boolean;
  /** Of a tab or popup, which goes on running while its images and fonts are loaded. */
  picture(top: number, options: PictureOptions, timeout?: number): Promise<Picture>;
  print(top: number, options: PrintOptions): Promise<Picture>;
}

export type CreateAgent = (host: AgentHost, init: unknown) => Agent;

const POLL_MS = 2;

const port = parentPort as MessagePort;

/** A tab whose agent gives it commands as they come. No call waits for it, so it only ever lives, and its clock never skips. */
export class LiveHost implements Guest, AgentHost {
  readonly group: WindowGroup;
  private readonly agent: Agent;
  private readonly embedder: Embedder;
  private readonly limit: TimeLimit;
  private readonly timeline: Timeline;
  private readonly scheduler: Scheduler;
  private isClosed = false;

  constructor(
    private readonly opening: Opening,
    createAgent: CreateAgent,
  ) {
    const { page, settings } = opening;
    const wall = new WallClock(settings.timeout);
    this.limit = new TimeLimit(page, settings, wall);
    const describe: Agent['describeRequest'] = (...args) => this.agent.describeRequest(...args);
    const embedder: Embedder = {
      ...createEmbedder(opening, { group: () => this.group, limit: this.limit, wall, describe }),
      served(event, request, source) {
        const about =
          event.kind === 'head' || event.kind === 'error'
            ? { request, source: describe(request, event.request, source) }
            : {};
        port.postMessage({ kind: 'served', page, event, ...about } satisfies FromWorker);
      },
      hear: (event) => this.agent.hear(event),
      dialog: (dialog) => this.agent.dialog(dialog),
      inspection: (note) => this.agent.inspection(note),
    };
    const group = new WindowGroup(embedder, { ...settings, clock: 'real', isDriven: true, downloads: 'all' });
    this.group = group;
    this.embedder = embedder;
    this.timeline = new Timeline(group.agenda, wall, (occurrence) => {
      if (occurrence.kind === 'network') group.receive(occurrence.event);
      else if (occurrence.kind === 'clock') group.agenda.reset(0, occurrence.epoch);
    });
    this.scheduler = new Scheduler(group, this.limit, {
      ran: () => this.agent.rest(),
      failed(error) {
        throw error;
      },
    });
    this.agent = createAgent(this, opening.live);
    this.scheduler.live(new Living(this.timeline, settings.timeout));
  }

  get isRunning(): boolean {
    return this.scheduler.isRunning;
  }

  post(message: unknown): void {
    port.postMessage({ kind: 'agent', page: this.opening.page, message } satisfies FromWorker);
  }

  hearSpans(listener: Embedder['span']): void {
    this.embedder.span = listener;
  }

  tell(message: unknown): void {
    this.agent.receive(message);
  }

  storageChanged(change: StorageChange): void {
    if (!this.isRunning) this.catchUp();
    this.group.storageChanged(change);
    this.scheduler.wake();
  }

  receive(event: NetworkEvent, at: number): void {
    this.timeline.post(event, at);
    this.scheduler.wake(at);
  }

  setQueued(isQueued: boolean, at: number): void {
    this.timeline.wall.pause(isQueued, at);
    this.scheduler.wake();
  }

  perform<T>(work: () => T): T {
    const { timeout } = this.opening.settings;
    this.catchUp();
    try {
      return this.scheduler.hold(timeout, () => this.group.perform(work, timeout));
    } finally {
      this.scheduler.wake();
    }
  }

  waitUntil(isDone: () => boolean): boolean {
    const { status } = workerData as WorkerData;
    this.limit.suspend(() => {
      while (!this.isClosed && !isDone()) {
        const received = receiveMessageOnPort(port);
        if (received) this.opening.handle(received.message);
        else if (!Scheduler.runOneByHand()) Atomics.wait(status, Slot.RunningPage, 0, POLL_MS);
      }
    });
    return !this.isClosed;
  }

  async picture(top: number, options: PictureOptions, timeout?: number): Promise<Picture> {
    return this.opening.pipeline.stages.painter.paint(await this.paintSource(top, timeout), options);
  }

  async print(top: number, options: PrintOptions): Promise<Picture> {
    return this.opening.pipeline.stages.painter.print(await this.paintSource(top), options);
  }

  close(): void {
    this.isClosed = true;
    this.scheduler.stop();
    this.agent.close();
    // A dialog may be holding one of its scripts further down the stack.
    if (this.isRunning) queueMicrotask(() => this.group.close());
    else this.group.close();
  }

  /** It comes once the task that asked for it is over. */
  private async paintSource(top: number, timeout = this.opening.settings.timeout) {
    const { group, limit } = this;
    const deadline = realNow() + timeout;
    const runUntil: Sitter['runUntil'] = async (isDone, timeout) => {
      this.scheduler.wake();
      for (const end = realNow() + timeout; !this.isClosed && !isDone() && realNow() < end; ) await delay(POLL_MS);
      if (this.isClosed) throw new LbError('CLOSED', 'the page is closed');
      setImmediate(() => this.scheduler.wake());
      return isDone();
    };
    return sourceOf({ group, limit, timeLeft: () => deadline - realNow(), runUntil }, group.window(top));
  }

  private catchUp(): void {
    const { timeline } = this;
    timeline.agenda.advance(Math.min(timeline.wall.now, timeline.nextAt));
    timeline.meetCall(timeline.hasLetters);
  }
}
