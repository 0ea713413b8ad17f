import type { NetRequest } from '@lb/net';
import type { Embedder, NetworkEvent, RequestSource } from '@lb/web';
import type { HeldWrite } from '../../engine/engine.js';
import type { Journal } from '../../history/journal.js';
import type { Player } from '../../history/player.js';
import { type Fault, faultOf, LbError, toLbError } from '../../model/errors.js';
import type { PageHost } from './page-host.js';

/** A write that is being kept back, with what it takes to send it. */
export interface Held extends HeldWrite {
  readonly request: number;
  readonly send?: { request: NetRequest; source: RequestSource } | { frame: Uint8Array };
}

/** The writes that a tab has kept back. It is copied with the tab. */
export interface Holdings {
  count: number;
  list: Held[];
  /** The URL of each open socket. */
  sockets: Map<number, string>;
}

/** The id of a request that the page does not number. */
const SYNCHRONOUS = 0;

const isSafe = ({ method }: NetRequest) => method === 'GET' || method === 'HEAD';
/** The opcodes of text and of bytes. */
const isMessage = (frame: Uint8Array) => frame[0] === 1 || frame[0] === 2;

/**
 * Stands between a tab and the world. It writes what comes in to the journal, takes it from a player instead if there
 * is one, and keeps back a fork's writes.
 */
export class Outside {
  /** Answers for documents by URL, while a page is put together from stored markup. */
  markup: Map<string, string> | undefined;
  /** While a page is rebuilt, what it writes is already in its context. */
  isMuted = false;

  constructor(
    private readonly host: PageHost,
    private readonly world: Embedder,
  ) {}

  private get journal(): Journal {
    return this.host.journal;
  }

  private get player(): Player | undefined {
    return this.host.player;
  }

  embedder(): Embedder {
    const { world } = this;
    return {
      ...world,
      startRequest: (id, request, source) => this.start(id, request, source),
      abortRequest: (id) => {
        this.host.reporter.answer({
          kind: 'error',
          request: id,
          code: 'ABORTED',
          message: 'the request was cancelled',
        });
        this.host.holdings.sockets.delete(id);
        if (this.player) this.player.abort(id);
        else world.abortRequest(id);
      },
      sendFrame: (id, frame, delayMs) => {
        if (this.host.conduct.holdsWrites && isMessage(frame)) {
          this.hold(
            id,
            { method: 'SOCKET', url: this.host.holdings.sockets.get(id) ?? '', headers: [], body: frame.slice(1) },
            { frame },
          );
        } else if (!this.player) world.sendFrame?.(id, frame, delayMs);
      },
      fetchSync: (request, delayMs) => this.fetchSync(request, delayMs),
      readCookies: (url, top) => this.recall(`cookies ${url}`, () => world.readCookies(url, top), true),
      listCookies: (url, top) => this.recall(`cookie list ${url}`, () => world.listCookies?.(url, top) ?? [], true),
      writeCookie: (...args) => void (this.isMuted || world.writeCookie(...args)),
      readStorage: (origin) => this.readOnce(`storage ${origin}`) as [string, string][],
      readAreas: (prefix) => this.readOnce(`areas ${prefix}`) as [string, [string, string][]][],
      // Every navigation asks, so a tape holds only the answers that are yes.
      hasArea: (name) => {
        const has = this.player ? this.player.answer(`has ${name}`, true) !== undefined : !!world.hasArea?.(name);
        if (has) this.journal.answer(`has ${name}`, true);
        return has;
      },
      served: (event, request, { frame }) => {
        const { reporter } = this.host;
        if (event.kind === 'head') reporter.request(this.host.windowOf(frame), event.request, request);
        reporter.answer(event);
      },
      writeStorage: (...args) => void (this.isMuted || world.writeStorage(...args)),
      writeAreas: (change) => void (this.isMuted || world.writeAreas?.(change)),
      locks: {
        // A tape from before there were locks has no answer, and its page never waited.
        take: (area) => this.learn(`lock ${area}`, () => world.locks?.take(area)) ?? true,
        await: (area, id) => {
          const entry = this.journal.request(id, { method: 'LOCK', url: area, body: null });
          if (this.player) this.player.request(entry);
          else world.locks?.await(area, id);
        },
        release: (area) => world.locks?.release(area),
      },
      ask: (id, question) => {
        const url = question.kind === 'lock' ? `${question.origin} ${question.name}` : question.origin;
        const entry = this.journal.request(id, { method: `ASK ${question.kind}`, url, body: null });
        if (this.player) this.player.request(entry);
        else world.ask?.(id, question);
      },
      recall: (question, produce) => this.recall(question, produce),
      wallTime: () => (this.player ? this.host.group.now : this.host.wall.now),
      beginDocument: () => this.learn('date', () => world.beginDocument?.()) ?? this.host.group.agenda.epoch,
    };
  }

