// A service worker's scripts: from the network until it is installed, and from storage ever after.
import { headerValue, type NetRequest, type ResponseHead } from '@lb/net';
import { isJavaScriptType } from '../loading/modules.js';
import { bodyOf, failedResource, type Resource, type ResourceRequest } from '../loading/resources.js';
import { discardScope } from '../navigation/frames.js';
import { fetchBlocking } from '../network/fetch-ops.js';
import { contentTypeOf, requestFrom } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { WorkerRecord } from '../scope.js';
import type { StorageEdit } from '../storage/areas.js';
import { bucketOf } from '../storage/buckets.js';
import { scriptOf, tellOfWorker } from '../workers/workers.js';
import { type StoredRegistration, scriptsArea } from './stored.js';

export interface ServiceRecord {
  readonly version: string;
  readonly scopeUrl: string;
  readonly updateViaCache: StoredRegistration['updateViaCache'];
  isInstalled: boolean;
  /** The version that it is no change from if all its scripts are the same. */
  readonly previous: string;
  /** No script has asked for this update, so its failure is no news. */
  readonly isQuiet: boolean;
  readonly imported: Set<string>;
  /** The requests of the fetch events that it is handling, by their ids. */
  readonly events: Map<number, NetRequest>;
}

export type ServiceWorkerRecord = WorkerRecord & { readonly service: ServiceRecord };

/** A page does not wait longer than this for a check that it has not asked for. */
const QUIET_PATIENCE_MS = 2000;

const storedScripts = (page: Page, worker: WorkerRecord, version: string) =>
  bucketOf(page, worker).workers.get(scriptsArea(worker.origin, version));

function scriptRequest(page: Page, worker: ServiceWorkerRecord, given: Partial<ResourceRequest> & { url: string }) {
  const { updateViaCache } = worker.service;
  const { url } = given;
  if (url !== worker.url)
    return requestFrom(page, worker, {
      destination: 'script',
      ...given,
      cache: updateViaCache === 'none' ? 'no-cache' : 'default',
    });
  return requestFrom(page, worker, {
    url,
    headers: [['service-worker', 'script']],
    destination: 'serviceworker',
    mode: 'same-origin',
    credentials: 'same-origin',
    redirect: 'error',
    cache: updateViaCache === 'all' ? 'default' : 'no-cache',
  });
}

function restore(page: Page, worker: ServiceWorkerRecord, url: string): Resource {
  const text = storedScripts(page, worker, worker.service.version)?.get(url);
  if (!text) return failedResource(url);
  const [head, body]: [ResponseHead, string] = JSON.parse(text);
  return { url, state: 'ready', head, chunks: [Buffer.from(body, 'base64')] };
}

export function loadWorkerScript(
  page: Page,
  worker: ServiceWorkerRecord,
  request: Partial<ResourceRequest> & { url: string },
): Resource {
  const { url } = request;
  const { isInstalled, isQuiet } = worker.service;
  const known = worker.resources.get(url);
  if (known) return known;
  const resource: Resource = isInstalled
    ? restore(page, worker, url)
    : { url, state: 'loading', head: null, chunks: [], isQuiet };
  worker.resources.set(url, resource);
  if (isInstalled) return resource;
  if (url === worker.url && !worker.service.previous) tellOfWorker(page, worker, 'workerCreated');
  const { requests, loop } = page.tab;
  const id = requests.start(worker.id, scriptRequest(page, worker, request), { kind: 'resource', resource });
  if (isQuiet) Object.assign(requests.inFlight.get(id) ?? {}, { heldAt: loop.now + QUIET_PATIENCE_MS });
  return resource;
}

/** For `importScripts`. Undefined if the worker was installed without that script. */
export function importWorkerScript(page: Page, worker: ServiceWorkerRecord, url: string) {
  if (!worker.service.isInstalled && worker.resources.get(url)?.state !== 'ready') {
    const { head, body } = fetchBlocking(page, scriptRequest(page, worker, { url }));
    worker.resources.set(url, { url, state: 'ready', head, chunks: [body] });
  }
  const resource = loadWorkerScript(page, worker, { url });
  worker.service.imported.add(url);
  return resource.head ? { head: resource.head, body: bodyOf(resource) } : undefined;
}

const base64Of = (resource: Resource) => Buffer.from(bodyOf(resource)).toString('base64');

export function editsToKeepScripts({
  origin,
  url: own,
  resources,
  modules,
  service,
}: ServiceWorkerRecord): StorageEdit[] {
  const used = [...resources].filter(
    ([url, { head }]) => head && (url === own || service.imported.has(url) || modules.has(url)),
  );
  return used.map(([url, each]) => [
    scriptsArea(origin, service.version),
    url,
    JSON.stringify([each.head, base64Of(each)]),
  ]);
}

/** https://w3c.github.io/ServiceWorker/#update-algorithm. Gives the name of an error and its message. */
function faultOf(
  { url, service: { scopeUrl } }: ServiceWorkerRecord,
  { head, state }: Resource,
): [string, string] | undefined {
  if (state === 'failed' || !head)
    return [
      'TypeError',
      head
        ? `A bad HTTP response code (${head.status}) was received when fetching the script.`
        : 'The script could not be fetched.',
    ];
  const { essence } = contentTypeOf(head);
  if (!isJavaScriptType(essence)) return ['SecurityError', `The script has an unsupported MIME type ('${essence}').`];
  const widest = URL.parse(headerValue(head.headers, 'service-worker-allowed') ?? './', url);
  if (widest && scopeUrl.startsWith(widest.origin + widest.pathname)) return undefined;
  return [
    'SecurityError',
    `The scope is not under the max scope allowed ('${widest?.pathname}'): see Service-Worker-Allowed.`,
  ];
}

/** Undefined while what the previous version imported is being fetched again. */
function isUnchanged(page: Page, worker: ServiceWorkerRecord, main: Resource): boolean | undefined {
  const before = storedScripts(page, worker, worker.service.previous);
  const isSame = (resource: Resource) => JSON.parse(before?.get(resource.url) ?? '[]')[1] === base64Of(resource);
  if (!before || !isSame(main)) return false;
  if (worker.modules.size === 0) for (const url of before.keys()) loadWorkerScript(page, worker, { url });
  const all = [...worker.resources.values()];
  if (all.some(({ state }) => state === 'loading')) return undefined;
  const isScript = ({ state, head }: Resource) =>
    state === 'ready' && head && isJavaScriptType(contentTypeOf(head).essence);
  return all.filter(isScript).every(isSame);
}

function outcomeOf(page: Page, worker: ServiceWorkerRecord, starting: NonNullable<WorkerRecord['starting']>) {
  const { resource } = starting;
  if (resource.state === 'loading') return undefined;
  const fault = faultOf(worker, resource);
  if (fault) return fault;
  const script = scriptOf(page, worker, starting);
  if (script === null) return ['TypeError', 'A module that the script imports could not be fetched.'];
  const isSame = script === undefined ? undefined : isUnchanged(page, worker, resource);
  return isSame === undefined ? undefined : [isSame ? 'unchanged' : 'ready', script];
}

/** Calls back with `ready` and the script to run, with `unchanged`, or with the name and message of an error. */
export function startServiceWorkerIfLoaded(page: Page, worker: ServiceWorkerRecord): void {
  const { starting } = worker;
  const outcome = starting && outcomeOf(page, worker, starting);
  if (!outcome) return;
  worker.starting = null;
  if (outcome[0] !== 'ready') discardScope(page, worker);
  else tellOfWorker(page, worker, 'workerStarted');
  page.guest.call('runCallback', starting.callback, ...outcome);
}
