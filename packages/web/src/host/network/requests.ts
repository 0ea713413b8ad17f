import type { NodeId } from '@lb/dom';
import type { NetRequest, ResponseHead } from '@lb/net';
import { noteRelease, type Question } from '../context/questions.js';
import type { NetworkEvent, RequestSource } from '../embedder.js';
import { withClient } from '../emulation/emulation.js';
import type { Database } from '../indexeddb/database.js';
import { MAX_REQUESTS_IN_FLIGHT } from '../limits.js';
import type { Resource } from '../loading/resources.js';
import type { Navigation } from '../navigation/navigate.js';
import type { PdfLoad } from '../navigation/pdf.js';
import { type Offer, offerToWorker } from '../service-workers/interception.js';
import { tellRegistry } from '../service-workers/registry.js';
import type { Tab } from '../tab.js';
import { HORIZON_MS } from '../time/event-loop.js';
import type { Chain } from '../time/task.js';
import { Pacing } from './pacing.js';
import { contentTypeOf } from './request-init.js';

/** Who gets a request's events. */
export type Purpose =
  | {
      readonly kind: 'navigation';
      readonly frame: number;
      readonly navigation: Navigation;
      /** What the new document will be to service workers, once one has been told. */
      clientId?: string;
      /** What went to the network, and the redirect that it has left for the tab to follow. */
      sent?: NetRequest;
      redirect?: ResponseHead;
      pdf?: PdfLoad;
    }
  | { readonly kind: 'document' }
  /** The tab's turn at a database. Stopping a page's requests does not stop it. */
  | { readonly kind: 'lock'; readonly database: Database }
  | { readonly kind: 'question'; readonly question: Question; readonly callback: number; answer: string | null }
  | { readonly kind: 'download'; readonly frame: number }
  | { readonly kind: 'resource'; readonly resource: Resource }
  | { readonly kind: 'image'; readonly url: string; readonly elements: NodeId[]; bytes: Uint8Array; isOpaque?: boolean }
  /** A script's own request, whose events go to a callback in the guest. */
  | {
      readonly kind: 'script';
      readonly callback: number;
      readonly keepalive?: boolean;
      readonly api?: RequestSource['api'];
      /** The request that a service worker passes on with this one. */
      readonly passes?: number;
      /** An opaque response that is being kept. */
      hidden?: { readonly head: ResponseHead; readonly chunks: Uint8Array[] };
    };

export interface InFlight {
  readonly url: string;
  /** The request ends with this scope. */
  scope: number;
  purpose: Purpose;
  readonly chain: Chain;
  /** For Resource Timing, which leaves out a request with no type. */
  readonly initiatorType: string;
  readonly startedAt: number;
  /** The time on the page's clock after which the page no longer waits for it. */
  heldAt: number;
  /** How far the clock was ahead of the wall clock when `heldAt` was set. */
  credit: number;
  /** A repeating timer made it, or it asks again for what its line has just been told. */
  readonly repeats: boolean;
  /** The network has nothing more to send, though tasks may still be queued. */
  isDone: boolean;
  offer?: Offer;
  /** The embedder is keeping it back. This is how long the page will wait for it once it is sent. */
  keptBack?: { readonly patience: number };
  /** For a socket or event stream: the latest that `heldAt` may be, and the action that set it. */
  conversation?: { readonly endsAt: number; readonly action: number };
  /** When, by the wall clock, its last two messages or chunks came. */
  heardAt?: readonly [before: number, last: number];
}

/** A script's request or an image that takes longer than this is a long poll or a stream, or is not coming. */
const HELD_AFTER_MS = 5000;

/** An open socket or event stream keeps the page busy while it speaks at least this often... */
const QUIET_MS = 500;
/** ...and for no longer than this after it opens, or after the first frame that an action of the user makes it send. */
const CONVERSATION_MS = 3000;

const INITIATORS: Record<string, string | undefined> = { '': 'fetch', image: 'img', script: 'script', style: 'link' };

export function localHead(url: string, type: string, bytes: Uint8Array): ResponseHead {
  const headers: ResponseHead['headers'] = [
    ['content-length', String(bytes.length)],
    ['content-type', type],
  ];
  return { url, status: 200, statusText: 'OK', headers, redirected: false, type: 'basic' };
}

const isOpenEnded = (head: ResponseHead) => head.status === 101 || contentTypeOf(head).essence === 'text/event-stream';

/** The requests in flight. */
export class Requests {
  readonly inFlight = new Map<number, InFlight>();
  readonly pacing: Pacing;
  /** Requests of one task are side by side, and none follows from another. */
  private lastAsker: Chain | null = null;

  constructor(private readonly tab: Tab) {
    this.pacing = new Pacing(tab);
  }

