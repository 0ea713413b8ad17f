// Each page runs its own copy of an origin's service workers, from the registrations that its context shares. The guest
// has their jobs and lifecycle. Here is what must work without a realm, or what no script may decide.
import { ask, clientIdOf, hasWorkerApis } from '../context/questions.js';
import { isSecureContext } from '../html/secure-context.js';
import type { Page } from '../page.js';
import { type Frame, newSettings, type Scope, type WorkerRecord } from '../scope.js';
import type { Tab } from '../tab.js';
import { registrationFor } from './stored.js';

/** What the host tells the guest's side of a registry. */
export type RegistryNews =
  | ['fetch', request: number, url: string, controller: string | null]
  | ['aborted', request: number]
  | ['stored' | 'clientGone']
  /** From the registry of another tab. */
  | ['signal', text: string];

export interface ClientInfo {
  readonly id: string;
  readonly url: string;
  readonly type: 'window' | 'worker' | 'sharedworker';
  readonly frameType: 'auxiliary' | 'top-level' | 'nested' | 'none';
  readonly controller: string;
  readonly focused?: boolean;
  /** Only for one of this page. */
  readonly scope?: number;
  readonly isLoaded?: boolean;
}

export const hasServiceWorkers = (tab: Tab): boolean => hasWorkerApis(tab) && tab.options.serviceWorkers !== false;

export function registryOf(page: Page, origin: string, topUrl: string): WorkerRecord {
  let registry = page.registries.get(origin);
  if (!registry) {
    registry = {
      ...newSettings(page.tab.nextId(), origin),
      kind: 'worker',
      url: `${origin}/`,
      owner: 0,
      starting: null,
    };
    page.registries.set(origin, registry);
    page.scopes.set(registry.id, registry);
  }
  registry.topUrl = topUrl;
  return registry;
}

export function tellRegistry({ registries, tab }: Page, origin: string, news: RegistryNews): void {
  const registry = registries.get(origin);
  if (registry) tab.loop.queue({ kind: 'registry', scope: registry.id, news: JSON.stringify(news) });
}

/** https://w3c.github.io/ServiceWorker/#dfn-service-worker-client */
export function isClient(page: Page, scope: Scope): boolean {
  if (scope.kind === 'worker' && (scope.service || scope.topUrl)) return false;
  return scope.origin.startsWith('http') && hasServiceWorkers(page.tab) && isSecureContext(page, scope);
}

/** An `about:` document, and a document or worker from a blob, has its creator's. */
export function controllerOf(page: Page, scope: Scope): string {
  if (page.registries.size === 0 || !/^(about|blob):/.test(page.urlOf(scope))) return scope.controller;
  const creator =
    scope.kind === 'window' ? (scope.frame.parent ?? scope.frame.opener)?.window : page.scopes.get(scope.owner);
  return creator?.origin === scope.origin ? controllerOf(page, creator) : '';
}

/** Every tab is in front. */
const hasFocus = ({ parent, element }: Frame): boolean =>
  !parent || (parent.window.focused === element && hasFocus(parent));

export function describeClient(page: Page, scope: Scope): ClientInfo {
  // It is the URL that the client began with, wherever a router has taken it since.
  const url = (scope.kind === 'window' && scope.response?.url) || page.urlOf(scope);
  const common = { id: clientIdOf(page, scope), url, controller: controllerOf(page, scope) };
  if (scope.kind === 'worker') return { ...common, type: scope.sharers ? 'sharedworker' : 'worker', frameType: 'none' };
  const { parent, opener } = scope.frame;
  return {
    ...common,
    type: 'window',
    frameType: parent ? 'nested' : opener ? 'auxiliary' : 'top-level',
    focused: hasFocus(scope.frame),
  };
}

/** A controlled client holds a lock that describes it, which is how the context's other tabs know of it. */
export function setController(page: Page, scope: Scope, version: string): void {
  const { tab } = page;
  if (scope.presence) tab.requests.abort(scope.presence);
  Object.assign(scope, { controller: version, presence: 0 });
  if (!version) return;
  const { origin } = registryOf(page, scope.origin, page.topUrlOf(scope));
  const name = `-client ${JSON.stringify(describeClient(page, scope))}`;
  scope.presence = ask(tab, scope, {
    kind: 'lock',
    origin,
    name,
    mode: 'shared',
    how: 'wait',
    clientId: scope.clientId,
  });
}

export function usesServiceWorkers({ tab, guest }: Page): boolean {
  return tab.options.scripts && !tab.options.bypassesServiceWorkers && hasServiceWorkers(tab) && guest.stopped === null;
}

/** Puts a new document or worker under the active worker whose scope it is in. */
export function takeController(page: Page, scope: Scope): void {
  if (!usesServiceWorkers(page) || !isClient(page, scope)) return;
  const active = registrationFor(page.tab, page.urlOf(scope))?.active;
  if (active) setController(page, scope, active.id);
}

/** Whether the page has a worker of an origin running, or is about to install one. */
export function runsServiceWorkerOf({ registries, scopes, guest, tab }: Page, origin: string): boolean {
  const id = registries.get(origin)?.id;
  if (!id || guest.stopped !== null) return false;
  return (
    [...scopes.values()].some((scope) => scope.kind === 'worker' && scope.owner === id) ||
    [...tab.requests.inFlight.values()].some(({ scope }) => scope === id)
  );
}
