import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import type { NetRequest } from '@lb/net';
import { type Cookie, CookieReplica, changesBetween } from '@lb/net/cookies';
import type { Embedder, RequestSource, WindowGroup } from '@lb/web';
import { LbError, toLbError } from '../../model/errors.js';
import { applyStorageChange, type StorageChange, type StorageData } from '../../model/storage.js';
import {
  type ContextChange,
  type FromWorker,
  Slot,
  type SyncReply,
  type ToWorker,
  type WorkerData,
} from '../messages.js';
import { type LockListener, Locks } from './locks.js';
import type { Opening } from './serve.js';
import type { TimeLimit } from './time/time-limit.js';
import type { WallClock } from './time/wall-clock.js';

/** A context's cookies and storage, copied here so that scripts never wait for the main thread. */
export interface ContextReplica {
  readonly id: number;
  readonly cookies: CookieReplica;
  readonly storage: StorageData;
  readonly locks: Locks;
  /** Its pages on this thread, by id. */
  readonly tabs: Map<number, { storageChanged(change: StorageChange): void }>;
}

const post = (message: FromWorker | ContextChange) => (parentPort as MessagePort).postMessage(message);

export function createReplica(
  { context: id, cookies, storage, isAlone }: ToWorker & { kind: 'context' },
  listener: LockListener,
): ContextReplica {
  return {
    id,
    storage,
    locks: new Locks(id, isAlone, post, listener),
    tabs: new Map(),
    cookies: new CookieReplica(cookies, (cookie) => post({ kind: 'cookie', context: id, cookie })),
  };
}

/** Applies a change that `source`, or a page on another thread, has made. */
export function changeStorage(context: ContextReplica, change: StorageChange, source?: number): void {
  for (const [page, tab] of context.tabs) if (page !== source) tab.storageChanged(change);
  applyStorageChange(context.storage, change);
}

/** Makes these the context's cookies. */
export function replaceCookies({ id, cookies: replica }: ContextReplica, cookies: readonly Cookie[]): void {
  for (const cookie of changesBetween(replica.all(), cookies)) post({ kind: 'cookie', context: id, cookie });
}

/** Synchronous requests count down, so that their ids never meet the page's own. */
let lastSyncId = 0;

function awaitReply(asking: FromWorker & { id: number; request: NetRequest }, timeoutMs: number): SyncReply {
  const { status, syncPort } = workerData as WorkerData;
  const deadline = performance.now() + timeoutMs;
  const { page, id, request } = asking;
  post(asking);
  for (;;) {
    const replies = Atomics.load(status, Slot.SyncReplies);
    const reply: SyncReply | undefined = receiveMessageOnPort(syncPort)?.message;
    if (reply?.id === id) return reply;
    if (!reply && Atomics.wait(status, Slot.SyncReplies, replies, deadline - performance.now()) === 'timed-out') {
      post({ kind: 'abort', page, id });
      throw new LbError('TIMEOUT', `the page ran out of time while waiting for ${request.url}`);
    }
  }
}

export interface Surroundings {
  /** It is made after its embedder. */
  group(): WindowGroup;
  readonly limit: TimeLimit;
  readonly wall: WallClock;
  /** What the main thread should know of a request. A synchronous one has no id or source. */
  describe(request: NetRequest, id?: number, source?: RequestSource): unknown;
}

/** The outside world, as one page's `WindowGroup` sees it. */
export function createEmbedder(
  { page, context, pipeline }: Pick<Opening, 'page' | 'context' | 'pipeline'>,
  { group, limit, wall, describe }: Surroundings,
): Embedder {
  const { status } = workerData as WorkerData;
  const writeAreas = (change: StorageChange) => {
    changeStorage(context, change, page);
    post({ kind: 'storage', context: context.id, change });
  };
  // However late the thread has made the page, its server gets all the time that the page allows it.
  const startTiming = () => wall.forgive(group().now);
  return {
    ...pipeline.stages,
    startRequest(id, request, source) {
      startTiming();
      post({ kind: 'request', page, id, request, source: describe(request, id, source), delayMs: source.delayMs ?? 0 });
    },
    abortRequest: (id) => post({ kind: 'abort', page, id }),
    ask(id, question) {
      startTiming();
      post({ kind: 'question', page, id, question });
    },
    sendFrame(id, frame, delayMs) {
      startTiming();
      post({ kind: 'frame', page, id, frame, delayMs });
    },
    fetchSync(request, delayMs) {
      const asking = {
        kind: 'syncRequest',
        page,
        id: --lastSyncId,
        request,
        source: describe(request),
        delayMs,
      } as const;
      const reply = awaitReply(asking, limit.holdLeft());
      for (const cookie of reply.cookies) context.cookies.receive(cookie, false);
      if ('fault' in reply) throw toLbError(reply.fault);
      return reply;
    },
    readCookies: (url, topLevelUrl) => context.cookies.read(url, topLevelUrl),
    listCookies: (url, topLevelUrl) => context.cookies.list(url, topLevelUrl),
    writeCookie: (url, topLevelUrl, cookie) => context.cookies.write(url, cookie, topLevelUrl),
    readStorage: (origin) => context.storage.get(origin) ?? [],
    writeStorage: (origin, key, value, url) => writeAreas({ edits: [[origin, key, value]], url }),
    readAreas: (prefix) => [...context.storage].filter(([area]) => area.startsWith(prefix)),
    hasArea: (name) => !!context.storage.get(name)?.size,
    writeAreas,
    locks: {
      take: (area) => context.locks.take(page, area),
      await: (area, request) => context.locks.await(page, area, request),
      release: (area) => context.locks.release(page, area),
    },
    parsed(_dom, document) {
      const top = group().windows.find((each) => each.document === document);
      if (top) pipeline.parsed(top);
    },
    shouldStop: () => Atomics.load(status, Slot.StopScript) === page,
    wallTime: () => wall.now,
    beginDocument() {
      const { now, agenda } = group();
      if (agenda.runsFree) return agenda.epoch;
      wall.set(now);
      return Math.round(Date.now() - now);
    },
  };
}
