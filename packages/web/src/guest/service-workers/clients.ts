// https://w3c.github.io/ServiceWorker/#client-interface
import type { ClientInfo } from '../../host/service-workers/registry.js';
import { Impl } from '../bindings/impl.js';
import { resolveIn } from '../fetch/exchange.js';
import { host } from '../host.js';
import { serializeMessage, type TransferOptions } from '../html/messaging.js';
import { domException } from '../webidl/dom-exception.js';
import type { ServiceWorkerGlobalScopeImpl as Inside } from './service-worker-scope.js';

const LOOK_AGAIN_MS = 20;

const needsGesture = () => domException('InvalidAccessError', 'Only a click on a notification allows this.');

export class ClientImpl extends Impl {
  declare readonly id: string;
  declare readonly url: string;
  declare readonly type: string;
  declare readonly frameType: string;

  constructor(
    protected readonly inside: Inside,
    protected readonly info: ClientInfo,
  ) {
    super();
    const { id, url, type, frameType } = info;
    Object.assign(this, { id, url, type, frameType });
  }

  postMessage(message: unknown, options: TransferOptions): void {
    const { version } = this.inside;
    version.registration.registry.post(version, this.info, serializeMessage(message, options));
  }
}

export class WindowClientImpl extends ClientImpl {
  /** Every tab is in front. */
  readonly visibilityState = 'visible';

  get focused(): boolean {
    return !!this.info.focused;
  }

  focus(): never {
    throw needsGesture();
  }

  async navigate(address: string): Promise<ClientImpl | null> {
    const { inside, info } = this;
    const { registry } = inside.version.registration;
    const url = resolveIn(inside, address);
    if (url === null || info.scope === undefined || host.controllerOf(info.scope) !== inside.version.id)
      throw new TypeError(`This service worker cannot navigate the client to '${address}'.`);
    return (await inside.clients.get(host.navigateClient(registry.id, info.scope, url))) ?? null;
  }
}

export const clientObject = (inside: Inside, info: ClientInfo): ClientImpl =>
  new (info.type === 'window' ? WindowClientImpl : ClientImpl)(inside, info);

export class ClientsImpl extends Impl {
  constructor(private readonly inside: Inside) {
    super();
  }

  async get(id: string): Promise<ClientImpl | undefined> {
    const { inside } = this;
    const { registry } = inside.version.registration;
    while (host.isClientComing(registry.id, id))
      await new Promise<void>((resolve) => inside.runAfter(LOOK_AGAIN_MS, resolve));
    const isIt = (client: ClientInfo) => client.id === id;
    const info = registry.ownClients().find(isIt) ?? (id ? (await registry.allClients()).find(isIt) : undefined);
    return info && clientObject(inside, info);
  }

  async matchAll({
    includeUncontrolled,
    type,
  }: {
    includeUncontrolled: boolean;
    type: string;
  }): Promise<readonly ClientImpl[]> {
    const { version } = this.inside;
    const all = await version.registration.registry.allClients();
    const found = all.filter(
      (each) => (type === 'all' || each.type === type) && (includeUncontrolled || each.controller === version.id),
    );
    const rank = (client: ClientInfo) => (client.focused ? 0 : client.type === 'window' ? 1 : 2);
    return Object.freeze(found.sort((a, b) => rank(a) - rank(b)).map((info) => clientObject(this.inside, info)));
  }

  openWindow(): never {
    throw needsGesture();
  }

  async claim(): Promise<void> {
    const { version } = this.inside;
    if (version.registration.active !== version)
      throw domException('InvalidStateError', 'Only the active worker can claim clients.');
    version.registration.registry.claim(version);
  }
}
