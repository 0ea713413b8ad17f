import { TimerKind } from '../../bridge/timers.js';
import type { StoredVersion } from '../../host/service-workers/stored.js';
import { createEvent } from '../dom/event.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { messageInit, serializeMessage, type TransferOptions } from '../html/messaging.js';
import { keepOnce } from '../script/callbacks.js';
import { bindScope, createWorld } from '../script/worlds.js';
import { domException } from '../webidl/dom-exception.js';
import { clientObject } from './clients.js';
import type { ExtendableEventImpl } from './events.js';
import { Mirrors } from './mirrors.js';
import type { Registration } from './registration.js';
import { ServiceWorkerGlobalScopeImpl } from './service-worker-scope.js';

type State = 'parsed' | 'installing' | 'installed' | 'activating' | 'activated' | 'redundant';
type Inside = ServiceWorkerGlobalScopeImpl;

/** Chromium gives up on an event after this long. */
const EVENT_LIMIT_MS = 300_000;

/** https://w3c.github.io/ServiceWorker/#dfn-service-worker: one set of scripts, which runs when it has an event. */
export class Version {
  state: State = 'parsed';
  handlesFetch = false;
  skipsWaiting = false;
  /** The events that it has not finished with, and the bodies that it is still sending. */
  events = 0;
  streams = 0;
  readonly objects = new Mirrors((scope) => new ServiceWorkerImpl(this, scope));
  private running: Promise<Inside | null> | undefined;
  private scopeId = 0;

  constructor(
    readonly registration: Registration,
    readonly id: string,
    readonly url: string,
    readonly type: StoredVersion['type'],
  ) {}

  toJSON(): StoredVersion {
    const { id, url, type, handlesFetch } = this;
    return { id, url, type, handlesFetch };
  }

  /** https://w3c.github.io/ServiceWorker/#update-state-algorithm */
  setState(state: State): void {
    this.state = state;
    this.objects.update((object) => {
      object.state = state;
      object.fire('statechange');
    });
    if (state === 'redundant') this.registration.registry.versions.delete(this.id);
    this.rest();
  }

  /** Fetches and runs the scripts of a new version. Gives false if they are those of `previous`, and throws if they fail. */
  async load(previous: string, updateViaCache: Registration['updateViaCache'], isQuiet: boolean): Promise<boolean> {
    this.running = this.run(previous, updateViaCache, isQuiet);
    const inside = await this.running;
    this.handlesFetch = !!inside?.hasListeners('fetch');
    return inside !== null;
  }

  /** https://w3c.github.io/ServiceWorker/#run-service-worker-algorithm. Gives null if it cannot run. */
  start(): Promise<Inside | null> {
    if (!this.running && this.state === 'redundant') return Promise.resolve(null);
    this.running ??= this.run(null, 'all', false).catch((error) => {
      host.warn('SCRIPT_ERROR', `an installed service worker did not start: ${error.message}`);
      return null;
    });
    return this.running;
  }

  /** Stores its scripts, after which it can import no other. */
  keepScripts(): void {
    host.keepWorkerScripts(this.scopeId);
  }

  /** Gives whether the event that `create` makes ran to its end, and none of its promises was rejected. */
  async dispatch(create: (inside: Inside) => ExtendableEventImpl | null, dispatched?: () => void): Promise<boolean> {
    this.events++;
    const inside = await this.start();
    const isOk = !!inside && (await dispatchIn(inside, create, dispatched));
    if (--this.events === 0) void this.registration.advance();
    this.rest();
    return isOk;
  }

  fire(type: string, interfaceName: string): Promise<boolean> {
    return this.dispatch(() => createEvent(interfaceName, type) as ExtendableEventImpl);
  }

  /** Stops a worker that is idle, and that nothing in this page could need again soon. */
  rest(): void {
    if (!this.running || this.events + this.streams > 0 || /^(parsed|installing|activating)$/.test(this.state)) return;
    if (this.state !== 'redundant' && this.registration.registry.isNeeded()) return;
    this.running = undefined;
    host.endWorker(this.scopeId);
  }

  private async run(
    previous: string | null,
    via: Registration['updateViaCache'],
    isQuiet: boolean,
  ): Promise<Inside | null> {
    const { registry, scope } = this.registration;
    const { id, url, type } = this;
    const [outcome, text] = await new Promise<string[]>((resolve) => {
      const callback = keepOnce((...args: string[]) => resolve(args), registry.id);
      this.scopeId = host.createServiceWorker(
        registry.id,
        id,
        scope,
        url,
        type === 'module',
        via,
        previous,
        isQuiet,
        callback,
      );
    });
    const failure = (name: string, cause: string) => {
      const message = `Failed to start a ServiceWorker for scope ('${scope}') with script ('${url}'): ${cause}`;
      return name === 'TypeError' ? new TypeError(message) : domException(name, message);
    };
    if (outcome === 'unchanged') return null;
    if (outcome !== 'ready') throw failure(outcome, text);
    const inside = bindScope(
      new ServiceWorkerGlobalScopeImpl(this.scopeId, createWorld('ServiceWorkerGlobalScope'), this),
    );
    // A driver may stop it, and it then starts again for the next event.
    inside.cleanUps.add(() => {
      if (this.scopeId === inside.id) this.running = undefined;
    });
    if (await inside.evaluate(text)) return inside;
    host.endWorker(inside.id);
    throw failure('TypeError', 'ServiceWorker script evaluation failed');
  }
}

function dispatchIn(inside: Inside, create: (inside: Inside) => ExtendableEventImpl | null, dispatched?: () => void) {
  return new Promise<boolean>((resolve) => {
    const end = (isOk: boolean) => {
      inside.cleanUps.delete(abandon);
      stopTimer();
      resolve(isOk);
    };
    const abandon = () => end(false);
    const stopTimer = inside.runAfter(EVENT_LIMIT_MS, abandon, TimerKind.Passive);
    if (inside.isDiscarded) abandon();
    inside.cleanUps.add(abandon);
    inside.queueTask(() => {
      const event = create(inside);
      if (!event) return abandon();
      event.onEnd = end;
      inside.dispatch(event);
      dispatched?.();
      event.endIfDone();
    });
  });
}

export class ServiceWorkerImpl extends EventTargetImpl {
  /** It follows the version's own by a task. */
  state: State;

  constructor(
    private readonly version: Version,
    private readonly owner: GlobalScope,
  ) {
    super();
    this.state = version.state;
  }

  get scriptURL(): string {
    return this.version.url;
  }

  postMessage(value: unknown, options: TransferOptions): void {
    const { version, owner } = this;
    const { registry } = version.registration;
    const message = serializeMessage(value, options);
    const client = registry.ownClients().find(({ scope }) => scope === owner.id);
    const origin = host.origin(registry.id);
    void version.dispatch((inside) => {
      const sender = owner instanceof ServiceWorkerGlobalScopeImpl ? owner.version.objects.in(inside) : null;
      const source = client ? clientObject(inside, client) : sender;
      return createEvent('ExtendableMessageEvent', 'message', {
        ...messageInit(inside, message),
        origin,
        source,
      }) as ExtendableEventImpl;
    });
  }
}
