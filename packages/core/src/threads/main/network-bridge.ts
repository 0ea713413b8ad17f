import { setTimeout as sleep } from 'node:timers/promises';
import { createRequest, type NetRequest, type NetResponse, type Requester } from '@lb/net';
import type { Cookie } from '@lb/net/cookies';
import type { NetworkEvent } from '@lb/web';
import { markupOfPdf, type PdfLimits } from '../../engine/pdf.js';
import { faultOf } from '../../model/errors.js';
import type { FromWorker } from '../messages.js';
import { realNow } from '../real-time.js';
import type { Profile } from './profile.js';
import type { PageThread } from './thread.js';

export interface Network {
  fetch(request: NetRequest, signal: AbortSignal, requester: Requester, source?: unknown): Promise<NetResponse>;
  readonly profile: Pick<Profile, 'answer' | 'cookieListeners'>;
  readonly settings?: PdfLimits;
}

type Asking = FromWorker & { kind: 'request' | 'syncRequest' };

interface Exchange {
  controller: AbortController;
  response: Promise<NetResponse>;
}

/** Posting a view copies the whole buffer behind it, which for a socket's chunk holds other responses too. */
const ownBytes = (bytes: Uint8Array) => (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes));

/** Carries one page's requests from its worker to the context's session, and the responses back. */
export class NetworkBridge {
  private readonly running = new Map<number, AbortController>();
  private readonly sockets = new Map<number, NetResponse['send']>();
  /** For each socket, when its last message goes out, while any is being held. */
  private readonly outgoing = new Map<number, Promise<void>>();
  /** The requests that wait for a connection which another page has. */
  private readonly queued = new Set<AbortController>();
  private early: (Exchange & { url: string }) | undefined;

  constructor(
    private readonly page: number,
    private readonly thread: PageThread,
    private readonly network: Network,
  ) {}

  /** Starts on a page's document before its worker asks, since the worker may be starting up or busy. */
  anticipate(url: string): void {
    const exchange = this.begin(createRequest(url, { yieldsToWorkers: true }));
    // The request that adopts the exchange reports its failure.
    exchange.response.catch(() => undefined);
    this.early = { ...exchange, url };
  }

  /** Takes the messages that are about requests. */
  receive(message: FromWorker): void {
    if (message.kind === 'request') void this.stream(message);
    else if (message.kind === 'syncRequest') void this.answerSync(message);
    else if (message.kind === 'question') this.answer(message);
    else if (message.kind === 'abort') this.abort(message.id);
    else if (message.kind === 'frame') this.sendFrame(message);
  }

  /** Calls off a document that was asked for ahead, unless the worker has taken it on. */
  dropAnticipated(): void {
    this.early?.controller.abort(null);
    this.early = undefined;
  }

  private sendFrame({ id, frame, delayMs }: FromWorker & { kind: 'frame' }): void {
    const before = this.outgoing.get(id);
    const send = () => this.sockets.get(id)?.(frame);
    if (!before && delayMs <= 0) {
      send();
      return;
    }
    const sent = Promise.all([before, sleep(delayMs)]).then(() => {
      if (this.outgoing.get(id) === sent) this.outgoing.delete(id);
      send();
    });
    this.outgoing.set(id, sent);
  }

  private async stream({ id, request, source, delayMs }: Asking): Promise<void> {
    const { controller, response } = this.adopt(request) ?? this.begin(request, source, delayMs);
    this.running.set(id, controller);
    try {
      const { head, body, send } = await response;
      if (send) this.sockets.set(id, send);
      this.post({ kind: 'head', request: id, head });
      for await (const bytes of body) {
        if (controller.signal.aborted) return;
        this.post({ kind: 'data', request: id, bytes: ownBytes(bytes) });
      }
      this.post({ kind: 'end', request: id });
    } catch (error) {
      this.post({ kind: 'error', request: id, ...faultOf(error) });
    } finally {
      this.abort(id);
    }
  }

  private answer({ id, question }: FromWorker & { kind: 'question' }): void {
    const controller = new AbortController();
    const end = (event: NetworkEvent) => {
      this.post(event);
      this.abort(id);
    };
    const tell = (answer: string | null) =>
      answer === null
        ? end({ kind: 'end', request: id })
        : this.post({ kind: 'data', request: id, bytes: new TextEncoder().encode(answer) });
    this.running.set(id, controller);
    const { profile, settings = {} } = this.network;
    const { signal } = controller;
    const answering =
      question.kind === 'pdf'
        ? markupOfPdf(question.bytes, settings, signal).then((answer) => [JSON.stringify(answer), null].forEach(tell))
        : profile.answer(question, tell, signal);
    answering.catch((error) => end({ kind: 'error', request: id, ...faultOf(error) }));
  }

  private post(event: NetworkEvent): void {
    if (this.running.has(event.request)) this.thread.deliver({ page: this.page, event, at: realNow() });
  }

  /** The worker is blocked and reads no messages, so the reply carries the cookies that were set meanwhile. */
  private async answerSync({ id, request, source, delayMs }: Asking): Promise<void> {
    const cookies: Cookie[] = [];
    const listener = (cookie: Cookie) => cookies.push(cookie);
    const { controller, response } = this.begin(request, source, delayMs);
    this.network.profile.cookieListeners.add(listener);
    this.running.set(id, controller);
    try {
      const { head, body } = await response;
      const chunks: Uint8Array[] = [];
      for await (const chunk of body) chunks.push(chunk);
      this.thread.replySync({ id, cookies, head, body: ownBytes(Buffer.concat(chunks)) });
    } catch (error) {
      this.thread.replySync({ id, cookies, fault: faultOf(error) });
    } finally {
      this.network.profile.cookieListeners.delete(listener);
      this.abort(id);
    }
  }

  /** Aborting a finished request frees a response that a plugin replaced unread. */
  private abort(id: number): void {
    this.running.get(id)?.abort(null);
    this.running.delete(id);
    this.sockets.delete(id);
  }

  close(): void {
    this.dropAnticipated();
    // Last first, or a lock would pass to one of the page's own requests that is about to go.
    for (const id of [...this.running.keys()].reverse()) this.abort(id);
  }

  private begin(request: NetRequest, source?: unknown, delayMs = 0): Exchange {
    const controller = new AbortController();
    const { signal } = controller;
    const onWait = (isWaiting: boolean) => this.noteWait(controller, isWaiting);
    const send = () => this.network.fetch(request, signal, { page: this, onWait }, source);
    return { controller, response: delayMs > 0 ? sleep(Math.ceil(delayMs), undefined, { signal }).then(send) : send() };
  }

  private noteWait(controller: AbortController, isWaiting: boolean): void {
    const { queued } = this;
    const wasQueued = queued.size > 0;
    if (isWaiting) queued.add(controller);
    else queued.delete(controller);
    if (isWaiting) controller.signal.addEventListener('abort', () => this.noteWait(controller, false));
    if (wasQueued !== queued.size > 0)
      this.thread.post({ kind: 'queued', page: this.page, isQueued: !wasQueued, at: realNow() });
  }

  private adopt(request: NetRequest): Exchange | undefined {
    const { early } = this;
    if (request.initiator !== null || request.url !== early?.url) return undefined;
    this.early = undefined;
    return early;
  }
}