  start(scope: number, request: NetRequest, purpose: Purpose, id = this.tab.nextId()): number {
    this.add(scope, request.url, purpose, request.mode === 'websocket' ? '' : INITIATORS[request.destination], id);
    const blob = request.url.startsWith('blob:') && this.tab.page.blobUrls.get(request.url.split('#')[0]);
    if (blob && request.method === 'GET') this.answer(id, blob.type, blob.bytes);
    else if (request.url.startsWith('blob:')) this.refuse(id, 'BLOB_NOT_FOUND', 'the blob URL has been revoked');
    else if (this.inFlight.size > MAX_REQUESTS_IN_FLIGHT)
      this.refuse(id, 'REQUEST_LIMIT', `more than ${MAX_REQUESTS_IN_FLIGHT} requests are in flight`);
    else if (!offerToWorker(this.tab.page, id, this.inFlight.get(id) as InFlight, request)) this.sendOn(id, request);
    return id;
  }

  /** Sends a request that no service worker answers. */
  sendOn(id: number, request: NetRequest): void {
    const { embedder, options } = this.tab;
    const inFlight = this.inFlight.get(id) as InFlight;
    const { purpose } = inFlight;
    inFlight.offer = undefined;
    if (options.offline && /^(http|ws)/.test(request.url)) {
      this.refuse(id, 'OFFLINE', 'the tab is offline');
      return;
    }
    const delayMs = this.pacing.delayOf(request);
    const sent = withClient(request, options);
    inFlight.credit -= delayMs;
    if (purpose.kind === 'navigation') [purpose.sent, sent.yieldsToWorkers] = [request, true];
    embedder.startRequest(id, sent, { ...this.sourceOf(inFlight), delayMs });
  }

  sourceOf({ scope, purpose }: InFlight): RequestSource {
    const { page } = this.tab;
    const owner = page.scopes.get(scope);
    const frame = (owner ? page.frameOfScope(owner) : page.topFrame).id;
    const serviceWorker = owner?.kind === 'worker' && owner.service ? scope : undefined;
    return {
      frame,
      serviceWorker,
      api: purpose.kind !== 'script' ? undefined : purpose.passes ? 'service-worker' : purpose.api,
    };
  }

  /** Registers a request that the caller will `answer` or `refuse` without the network. */
  add(scope: number, url: string, purpose: Purpose, initiatorType = '', id = this.tab.nextId()): number {
    const { chain, now, lead } = this.tab.loop;
    // Some libraries run their promises on timers of no delay, and such a line is no poll.
    let repeats =
      chain.isRepeating && (chain.lastDelay > 4 || chain.lastDelay < 0 || url.split('?')[0] === chain.lastFetched);
    let patience = purpose.kind === 'script' || purpose.kind === 'image' ? HELD_AFTER_MS : Number.POSITIVE_INFINITY;
    if (purpose.kind === 'script') {
      const [path] = url.split('?');
      if (chain.lastFetched === path && now - chain.startedAt > HORIZON_MS) patience = 0;
      repeats ||= chain.lastFetched === path && chain.hasAsked && chain !== this.lastAsker;
      this.lastAsker = chain;
      chain.lastFetched = path;
      chain.hasAsked = true;
    }
    // A worker may fetch a whole site as it is installed. That is waited for as long as a poll would be.
    const owner = this.tab.page.scopes.get(scope);
    repeats ||= owner?.kind === 'worker' && owner.service?.isInstalled === false;
    this.inFlight.set(id, {
      url,
      scope,
      purpose,
      chain,
      initiatorType,
      startedAt: now,
      heldAt: now + patience,
      credit: lead,
      repeats,
      isDone: false,
    });
    return id;
  }

  answer(request: number, type: string, bytes: Uint8Array): void {
    const { url } = this.inFlight.get(request) as InFlight;
    const head = localHead(url, type, bytes);
    this.receive({ kind: 'head', request, head });
    if (bytes.length > 0) this.receive({ kind: 'data', request, bytes });
    this.receive({ kind: 'end', request });
  }

  refuse(request: number, code: string, message: string): void {
    this.receive({ kind: 'error', request, code, message });
  }

  receive(event: NetworkEvent): void {
    const request = this.inFlight.get(event.request);
    if (!request) return;
    request.isDone = event.kind === 'end' || event.kind === 'error';
    if (event.kind === 'head' && request.purpose.kind === 'script' && isOpenEnded(event.head)) this.converse(request);
    const { loop } = this.tab;
    if (request.conversation) {
      // On the real clock a message can come at any time, and one that breaks a silence is seldom the last.
      if (this.tab.isAnchored && loop.now - loop.lead > (request.heardAt?.[1] ?? 0) + QUIET_MS) this.converse(request);
      request.heldAt = Math.min(loop.now + QUIET_MS, request.conversation.endsAt);
      request.credit = loop.lead;
    }
    if (event.kind === 'data')
      request.heardAt = [request.heardAt?.[1] ?? Number.NEGATIVE_INFINITY, loop.now - loop.lead];
    loop.changedAt = loop.now;
    loop.queue({ kind: 'network', event }, request.chain);
  }

  /** Sends a frame on a socket, and waits a moment for an answer. */
  send(id: number, frame: Uint8Array): void {
    const request = this.inFlight.get(id);
    if (!request?.conversation || request.isDone) return;
    if (request.conversation.action !== this.tab.actions) this.converse(request);
    request.heldAt = Math.min(this.tab.loop.now + QUIET_MS, request.conversation.endsAt);
    const delayMs = this.pacing.delayOf();
    request.credit = this.tab.loop.lead - delayMs;
    this.tab.embedder.sendFrame?.(id, frame, delayMs);
  }

