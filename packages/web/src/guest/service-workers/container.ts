// https://w3c.github.io/ServiceWorker/#serviceworkercontainer-interface
import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { resolveIn } from '../fetch/exchange.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { fireMessage } from '../html/messaging.js';
import type { Serialized } from '../html/structured-clone.js';
import type { WindowImpl } from '../html/window.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import type { Script } from './registration.js';
import { inTasksOf, type ServiceWorkerRegistrationImpl as RegistrationObject } from './registration-object.js';
import { registryOf } from './registry.js';
import type { ServiceWorkerImpl, Version } from './version.js';

export class ServiceWorkerContainerImpl extends EventTargetImpl {
  private whenReady: Promise<RegistrationObject> | undefined;
  private resolveReady: ((registration: RegistrationObject) => void) | undefined;
  /** Messages wait here until the page has had the chance to listen; null after that. */
  private waiting: (() => void)[] | null = [];

  constructor(private readonly owner: GlobalScope) {
    super();
  }

  get controller(): ServiceWorkerImpl | null {
    const { owner } = this;
    if (!host.controllerOf(owner.id)) return null;
    return registryOf(owner).versions.get(host.controllerOf(owner.id))?.objects.in(owner) ?? null;
  }

  get ready(): Promise<RegistrationObject> {
    this.whenReady ??= new Promise((resolve) => {
      const registry = registryOf(this.owner);
      this.resolveReady = resolve;
      registry.unready.add(this);
      this.owner.cleanUps.add(() => registry.unready.delete(this));
      this.resolveIfReady();
    });
    return this.whenReady;
  }

  resolveIfReady(): void {
    const { owner } = this;
    const registry = registryOf(owner);
    const registration = registry.match(host.scopeUrl(owner.id));
    if (!registration?.active) return;
    const object = registration.objects.in(owner);
    registry.unready.delete(this);
    owner.queueTask(() => this.resolveReady?.(object));
  }

  /** https://w3c.github.io/ServiceWorker/#start-register-algorithm */
  register(address: string, { scope: given, type, updateViaCache }: Omit<Script, 'url'> & { scope?: string }) {
    const { owner } = this;
    const registry = registryOf(owner);
    const url = this.ownUrl(address);
    const scope = this.ownUrl(given ?? (host.parseUrl('./', url) as string));
    if ([url, scope].some((each) => /%2f|%5c/i.test(host.urlPart(each, 'pathname'))))
      throw new TypeError('The path of the script or the scope has an escaped slash.');
    if (!host.mayStartWorker(owner.id, url))
      throw domException('SecurityError', 'The Content Security Policy forbids it.');
    return inTasksOf<RegistrationObject>(owner, (resolve) =>
      registry.register(scope, { url, type, updateViaCache }, (registration) =>
        resolve(registration.objects.in(owner)),
      ),
    );
  }

  getRegistration(address: string): Promise<RegistrationObject | undefined> {
    const { owner } = this;
    const object = registryOf(owner).match(this.ownUrl(address))?.objects.in(owner);
    return inTasksOf(owner, async (resolve) => resolve(object));
  }

  getRegistrations(): Promise<readonly RegistrationObject[]> {
    const { owner } = this;
    const objects = Array.from(registryOf(owner).registrations.values(), (each) => each.objects.in(owner));
    return inTasksOf(owner, async (resolve) => resolve(Object.freeze(objects)));
  }

  startMessages(): void {
    for (const deliver of this.waiting ?? []) this.owner.queueTask(deliver);
    this.waiting = null;
  }

  override setHandler(type: string, value: unknown): void {
    super.setHandler(type, value);
    if (type === 'message') this.startMessages();
  }

  receive(from: Version, message: Serialized): void {
    const { owner } = this;
    const init = { origin: host.origin(owner.id), source: from.objects.in(owner) };
    const deliver = () => fireMessage(owner, this, message, init);
    if (!this.waiting) owner.queueTask(deliver);
    else if (this.waiting.push(deliver) > 1) return;
    else if (
      registryOf(owner)
        .ownClients()
        .some(({ scope, isLoaded }) => scope === owner.id && isLoaded)
    )
      this.startMessages();
    else {
      const listener = { callback: this, capture: true, scope: owner, run: () => this.startMessages() };
      (owner as WindowImpl).attachListener('DOMContentLoaded', listener);
    }
  }

  private ownUrl(address: string): string {
    const url = resolveIn(this.owner, address)?.split('#')[0];
    if (!url?.startsWith('http')) throw new TypeError(`'${address}' is not an HTTP URL.`);
    if (!url.startsWith(`${host.origin(this.owner.id)}/`))
      throw domException('SecurityError', `'${url}' is of another origin.`);
    return url;
  }
}

export const containerOf = (scope: GlobalScope): ServiceWorkerContainerImpl =>
  scope.sameObject('serviceWorker', () => new ServiceWorkerContainerImpl(scope));

/** @idl Navigator */
export class NavigatorServiceWorker extends Impl {
  get serviceWorker(): ServiceWorkerContainerImpl {
    const scope = currentScope();
    if (!scope.isDiscarded && !host.sandboxAllows(scope.id, 'same-origin'))
      throw domException('SecurityError', "The document is sandboxed and lacks the 'allow-same-origin' flag.");
    return containerOf(scope);
  }
}
