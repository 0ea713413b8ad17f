import type { ResponseHead } from '@lb/net';
import {
  activeScope,
  boolean,
  bytes,
  fail,
  nullable,
  number,
  oneOf,
  op,
  type Parameter,
  scope,
  string,
  window,
} from '../bridge/op.js';
import { signal } from '../context/signals.js';
import { allowsUrl } from '../html/csp.js';
import { advanceSoon } from '../loading/document-loader.js';
import { navigate } from '../navigation/navigate.js';
import type { Page } from '../page.js';
import { newSettings, type WorkerRecord } from '../scope.js';
import { type StorageEdit, share } from '../storage/areas.js';
import { bucketOf, checkQuota } from '../storage/buckets.js';
import { hasRoomForWorker } from '../workers/workers.js';
import { beginAnswer, continueAnswer, describeOffer, failOffer, type Offered } from './interception.js';
import {
  type ClientInfo,
  controllerOf,
  describeClient,
  hasServiceWorkers,
  isClient,
  registryOf,
  setController,
} from './registry.js';
import { editsToKeepScripts, loadWorkerScript, type ServiceWorkerRecord } from './scripts.js';
import { editWorkerAreas, registrationsArea, type StoredRegistration, scriptsArea } from './stored.js';

const registry: Parameter<number, WorkerRecord> = (value, page) => {
  const found = activeScope(value, page);
  return found.kind === 'worker' && found.topUrl ? found : fail('TypeError', 'the host expected a registry');
};

const serviceWorker: Parameter<number, ServiceWorkerRecord | undefined> = (value, page) => {
  const found = scope(value, page);
  return found?.kind === 'worker' && found.service ? (found as ServiceWorkerRecord) : undefined;
};

/** A request that a worker has, by its id; undefined once it is over. */
const offered: Parameter<number, [number, Offered] | undefined> = (value, page) => {
  const inFlight = page.tab.requests.inFlight.get(number(value, page));
  return inFlight?.offer && !inFlight.isDone ? [value as number, inFlight as Offered] : undefined;
};

function checkOwn({ origin }: WorkerRecord, ...urls: string[]): void {
  if (urls.some((url) => !url.startsWith(`${origin}/`))) fail('SecurityError', `A URL is not of the origin ${origin}.`);
}

function store(page: Page, owner: WorkerRecord, edits: readonly StorageEdit[]): void {
  checkQuota(
    page.tab,
    edits.reduce((sum, [, , value]) => sum + (value?.length ?? 0), 0),
  );
  editWorkerAreas(bucketOf(page, owner), edits);
  share(page.tab, edits);
}

const versionsIn = (text: string | null | undefined) => {
  const { active, waiting }: Partial<StoredRegistration> = JSON.parse(text ?? '{}');
  return [active, waiting].flatMap((version) => version?.id ?? []);
};

function parseHead(page: Page, json: string): ResponseHead {
  const { url, status, statusText, headers, redirected, type }: ResponseHead = JSON.parse(json);
  return {
    url: string(url, page),
    status: number(status, page),
    statusText: string(statusText, page),
    headers: headers.map(([name, value]) => [string(name, page), string(value, page)]),
    redirected: redirected === true,
    type: type === 'cors' ? type : 'basic',
  };
}