  /** Takes something from the world that a replay takes from its tape, or does without. */
  learn<T>(question: string, produce: () => T): T | undefined {
    return this.recall(question, () => (this.player ? undefined : produce()), true);
  }

  /** Notes what the tab has read of storage already, for a replay that begins here. */
  restateStorage(): void {
    for (const question of this.journal.past.asked) this.journal.answer(question, this.readStored(question));
  }

  release(id: number): void {
    const { holdings, group } = this.host;
    const held = holdings.list.find((each) => each.id === id);
    if (!held) throw new LbError('NO_MATCH', 'that request is no longer held');
    const { request, send } = held;
    if (!send)
      throw new LbError(
        'UNSUPPORTED',
        'a synchronous request has failed in the page already, and cannot be sent later',
      );
    if ('frame' in send && !this.host.holdings.sockets.has(request))
      throw new LbError('CLOSED', 'the socket of that message has closed');
    holdings.list = holdings.list.filter((each) => each !== held);
    group.keepBack(request, false);
    if ('frame' in send) this.player ?? this.world.sendFrame?.(request, send.frame, 0);
    else {
      this.host.reporter.request(this.host.windowOf(send.source.frame), request, send.request);
      this.send(request, send.request, { ...send.source, delayMs: 0 });
    }
  }

  private start(id: number, request: NetRequest, source: RequestSource): void {
    const { host } = this;
    host.reporter.request(host.windowOf(source.frame), id, request);
    if (request.mode === 'websocket') host.holdings.sockets.set(id, request.url.replace(/^http/, 'ws'));
    const markup = request.mode === 'navigate' ? this.markup?.get(request.url.split('#')[0]) : undefined;
    if (markup !== undefined) for (const event of documentEvents(id, request.url, markup)) host.group.receive(event);
    else if (host.conduct.holdsWrites && !isSafe(request)) {
      this.hold(id, request, { request, source });
      host.group.keepBack(id, true);
    } else this.send(id, request, source);
  }

  private send(id: number, request: NetRequest, source: RequestSource): void {
    const entry = this.journal.request(id, request);
    if (this.player) this.player.request(entry);
    else this.world.startRequest(id, request, source);
  }

  private hold(
    request: number,
    { method, url, headers, body }: Pick<NetRequest, 'method' | 'url' | 'headers' | 'body'>,
    send?: Held['send'],
  ): void {
    const { holdings } = this.host;
    holdings.list.push({
      id: ++holdings.count,
      request,
      method,
      url,
      headers: Object.fromEntries(headers),
      body,
      send,
    });
  }

  private fetchSync(request: NetRequest, delayMs: number): ReturnType<Embedder['fetchSync']> {
    if (this.host.conduct.holdsWrites && !isSafe(request)) {
      this.hold(SYNCHRONOUS, request);
      throw new LbError('BLOCKED', 'a fork holds back what would change the server');
    }
    const reply = this.recall(
      `${request.method} ${request.url}`,
      (): ReturnType<Embedder['fetchSync']> | { fault: Fault } => {
        try {
          if (this.player) {
            this.player.divergence ??= `the recording holds no answer to ${request.method} ${request.url}`;
            throw new LbError('NO_RESPONSE', 'the recording holds no answer to it');
          }
          const { head, body } = this.world.fetchSync(request, delayMs);
          return { head, body };
        } catch (error) {
          return { fault: faultOf(error) };
        }
      },
    );
    const { reporter } = this.host;
    reporter.request(this.host.windowOf(), SYNCHRONOUS, request);
    reporter.answer(
      'fault' in reply
        ? { kind: 'error', request: SYNCHRONOUS, ...reply.fault }
        : { kind: 'head', request: SYNCHRONOUS, head: reply.head },
    );
    if ('fault' in reply) throw toLbError(reply.fault);
    return reply;
  }

  private recall<T>(question: string, produce: () => T, isFleeting = false): T {
    const known = this.player?.answer(this.journal.hide(question), isFleeting);
    const value = known ? (known.value as T) : produce();
    this.journal.answer(question, value);
    return value;
  }

  private readOnce(question: string): unknown {
    this.journal.past.asked.push(question);
    return this.recall(question, () => this.readStored(question));
  }

  private readStored(question: string): unknown {
    const name = question.slice(question.indexOf(' ') + 1);
    if (question.startsWith('storage')) return [...this.world.readStorage(name)];
    return Array.from(this.world.readAreas?.(name) ?? [], ([area, items]) => [area, [...items]]);
  }
}

function documentEvents(request: number, url: string, html: string): NetworkEvent[] {
  const headers: [string, string][] = [['content-type', 'text/html; charset=utf-8']];
  return [
    { kind: 'head', request, head: { url, status: 200, statusText: 'OK', headers, redirected: false, type: 'basic' } },
    { kind: 'data', request, bytes: Buffer.from(html) },
    { kind: 'end', request },
  ];
}
