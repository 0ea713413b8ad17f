// A worker is one more script context of its page, on the page's event loop.

import { decodeText } from '@lb/html';
import { headerValue } from '@lb/net';
import { activeScope, boolean, fail, number, op, scope, string } from '../bridge/op.js';
import { allowsScript, allowsUrl, parsePolicies } from '../html/csp.js';
import { MAX_WORKERS } from '../limits.js';
import { advanceSoon } from '../loading/document-loader.js';
import { graphState, isJavaScriptType, moduleRequest, rewriteImports } from '../loading/modules.js';
import { bodyOf, failedResource, loadResource } from '../loading/resources.js';
import { discardScope, opaqueOrigin } from '../navigation/frames.js';
import { fetchPastWorker } from '../network/fetch-ops.js';
import { contentTypeOf, isOk, requestFrom } from '../network/request-init.js';
import type { Page } from '../page.js';
import { newSettings, type Scope, serializeOrigin, type WorkerRecord } from '../scope.js';
import { takeController } from '../service-workers/registry.js';
import {
  importWorkerScript,
  type ServiceWorkerRecord,
  startServiceWorkerIfLoaded,
} from '../service-workers/scripts.js';
import { storageOriginOf } from '../storage/buckets.js';

const isLocal = (url: string) => /^(blob|data):/.test(url);

function mayStartFrom(owner: Scope, url: string): boolean {
  const { origin } = new URL(url);
  return url.startsWith('data:') || origin === (url.startsWith('blob:') ? serializeOrigin(owner.origin) : owner.origin);
}

export function hasRoomForWorker(page: Page): boolean {
  const count = [...page.scopes.values()].filter(({ kind }) => kind === 'worker').length;
  if (count >= MAX_WORKERS) page.tab.warn('WORKER_LIMIT', `workers past ${MAX_WORKERS} are not started`);
  return count < MAX_WORKERS;
}

/** Gives the source of a classic script, or the name of a module; null if it failed, and undefined while it loads. */
export function scriptOf(
  page: Page,
  worker: WorkerRecord,
  { resource, isModule }: NonNullable<WorkerRecord['starting']>,
) {
  const { head, state } = resource;
  if (state === 'loading') return undefined;
  if (state === 'failed' || !head || head.type !== 'basic') return null;
  if (!isLocal(resource.url)) {
    worker.url = head.url;
    worker.policies = parsePolicies(headerValue(head.headers, 'content-security-policy') ?? '', head.url);
  }
  if (isModule)
    return { loading: undefined, failed: null, ready: resource.url }[graphState(page, worker, resource.url)];
  const source = rewriteImports(decodeText(bodyOf(resource), 'utf-8', 'utf-8'), worker.url);
  page.sources.keep(worker.url, source, false);
  return source;
}

export function tellOfWorker(page: Page, worker: WorkerRecord, kind: 'workerCreated' | 'workerStarted'): void {
  const type = worker.service ? 'service' : worker.sharers ? 'shared' : 'dedicated';
  page.tab.tell({ kind, frame: page.frameOfScope(worker).id, scope: worker.id, type });
}

export function startWorkerIfLoaded(page: Page, worker: WorkerRecord): void {
  if (worker.service) {
    startServiceWorkerIfLoaded(page, worker as ServiceWorkerRecord);
    return;
  }
  const { starting } = worker;
  const script = starting ? scriptOf(page, worker, starting) : undefined;
  if (!starting || script === undefined) return;
  worker.starting = null;
  if (script === null) discardScope(page, worker);
  else tellOfWorker(page, worker, 'workerStarted');
  page.guest.call('runCallback', starting.callback, script, worker.url);
}

export const workerOps = {
  /** Gives the worker's scope. It calls back with what `scriptOf` gives, and the final URL. */
  createWorker: op(
    [activeScope, string, boolean, boolean, number],
    (page, owner, url, isModule, isShared, callback) => {
      if (!mayStartFrom(owner, url)) fail('SecurityError', `The script at '${url}' is of another origin.`);
      if (isShared) storageOriginOf(page, owner);
      const isAllowed = allowsUrl(page, owner, 'worker-src', url) && hasRoomForWorker(page);
      const settings = newSettings(page.tab.nextId(), url.startsWith('data:') ? opaqueOrigin(page) : owner.origin);
      const sharers = isShared ? new Set<number>() : undefined;
      const worker: WorkerRecord = { ...settings, kind: 'worker', url, owner: owner.id, sharers, starting: null };
      if (isLocal(url)) worker.policies = [...owner.policies];
      page.scopes.set(worker.id, worker);
      takeController(page, worker);
      const destination = isShared ? 'sharedworker' : 'worker';
      const request = isModule
        ? moduleRequest(url)
        : ({ url, destination, mode: 'same-origin', credentials: 'same-origin' } as const);
      worker.starting = {
        resource: isAllowed ? loadResource(page, worker, request) : failedResource(url),
        isModule,
        callback,
      };
      advanceSoon(page, worker);
      return worker.id;
    },
  ),
  /** Keeps a shared worker for as long as another scope lives. False if that scope may not use it. */
  joinWorker: op([activeScope, scope, string], (page, sharer, worker, url) => {
    if (worker?.kind !== 'worker' || !allowsUrl(page, sharer, 'worker-src', url)) return false;
    return worker.sharers?.add(sharer.id) !== undefined;
  }),
  endWorker: op([scope], (page, worker) => {
    if (worker?.kind === 'worker') discardScope(page, worker);
  }),

  /** The source of a script for `importScripts`, after `!` if its errors must be hidden and after a space otherwise. */
  importScript: op([activeScope, string], (page, worker, url) => {
    const refuse = (reason: string) => fail('NetworkError', `The script at '${url}' failed to load: ${reason}.`);
    if (!allowsScript(page, worker, url, null, false)) refuse('the Content Security Policy forbids it');
    const { head, body } =
      worker.kind === 'worker' && worker.service
        ? (importWorkerScript(page, worker as ServiceWorkerRecord, url) ??
          refuse('the worker was installed without it'))
        : fetchPastWorker(page, worker, requestFrom(page, worker, { url, destination: 'script' }));
    if (!isOk(head)) refuse('the server refused');
    if (!isLocal(url) && !isJavaScriptType(contentTypeOf(head).essence)) refuse('it is not JavaScript');
    return (head.type === 'opaque' ? '!' : ' ') + rewriteImports(decodeText(body, 'utf-8', 'utf-8'), url);
  }),
};
