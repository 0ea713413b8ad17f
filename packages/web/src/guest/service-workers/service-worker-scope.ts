import type { World } from '../bindings/world.js';
import { reportException } from '../script/errors.js';
import { whenSettled } from '../script/promises.js';
import { evaluateScript, importFetched } from '../script/run.js';
import { afterMicrotasks, runPageCode } from '../script/stack.js';
import { WorkerGlobalScopeImpl } from '../workers/worker-scope.js';
import { ClientsImpl } from './clients.js';
import type { ServiceWorkerRegistrationImpl } from './registration-object.js';
import type { ServiceWorkerImpl, Version } from './version.js';

export class ServiceWorkerGlobalScopeImpl extends WorkerGlobalScopeImpl {
  readonly clients = new ClientsImpl(this);

  constructor(
    id: number,
    world: World,
    readonly version: Version,
  ) {
    super(id, world, version.url, { type: version.type, name: '' });
  }

  get registration(): ServiceWorkerRegistrationImpl {
    return this.version.registration.objects.in(this);
  }

  get serviceWorker(): ServiceWorkerImpl {
    return this.version.objects.in(this);
  }

  async skipWaiting(): Promise<void> {
    this.version.skipsWaiting = true;
    await this.version.registration.advance();
    // This puts it behind the `activate` event, which waits for the same two things.
    await this.version.start();
    await new Promise<void>((resolve) => this.queueTask(resolve));
  }

  /** Runs the source of a classic script, or a module by its name. Gives whether that went without an error. */
  evaluate(script: string): Promise<boolean> {
    return new Promise((resolve) => {
      const fail = (error: unknown) => {
        reportException(this, error);
        resolve(false);
      };
      // Workbox adds its listeners from promises, which count as part of the script.
      const succeed = () => afterMicrotasks(() => resolve(true));
      const run = () => {
        try {
          const isModule = this.options.type === 'module';
          if (!isModule) evaluateScript(this, script, this.location.href);
          whenSettled(this.world, isModule && importFetched(this.world, script), succeed, fail);
        } catch (error) {
          fail(error);
        }
      };
      this.queueTask(() => runPageCode(this, run));
    });
  }
}
