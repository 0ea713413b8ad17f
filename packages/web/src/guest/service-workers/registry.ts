import type { ClientInfo, RegistryNews } from '../../host/service-workers/registry.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { fromText, type Serialized, toText } from '../html/structured-clone.js';
import { acquire, type Claimant, queryLocks } from '../locks/claim.js';
import { scopeById, scopes } from '../script/scopes.js';
import { containerOf, type ServiceWorkerContainerImpl } from './container.js';
import { handleFetch } from './handle-fetch.js';
import { Registration, type Script } from './registration.js';
import type { Version } from './version.js';

/** What one tab's registry tells the others. */
type Signal = ['claim', version: string] | ['message', version: string, client: string, message: string];

const PRESENCE = '-client ';

/** An origin's service workers in this page. */
export class Registry implements Claimant {
  /** By scope. */
  readonly registrations = new Map<string, Registration>();
  /** All that are not redundant, by id. */
  readonly versions = new Map<string, Version>();
  /** What ends each request that a worker has, by the request's id. */
  readonly aborts = new Map<number, () => void>();
  /** The containers whose `ready` has been read, and has not settled. */
  readonly unready = new Set<ServiceWorkerContainerImpl>();

  constructor(readonly id: number) {}

  step<Args extends unknown[]>(run: (...args: Args) => void): (...args: Args) => void {
    return run;
  }

  hear(news: RegistryNews): void {
    if (news[0] === 'fetch') void handleFetch(this, news[1], news[2], news[3]);
    else if (news[0] === 'aborted') this.aborts.get(news[1])?.();
    else if (news[0] === 'signal') this.hearOtherTab(JSON.parse(news[1]));
    else if (news[0] === 'stored') this.readStored();
    else {
      for (const version of [...this.versions.values()]) version.rest();
      for (const each of new Set(Array.from(this.versions.values(), ({ registration }) => registration)))
        void each.advance();
    }
  }

  readStored(): void {
    const stored = new Map<string, string>(JSON.parse(host.storedRegistrations(this.id)));
    for (const registration of [...this.registrations.values()]) {
      if (registration.stored === null || stored.has(registration.scope)) continue;
      registration.stored = null;
      this.remove(registration);
    }
    for (const [scope, text] of stored)
      if (this.registrationAt(scope).stored !== text) this.registrationAt(scope).adopt(text);
    // Another tab may have replaced a client's worker before this registry knew of it.
    if (stored.size > 0)
      this.control(({ controller, url }) =>
        !controller || this.versions.has(controller) ? controller : (this.match(url)?.active?.id ?? ''),
      );
  }

  /** https://w3c.github.io/ServiceWorker/#scope-match-algorithm */
  match(url: string): Registration | undefined {
    const matching = [...this.registrations.values()].filter(({ scope }) => url.startsWith(scope));
    return matching.sort((a, b) => b.scope.length - a.scope.length)[0];
  }

  /** A scope's jobs take turns across all tabs. */
  async job(scope: string, run: () => Promise<void>): Promise<void> {
    const release = await acquire(this, `-job ${scope}`, 'exclusive', 'wait');
    try {
      await run();
    } finally {
      release?.();
    }
  }

  /** https://w3c.github.io/ServiceWorker/#register-algorithm */
  register(scope: string, script: Script, resolve: (registration: Registration) => void): Promise<void> {
    return this.job(scope, async () => {
      const registration = this.registrationAt(scope);
      const { newest, updateViaCache } = registration;
      if (newest?.url === script.url && newest.type === script.type && updateViaCache === script.updateViaCache)
        resolve(registration);
      else await registration.update(script, () => resolve(registration));
    });
  }

  /** https://w3c.github.io/ServiceWorker/#unregister-algorithm */
  unregister(scope: string, resolve: (wasThere: boolean) => void): Promise<void> {
    return this.job(scope, async () => {
      const registration = this.registrations.get(scope);
      const active = registration?.active;
      // It goes on serving the clients that it has, and could not start once its scripts have gone.
      if (active && this.ownClients().some(({ controller }) => controller === active.id)) await active.start();
      resolve(registration !== undefined);
      if (registration) this.remove(registration);
    });
  }

  noteActive(): void {
    for (const container of [...this.unready]) container.resolveIfReady();
  }

  /** Whether the page has a client of this origin, or is about to. */
  isNeeded(): boolean {
    return this.ownClients().length > 0 || host.isClientComing(this.id, null);
  }

  ownClients(): ClientInfo[] {
    return host.isActive(this.id) ? JSON.parse(host.clientsOf(this.id)) : [];
  }

  /** With the controlled ones of other tabs. */
  async allClients(): Promise<ClientInfo[]> {
    const { held } = await queryLocks(this);
    const own = this.ownClients();
    const present = held.filter(
      ({ name, clientId }) => name.startsWith(PRESENCE) && own.every(({ id }) => id !== clientId),
    );
    return [...own, ...present.map(({ name }): ClientInfo => JSON.parse(name.slice(PRESENCE.length)))];
  }

  /** Gives each of the page's clients the controller that `choose` names, and tells those whose controller has changed. */
  control(choose: (client: ClientInfo) => string): void {
    const clients = this.ownClients() as Required<ClientInfo>[];
    for (const client of clients) {
      const chosen = client.url.startsWith('http') ? choose(client) : client.controller;
      if (chosen !== client.controller) host.setController(this.id, client.scope, chosen);
    }
    for (const { scope: id, controller, type } of clients) {
      const scope = type === 'window' && host.controllerOf(id) !== controller ? scopes.get(id) : undefined;
      scope?.queueTask(() => containerOf(scope).fire('controllerchange'));
      if (scope) void this.versions.get(controller)?.registration.advance();
    }
  }

  /** https://w3c.github.io/ServiceWorker/#dom-clients-claim */
  claim({ id, registration }: Version, isFromHere = true): void {
    this.control(({ url, controller }) => (this.match(url) === registration ? id : controller));
    if (isFromHere) this.signal(['claim', id]);
  }

  post(from: Version, to: ClientInfo, message: Serialized): void {
    if (to.type !== 'window') return;
    if (to.scope === undefined && message.transferred.length > 0)
      host.warn('UNSUPPORTED', 'a service worker sent a port or stream to another tab, which did not get the message');
    else if (to.scope === undefined) this.signal(['message', from.id, to.id, toText(message)]);
    else if (host.isActive(to.scope)) containerOf(scopeById(to.scope)).receive(from, message);
  }

  private signal(signal: Signal): void {
    host.signalRegistries(this.id, JSON.stringify(signal));
  }

  private hearOtherTab(signal: Signal): void {
    const version = this.versions.get(signal[1]);
    const client = signal[0] === 'message' && this.ownClients().find(({ id }) => id === signal[2]);
    if (version && signal[0] === 'claim') this.claim(version, false);
    else if (version && client) this.post(version, client, fromText(signal[3] as string));
  }

  private registrationAt(scope: string): Registration {
    const registration = this.registrations.get(scope) ?? new Registration(this, scope);
    this.registrations.set(scope, registration);
    return registration;
  }

  private remove(registration: Registration): void {
    this.registrations.delete(registration.scope);
    registration.store();
    void registration.advance();
  }
}

const registries = new Map<number, Registry>();

export function registryById(id: number): Registry {
  let registry = registries.get(id);
  if (!registry) {
    for (const other of registries.keys()) if (!host.isActive(other)) registries.delete(other);
    registry = new Registry(id);
    registries.set(id, registry);
    registry.readStored();
  }
  return registry;
}

export const registryOf = (client: GlobalScope): Registry => registryById(host.registryOf(client.id));
