import { Impl } from '../bindings/impl.js';
import { NotificationImpl } from '../devices/notification.js';
import { EventTargetImpl } from '../dom/event-target.js';
import type { GlobalScope } from '../html/global-scope.js';
import { domException } from '../webidl/dom-exception.js';
import { PushManagerImpl } from './push.js';
import type { Registration } from './registration.js';
import { ServiceWorkerGlobalScopeImpl } from './service-worker-scope.js';
import type { ServiceWorkerImpl } from './version.js';

/** Runs a job, whose promise settles in a task of the scope that asked, in line with the changes that it sees. */
export function inTasksOf<T>(scope: GlobalScope, job: (resolve: (value: T) => void) => Promise<unknown>): Promise<T> {
  return new Promise((resolve, reject) => {
    job((value) => scope.queueTask(() => resolve(value))).catch((error) => scope.queueTask(() => reject(error)));
  });
}

export class ServiceWorkerRegistrationImpl extends EventTargetImpl {
  /** These follow the registration's own by a task. */
  readonly installing: ServiceWorkerImpl | null;
  readonly waiting: ServiceWorkerImpl | null;
  readonly active: ServiceWorkerImpl | null;
  readonly navigationPreload: NavigationPreloadManagerImpl;
  readonly pushManager = new PushManagerImpl();

  constructor(
    private readonly registration: Registration,
    private readonly owner: GlobalScope,
  ) {
    super();
    this.installing = registration.installing?.objects.in(owner) ?? null;
    this.waiting = registration.waiting?.objects.in(owner) ?? null;
    this.active = registration.active?.objects.in(owner) ?? null;
    this.navigationPreload = new NavigationPreloadManagerImpl(registration);
  }

  get scope(): string {
    return this.registration.scope;
  }

  get updateViaCache(): string {
    return this.registration.updateViaCache;
  }

  update(): Promise<this> {
    const { registration, owner } = this;
    const script = registration.newest?.toJSON();
    if (
      !script ||
      owner.isDiscarded ||
      (owner instanceof ServiceWorkerGlobalScopeImpl && owner.version.state === 'installing')
    )
      throw domException('InvalidStateError', 'The registration has no worker that could be updated now.');
    return inTasksOf(owner, (resolve) =>
      registration.registry.job(this.scope, () => {
        if (!registration.isRegistered || registration.newest?.url !== script.url)
          throw new TypeError(`Failed to update a ServiceWorker for scope ('${this.scope}'): Not found`);
        return registration.update({ ...script, updateViaCache: registration.updateViaCache }, () => resolve(this));
      }),
    );
  }

  async showNotification(title: string, options: { tag: string }): Promise<void> {
    const { registration } = this;
    if (!registration.active || NotificationImpl.permission !== 'granted')
      throw new TypeError('No notification permission has been granted for this origin, or it has no active worker.');
    const others = registration.notifications.filter(({ tag }) => !tag || tag !== options.tag);
    registration.notifications = [...others, new NotificationImpl(title, options)];
  }

  getNotifications({ tag }: { tag: string }): Promise<NotificationImpl[]> {
    const isWanted = (each: NotificationImpl) => !each.isClosed && (!tag || each.tag === tag);
    return inTasksOf(this.owner, async (resolve) => resolve(this.registration.notifications.filter(isWanted)));
  }

  unregister(): Promise<boolean> {
    if (this.owner.isDiscarded) throw domException('InvalidStateError', 'The document is no longer active.');
    return inTasksOf(this.owner, (resolve) => this.registration.registry.unregister(this.scope, resolve));
  }
}

export class NavigationPreloadManagerImpl extends Impl {
  constructor(private readonly registration: Registration) {
    super();
  }

  enable(): Promise<void> {
    return this.change({ enabled: true });
  }

  disable(): Promise<void> {
    return this.change({ enabled: false });
  }

  setHeaderValue(headerValue: string): Promise<void> {
    if (/[\0\r\n]/.test(headerValue)) throw new TypeError('The value is not valid in a header.');
    return this.change({ headerValue });
  }

  async getState(): Promise<object> {
    return this.registration.preload;
  }

  private async change(change: Partial<Registration['preload']>): Promise<void> {
    const { registration } = this;
    if (!registration.active) throw domException('InvalidStateError', 'The registration has no active worker.');
    registration.preload = { ...registration.preload, ...change };
    registration.store();
  }
}