  isTalking({ conversation, heardAt }: InFlight): boolean {
    if (!conversation || !heardAt) return false;
    const { now, lead } = this.tab.loop;
    const [before, last] = heardAt;
    return now - lead - last < QUIET_MS / 2 && last - before < QUIET_MS;
  }

  private converse(request: InFlight): void {
    request.conversation = { endsAt: this.tab.loop.now + CONVERSATION_MS, action: this.tab.actions };
  }

  /** Stops waiting for a request that has not been sent, or starts again. */
  keepBack(id: number, isKept: boolean): void {
    const request = this.inFlight.get(id);
    if (!request || isKept === !!request.keptBack) return;
    const { now, lead } = this.tab.loop;
    // To the wall clock's way of waiting, it is the release that makes the request.
    const chain = this.tab.isAnchored ? { ...this.tab.loop.chain } : request.chain;
    const patience = request.keptBack?.patience ?? request.heldAt - now;
    Object.assign(
      request,
      isKept
        ? { keptBack: { patience }, heldAt: 0 }
        : { keptBack: undefined, heldAt: now + patience, credit: lead, chain },
    );
    if (request.purpose.kind === 'script' && request.purpose.passes) this.keepBack(request.purpose.passes, isKept);
  }

  /** Fails what is under way as a lost connection would. Gives whether anything was. */
  lose(): boolean {
    const open = [...this.inFlight].filter(
      ([, { isDone, keptBack, purpose, offer }]) => !isDone && !keptBack && !offer && purpose.kind !== 'question',
    );
    if (open.length > 0) this.tab.beginAction();
    for (const [id, request] of open) {
      // Connecting again is no poll, however long ago the connection was made.
      Object.assign(request, { chain: { ...this.tab.loop.chain } });
      this.refuse(id, 'CONNECTION_FAILED', 'the connection was not copied with the page');
    }
    return open.length > 0;
  }

  abort(id: number): void {
    const request = this.inFlight.get(id);
    this.inFlight.delete(id);
    if (request && !request.isDone) this.tab.embedder.abortRequest(id);
    if (request?.offer && !request.isDone) this.withdraw(id, request, request.offer);
    if (request?.purpose.kind === 'question') noteRelease(this.tab, request.purpose.question);
  }

  private withdraw(request: number, inFlight: InFlight, offer: Offer): void {
    const event = { kind: 'error', request, code: 'ABORTED', message: 'the request was cancelled' } as const;
    if (offer.phase === 'answered') this.tab.embedder.served?.(event, offer.request, this.sourceOf(inFlight));
    tellRegistry(this.tab.page, offer.origin, ['aborted', request]);
  }

  abortAll(shouldAbort: (request: InFlight, id: number) => boolean = () => true): void {
    const { scopes, guest } = this.tab.page;
    for (const [id, request] of this.inFlight) {
      if (request.purpose.kind === 'lock' || !shouldAbort(request, id)) continue;
      // A script that still runs believes that it has its lock.
      if (request.purpose.kind === 'question' && scopes.has(request.scope) && guest.stopped === null) continue;
      // Such a request outlives its page, and no one hears the answer.
      const outlives = request.purpose.kind === 'script' && request.purpose.keepalive;
      if (outlives && request.offer?.phase === 'offered') this.sendOn(id, request.offer.request);
      if (outlives) this.inFlight.delete(id);
      else this.abort(id);
    }
  }

  get open(): number {
    return [...this.inFlight.values()].filter(({ conversation, keptBack }) => !conversation && !keptBack).length;
  }

  /** Until when the requests keep the page busy, if none is answered. */
  busyUntil(): number {
    let last = 0;
    for (const { heldAt } of this.inFlight.values()) {
      last = Math.max(last, heldAt);
      if (last === Number.POSITIVE_INFINITY) break;
    }
    return last;
  }

  /** When the next image is given up on. */
  imagesExpectedUntil(): number {
    let first = Number.POSITIVE_INFINITY;
    if (this.tab.options.isDriven) return first;
    for (const { purpose, heldAt, isDone } of this.inFlight.values())
      if (purpose.kind === 'image' && !isDone) first = Math.min(first, heldAt);
    return first;
  }

  /** An image that is not coming counts as broken, so that the page's `load` event need not wait for it. */
  giveUpOnImages(): void {
    const now = this.tab.loop.now;
    for (const [id, { url, purpose, heldAt, isDone }] of this.inFlight) {
      if (purpose.kind !== 'image' || isDone || heldAt > now) continue;
      const message = `no answer came in ${HELD_AFTER_MS / 1000} s`;
      this.tab.embedder.abortRequest(id);
      this.tab.warn('RESOURCE_FAILED', `${url} did not load: ${message}`);
      this.refuse(id, 'TIMEOUT', message);
    }
  }

  oldestUrl(): string | undefined {
    return [...this.inFlight.values()].find(({ purpose }) => purpose.kind !== 'question')?.url;
  }
}
