import { EventTargetImpl } from '../dom/event-target.js';
import { resolveIn } from '../fetch/exchange.js';
import { host } from '../host.js';
import { MessageChannelImpl, type MessagePortImpl } from '../html/messaging.js';
import { keepOnce } from '../script/callbacks.js';
import { currentScope } from '../script/scopes.js';
import { bindScope, createWorld } from '../script/worlds.js';
import { domException } from '../webidl/dom-exception.js';
import type { WorkerOptions } from '../workers/worker.js';
import { SharedWorkerGlobalScopeImpl } from '../workers/worker-scope.js';

interface Instance {
  readonly id: number;
  readonly options: WorkerOptions;
  inside?: SharedWorkerGlobalScopeImpl;
  /** Those that have connected before its script has run. */
  readonly waiting: SharedWorkerImpl[];
}

/** By origin, URL and name. */
const instances = new Map<string, Instance>();

/** https://html.spec.whatwg.org/#shared-workers-and-the-sharedworker-interface */
export class SharedWorkerImpl extends EventTargetImpl {
  private readonly owner = currentScope();
  private readonly channel = new MessageChannelImpl();

  constructor(address: string, given: string | WorkerOptions) {
    super();
    const { owner } = this;
    const options: WorkerOptions = typeof given === 'string' ? { name: given, type: 'classic' } : given;
    const url = resolveIn(owner, address);
    if (url === null) throw domException('SyntaxError', `'${address}' is not a valid URL.`);
    for (const [key, { id }] of instances) if (!host.isActive(id)) instances.delete(key);
    const origin = host.origin(owner.id);
    const key = JSON.stringify([origin === 'null' ? owner.id : origin, url, options.name]);
    const known = instances.get(key);
    const instance = known ?? this.start(url, options);
    instances.set(key, instance);
    if (known && (known.options.type !== options.type || !host.joinWorker(owner.id, known.id, url))) this.fail();
    else if (instance.inside) this.connect(instance.inside);
    else instance.waiting.push(this);
  }

  get port(): MessagePortImpl {
    return this.channel.port1;
  }

  private start(url: string, options: WorkerOptions): Instance {
    const loaded = (script: string | null, finalUrl: string) => {
      if (script !== null) {
        const world = createWorld('SharedWorkerGlobalScope');
        instance.inside = bindScope(new SharedWorkerGlobalScopeImpl(id, world, finalUrl, options));
        instance.inside.run(script);
      }
      for (const each of instance.waiting.splice(0)) {
        if (instance.inside) each.connect(instance.inside);
        else each.fail();
      }
    };
    const id = host.createWorker(this.owner.id, url, options.type === 'module', true, keepOnce(loaded));
    const instance: Instance = { id, options, waiting: [] };
    return instance;
  }

  private connect(inside: SharedWorkerGlobalScopeImpl): void {
    const { port2: port } = this.channel;
    port.scope = inside;
    inside.queueTask(() => inside.fire('connect', { data: '', ports: [port], source: port }, 'MessageEvent'));
  }

  private fail(): void {
    this.owner.queueTask(() => this.fire('error'));
  }
}
