import type { PendingRequest, PendingTimer } from '@lb/core/engine';
import type { Ask } from '../in-page/work.js';
import type { CDPSession, Protocol } from '../protocol.js';

/** A script's request or an image that takes longer than this is a long poll or a stream, or is not coming. */
export const HELD_AFTER_MS = 5000;
/** An open socket or event stream keeps the page busy while it speaks at least this often... */
const QUIET_MS = 500;
/** ...and for no longer than this after it opens, or after the first frame that a call makes it send. */
const CONVERSATION_MS = 3000;
/** The longest pause in an answer that is still coming. */
const PAUSE_MS = 2000;
const NEVER = Number.POSITIVE_INFINITY;

/** Nothing that can be read comes of any other type. */
const KINDS: Partial<Record<Protocol.Network.ResourceType, PendingRequest['kind']>> = {
  Document: 'resource',
  Script: 'resource',
  Stylesheet: 'resource',
  Image: 'image',
  Font: 'image',
  XHR: 'data',
  Fetch: 'data',
  EventSource: 'data',
  WebSocket: 'data',
};

let lastId = 0;

/** A request or socket that the browser has told of, as `Patience` wants to know it. */
export class OpenRequest implements PendingRequest {
  readonly id = ++lastId;
  startedAt = performance.now();
  readonly firstUrl: string;
  kind: PendingRequest['kind'];
  lineStart = this.startedAt;
  repeats = false;
  expectedUntil: number;
  status: number | undefined;
  /** It is for the document that the user asked for, so its failure is the call's. */
  isAsked = false;
  endedAt = NEVER;
  /** What the page has said of it. A worker says nothing. */
  private ask: Ask | undefined;
  private conversationStart = 0;
  private heardAt: [before: number, last: number] = [-NEVER, -NEVER];
  private answeredAt = NEVER;

  constructor(
    readonly session: CDPSession,
    public url: string,
    readonly type: Protocol.Network.ResourceType,
    readonly place: { frameId?: string; loaderId?: string } = {},
  ) {
    this.firstUrl = url;
    // The browser tells no more of a worker's script if the worker is ended first, so that is given up on as an image is.
    const isForWorker = type === 'Script' && !place.loaderId;
    this.kind = isForWorker ? 'image' : (KINDS[type] ?? 'beacon');
    this.expectedUntil = this.kind === 'resource' ? NEVER : this.kind === 'beacon' ? 0 : this.startedAt + HELD_AFTER_MS;
  }

  get isTalking(): boolean {
    const [before, last] = this.heardAt;
    if (this.kind !== 'stream' || last < 0) return false;
    return performance.now() - last < QUIET_MS / 2 && last - before < QUIET_MS;
  }

  /** The browser never reports the end of a body that no script reads. */
  get isUnread(): boolean {
    const isQuiet = performance.now() > Math.max(this.answeredAt, this.heardAt[1]) + QUIET_MS;
    return this.type === 'Fetch' && (this.ask ? this.ask.isUnread && this.status !== undefined : isQuiet);
  }

  /** A real browser goes on waiting for it, but no call does. */
  get isGivenUp(): boolean {
    return this.kind === 'image' && performance.now() > this.expectedUntil;
  }

  /** A poll is no less pending while it waits for its answer, so it stands as a timer until that is overdue. */
  get timers(): PendingTimer[] {
    const { ask, id, lineStart, startedAt, kind } = this;
    const due = performance.now();
    if (!ask?.poll || kind !== 'data' || due > startedAt + HELD_AFTER_MS) return [];
    return [{ ...ask.poll, id: -id, due, kind: 'timeout', lineStart, repeats: true, hasRun: true }];
  }

  attribute(ask: Ask): void {
    if (!this.ask) {
      [this.startedAt, this.lineStart, this.repeats] = [ask.startedAt, ask.lineStart, ask.repeats];
      if (ask.isEndless && this.kind === 'data') this.expectedUntil = this.startedAt;
    }
    this.ask = ask;
  }

  answer(status: number, isStream: boolean): void {
    [this.status, this.answeredAt] = [status, performance.now()];
    if (!isStream || this.kind !== 'data') return;
    [this.kind, this.conversationStart] = ['stream', this.answeredAt];
    this.expectMore();
  }

  /** An answer to the user that comes piece by piece is followed to its end. */
  hear(isByUser: boolean): void {
    const [before, last] = [this.heardAt[1], performance.now()];
    this.heardAt = [before, last];
    // A message that breaks a silence is seldom the last.
    if (last > before + QUIET_MS) this.conversationStart = last;
    if (this.kind === 'stream') this.expectMore();
    else if (this.kind === 'data' && isByUser) this.expectedUntil = Math.max(this.expectedUntil, last + PAUSE_MS);
  }

  /** `since` is when the latest call began. */
  speak(since: number): void {
    if (this.conversationStart < since) this.conversationStart = performance.now();
    this.expectMore();
  }

  private expectMore(): void {
    this.expectedUntil = Math.min(performance.now() + QUIET_MS, this.conversationStart + CONVERSATION_MS);
  }
}