export const serviceWorkerOps = {
  hasServiceWorkers: op([], ({ tab }) => hasServiceWorkers(tab)),
  registryOf: op([activeScope], (page, client) => {
    if (!isClient(page, client)) fail('SecurityError', 'This document may not use service workers.');
    return registryOf(page, client.origin, page.topUrlOf(client)).id;
  }),
  mayStartWorker: op([activeScope, string], (page, client, url) => allowsUrl(page, client, 'worker-src', url)),
  /** JSON of each scope with the text of its `StoredRegistration`. */
  storedRegistrations: op([registry], (page, owner) =>
    JSON.stringify([...(bucketOf(page, owner).workers.get(registrationsArea(owner.origin)) ?? [])]),
  ),
  /** Null removes it. The scripts of a version that it no longer names go too. */
  storeRegistration: op([registry, string, nullable(string)], (page, owner, scopeUrl, text) => {
    checkOwn(owner, scopeUrl);
    const area = registrationsArea(owner.origin);
    const [before, now] = [bucketOf(page, owner).workers.get(area)?.get(scopeUrl), text].map(versionsIn);
    store(page, owner, [[area, scopeUrl, text]]);
    for (const id of before) if (!now.includes(id)) store(page, owner, [[scriptsArea(owner.origin, id), null, null]]);
  }),
  signalRegistries: op([registry, string], ({ tab }, { origin }, text) =>
    signal(tab, { origin, topic: 'registry', text }),
  ),

  /** Gives the worker's scope, and calls back as `startServiceWorkerIfLoaded` says. An installed one has no `previous`. */
  createServiceWorker: op(
    [registry, string, string, string, boolean, oneOf('imports', 'all', 'none'), nullable(string), boolean, number],
    (page, owner, version, scopeUrl, url, isModule, updateViaCache, previous, isQuiet, callback) => {
      checkOwn(owner, scopeUrl, url);
      if (!hasRoomForWorker(page)) fail('QuotaExceededError', 'The page has too many workers.');
      const isInstalled = previous === null;
      const worker: ServiceWorkerRecord = {
        ...newSettings(page.tab.nextId(), owner.origin),
        ...{ kind: 'worker', url, owner: owner.id, starting: null },
        service: {
          version,
          scopeUrl,
          updateViaCache,
          isInstalled,
          previous: previous ?? '',
          isQuiet,
          imported: new Set(),
          events: new Map(),
        },
      };
      page.scopes.set(worker.id, worker);
      worker.starting = { resource: loadWorkerScript(page, worker, { url }), isModule, callback };
      advanceSoon(page, worker);
      return worker.id;
    },
  ),
  keepWorkerScripts: op([serviceWorker], (page, worker) => {
    if (!worker) return fail('InvalidStateError', 'The service worker has ended.');
    store(page, worker, editsToKeepScripts(worker));
    worker.service.isInstalled = true;
  }),
  newVersionId: op([], ({ tab }) => tab.random.uuid()),

  /** This page's, as JSON. */
  clientsOf: op([registry], (page, { origin }) => {
    const own = [...page.scopes.values()].filter((each) => each.origin === origin && isClient(page, each));
    const ready = own.filter((each) =>
      each.kind === 'window' ? !(each.isInitial && each.frame.navigation) : !each.starting,
    );
    const describe = (each: (typeof own)[number]): ClientInfo => ({
      ...describeClient(page, each),
      scope: each.id,
      isLoaded: each.kind === 'worker' || (!each.frame.navigation && /^(subresources|complete)$/.test(each.load.phase)),
    });
    return JSON.stringify(ready.map(describe));
  }),
  /** Whether a navigation that will make this client, or with null any client, has yet to end. */
  isClientComing: op([scope, nullable(string)], ({ tab }, owner, id) =>
    [...tab.requests.inFlight.values()].some(
      ({ purpose, url }) =>
        purpose.kind === 'navigation' && (id === null ? url.startsWith(`${owner?.origin}/`) : purpose.clientId === id),
    ),
  ),
  controllerOf: op([scope], (page, client) => (client ? controllerOf(page, client) : '')),
  setController: op([registry, activeScope, string], (page, { origin }, client, version) => {
    if (client.origin === origin && isClient(page, client)) setController(page, client, version);
  }),
  /** Gives the id that the new document will have as a client. */
  navigateClient: op([registry, window, string], (page, { origin }, client, url) => {
    if (client?.origin !== origin || !url.startsWith('http')) return fail('TypeError', `Cannot navigate to '${url}'.`);
    navigate(page, client.frame, { url, source: client });
    const purpose = page.tab.requests.inFlight.get(client.frame.navigation?.request ?? 0)?.purpose;
    if (purpose?.kind !== 'navigation') return client.clientId;
    purpose.clientId ??= page.tab.random.uuid();
    return purpose.clientId;
  }),

  /** What `describeOffer` gives as JSON, or null if the request is over. The worker may pass it on until `endFetchEvent`. */
  beginFetchEvent: op([serviceWorker, offered], (page, worker, found) => {
    if (!worker || found?.[1].offer.origin !== worker.origin) return null;
    const [id, inFlight] = found;
    inFlight.offer.phase = 'dispatched';
    worker.service.events.set(id, inFlight.offer.request);
    return JSON.stringify(describeOffer(page, inFlight));
  }),
  endFetchEvent: op([serviceWorker, number], (_page, worker, id) => void worker?.service.events.delete(id)),
  offeredBody: op([offered], (_page, found) => found?.[1].offer.request.body ?? null),
  declineFetch: op([offered], ({ tab }, found) => {
    if (found && found[1].offer.phase !== 'answered') tab.requests.sendOn(found[0], found[1].offer.request);
  }),
  failFetch: op([offered, string], (page, found, cause) => found && failOffer(page, ...found, cause)),
  /** Gives whether the body is wanted. An opaque response comes with the number of what lies behind it. */
  answerFetch: op([offered, string, nullable(number)], (page, found, head, hiddenId) => {
    if (found?.[1].offer.phase !== 'dispatched') return false;
    const hidden = hiddenId === null ? undefined : page.hiddenResponses.get(hiddenId);
    if (hiddenId === null || hidden) return beginAnswer(page, ...found, parseHead(page, head), hidden);
    // What lay behind it was not kept, so it is fetched again where that is harmless.
    const { request } = found[1].offer;
    if (request.method === 'GET' && request.mode === 'no-cors') page.tab.requests.sendOn(found[0], request);
    else failOffer(page, ...found, 'answered with an opaque response');
    return false;
  }),
  /** Null ends the body. Gives whether more is wanted. */
  continueFetch: op([offered, nullable(bytes)], (page, found, chunk) => {
    if (found?.[1].offer.phase !== 'answered') return false;
    continueAnswer(page, ...found, chunk);
    return !found[1].isDone;
  }),
};
