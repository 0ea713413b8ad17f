import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { NetworkEvent } from '@lb/web';
import { faultOf } from '../../model/errors.js';
import type { PageSettings } from '../../model/options.js';
import type { StorageChange } from '../../model/storage.js';
import { loadWorkerPlugin, Pipeline } from '../../pipeline/pipeline.js';
import type { Plugin } from '../../pipeline/plugin.js';
import { type FromWorker, movedWith, Slot, type ToWorker, type WorkerData } from '../messages.js';
import { realNow } from '../real-time.js';
import { type ContextReplica, changeStorage, createReplica } from './embedder.js';
import type { LockListener } from './locks.js';
import { Seat } from './seat.js';
import { noteHeard } from './time/scheduler.js';

/** A group of windows on this thread. */
export interface Guest {
  /** Here and below, `at` is the real time at which it happened. */
  receive(event: NetworkEvent, at: number): void;
  /** Whether it is waiting for a connection or a database that another page has. */
  setQueued(isQueued: boolean, at: number): void;
  /** Takes back the call in progress. */
  cancel?(): void;
  /** Takes a message for the agent of a live group. */
  tell?(message: unknown): void;
  storageChanged(change: StorageChange): void;
  close(): void;
}

export interface Opening {
  readonly page: number;
  readonly context: ContextReplica;
  readonly settings: PageSettings;
  readonly pipeline: Pipeline;
  /** What a live group's agent starts from. */
  readonly live: unknown;
  /** Handles a message that was taken from the port by hand. */
  handle(message: ToWorker): void;
}

type OpenLive = (opening: Opening) => Guest;

const port = parentPort as MessagePort;
const contexts = new Map<number, ContextReplica>();
const pages = new Map<number, Guest>();
/** The pages that wait for a connection. */
const queued = new Set<number>();

function noteWait(page: number, at = realNow()): void {
  const isInLine = [...contexts.values()].some(({ tabs, locks }) => tabs.has(page) && locks.isWaiting(page));
  pages.get(page)?.setQueued(queued.has(page) || isInLine, at);
}

const lockListener: LockListener = {
  waitChanged: noteWait,
  granted: (page, request) => pages.get(page)?.receive({ kind: 'end', request }, realNow()),
};

async function answer({ page, window, call, at, journaling }: ToWorker & { kind: 'call' }): Promise<void> {
  const seat = pages.get(page) as Seat;
  if (journaling) seat.follow(journaling);
  const result = await seat.call(window, call, at);
  try {
    port.postMessage({ kind: 'result', page, ...result } satisfies FromWorker, movedWith(result.value));
  } catch (error) {
    // A plugin's tree may hold what cannot cross threads.
    port.postMessage({ kind: 'result', page, ...result, value: undefined, fault: faultOf(error) } satisfies FromWorker);
  }
}

function handle(message: ToWorker, plugins: readonly Plugin[], openLive?: OpenLive): void {
  if ('at' in message) noteHeard(message.at);
  switch (message.kind) {
    case 'context':
      contexts.set(message.context, createReplica(message, lockListener));
      break;
    case 'shareLocks':
      contexts.get(message.context)?.locks.share();
      break;
    case 'locked':
      contexts.get(message.context)?.locks.grant(message.area);
      break;
    case 'closeContext':
      contexts.delete(message.context);
      break;
    case 'cookie':
      contexts.get(message.context)?.cookies.receive(message.cookie, message.isEcho);
      break;
    case 'storage': {
      const context = contexts.get(message.context);
      if (context) changeStorage(context, message.change);
      break;
    }
    case 'open': {
      const context = contexts.get(message.context) as ContextReplica;
      const { page, settings, live } = message;
      const pipeline = new Pipeline(settings, plugins, (workerData as WorkerData).usesV8);
      const opening = { page, context, settings, pipeline };
      const handleNext = (next: ToWorker) => handle(next, plugins, openLive);
      pages.set(page, openLive ? openLive({ ...opening, live, handle: handleNext }) : new Seat(opening));
      context.tabs.set(page, pages.get(page) as Guest);
      break;
    }
    case 'close':
      pages.get(message.page)?.close();
      pages.delete(message.page);
      queued.delete(message.page);
      for (const { tabs } of contexts.values()) tabs.delete(message.page);
      break;
    case 'call':
      void answer(message);
      break;
    case 'agent':
      pages.get(message.page)?.tell?.(message.message);
      break;
    case 'cancel':
      pages.get(message.page)?.cancel?.();
      break;
    case 'stopLapses': {
      const { status } = workerData as WorkerData;
      Atomics.add(status, Slot.StopsLapsed, 1);
      Atomics.store(status, Slot.StopScript, 0);
      break;
    }
    case 'queued':
      if (message.isQueued && pages.has(message.page)) queued.add(message.page);
      else queued.delete(message.page);
      noteWait(message.page, message.at);
      break;
    case 'network':
      for (const { page, event, at } of message.arrivals) {
        noteHeard(at);
        pages.get(page)?.receive(event, at);
      }
  }
}

export function serveThread(openLive?: OpenLive): void {
  // The port keeps messages until it has a listener.
  void Promise.all((workerData as WorkerData).plugins.map(loadWorkerPlugin)).then((plugins) => {
    port.on('message', (message: ToWorker) => handle(message, plugins, openLive));
  });
}
