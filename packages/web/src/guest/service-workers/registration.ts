// https://w3c.github.io/ServiceWorker/#algorithms, from a registration's update to its end.
import type { StoredRegistration, StoredVersion } from '../../host/service-workers/stored.js';
import type { NotificationImpl } from '../devices/notification.js';
import { host } from '../host.js';
import { Mirrors } from './mirrors.js';
import { ServiceWorkerRegistrationImpl } from './registration-object.js';
import type { Registry } from './registry.js';
import { Version } from './version.js';

export type Slot = 'installing' | 'waiting' | 'active';
export const SLOTS: readonly Slot[] = ['installing', 'waiting', 'active'];

export interface Script extends Pick<StoredVersion, 'url' | 'type'> {
  readonly updateViaCache: StoredRegistration['updateViaCache'];
}

export class Registration {
  installing: Version | null = null;
  waiting: Version | null = null;
  active: Version | null = null;
  updateViaCache: Script['updateViaCache'] = 'imports';
  preload: StoredRegistration['preload'] = { enabled: false, headerValue: 'true' };
  /** What the context has of it; null if nothing. */
  stored: string | null = null;
  /** Settles when the active worker has had its `activate` event. */
  activation: Promise<unknown> | undefined;
  readonly objects = new Mirrors((scope) => new ServiceWorkerRegistrationImpl(this, scope));
  notifications: NotificationImpl[] = [];
  private isUpdating = false;

  constructor(
    readonly registry: Registry,
    readonly scope: string,
  ) {}

  get newest(): Version | null {
    return this.installing ?? this.waiting ?? this.active;
  }

  get isRegistered(): boolean {
    return this.registry.registrations.get(this.scope) === this;
  }

  /** https://w3c.github.io/ServiceWorker/#update-algorithm. `resolve` is called before the new worker is installed. */
  async update({ url, type, updateViaCache }: Script, resolve: () => void, isQuiet = false): Promise<void> {
    const { newest } = this;
    const version = new Version(this, host.newVersionId(), url, type);
    try {
      const isNew = await version.load(
        newest?.url === url && newest.type === type ? newest.id : '',
        updateViaCache,
        isQuiet,
      );
      this.updateViaCache = updateViaCache;
      if (isNew) await this.install(version, resolve);
      else resolve();
      this.store();
    } finally {
      if (!this.newest && this.isRegistered) this.registry.registrations.delete(this.scope);
    }
    void this.advance();
  }

  /** https://w3c.github.io/ServiceWorker/#soft-update-algorithm */
  async softUpdate(): Promise<void> {
    if (this.isUpdating || !host.isOnline()) return;
    this.isUpdating = true;
    const check = async () => {
      const { newest, updateViaCache } = this;
      if (newest && this.isRegistered) await this.update({ ...newest.toJSON(), updateViaCache }, () => undefined, true);
    };
    // A check that fails changes nothing, and the next navigation makes another.
    await Promise.allSettled([this.registry.job(this.scope, check)]);
    this.isUpdating = false;
  }

  /** Does what has become possible: https://w3c.github.io/ServiceWorker/#try-activate-algorithm, or else clearing it. */
  async advance(): Promise<void> {
    const { waiting, active } = this;
    const isReady = () =>
      this.waiting === waiting && this.active === active && !active?.events && active?.state !== 'activating';
    if (!this.isRegistered) this.clearIfUnused();
    else if (!waiting || !isReady()) return;
    else if (!active || waiting.skipsWaiting) this.activate(waiting);
    else if (!this.isUsedHere()) {
      const isUsed = (await this.registry.allClients()).some(({ controller }) => controller === active.id);
      if (!isUsed && isReady() && this.isRegistered) this.activate(waiting);
    }
  }

  store(): void {
    const { updateViaCache, preload, waiting, active } = this;
    const text =
      this.isRegistered && (waiting || active) ? JSON.stringify({ updateViaCache, preload, waiting, active }) : null;
    if (text !== this.stored) host.storeRegistration(this.registry.id, this.scope, text);
    this.stored = text;
  }

  /** Takes on what the context has, which another tab may have changed. */
  adopt(text: string): void {
    const { waiting, active, ...settings }: StoredRegistration = JSON.parse(text);
    Object.assign(this, settings, { stored: text });
    if (active && active.id !== this.active?.id) {
      const version = this.waiting?.id === active.id ? this.waiting : this.adoptInstalled(active);
      this.promote(version);
      version.setState('activated');
    }
    if (waiting && waiting.id !== this.waiting?.id) this.adoptInstalled(waiting);
  }

  private adoptInstalled({ id, url, type, handlesFetch }: StoredVersion): Version {
    const version = Object.assign(new Version(this, id, url, type), { handlesFetch });
    const { installing } = this;
    this.beginInstalling(version, () => undefined);
    this.endInstalling(version, installing);
    return version;
  }

  /** https://w3c.github.io/ServiceWorker/#update-registration-state-algorithm */
  private place(slot: Slot, version: Version | null): void {
    this[slot] = version;
    this.objects.prepare((object, scope) => {
      const worker = version?.objects.in(scope) ?? null;
      return () => Reflect.set(object, slot, worker);
    });
  }

  private beginInstalling(version: Version, resolve: () => void): void {
    this.registry.versions.set(version.id, version);
    this.place('installing', version);
    version.setState('installing');
    resolve();
    this.objects.update((object) => object.fire('updatefound'));
  }

  private endInstalling(version: Version, next: Version | null = null): void {
    const replaced = this.waiting;
    this.place('waiting', version);
    this.place('installing', next);
    replaced?.setState('redundant');
    version.setState('installed');
  }

  /** https://w3c.github.io/ServiceWorker/#installation-algorithm */
  private async install(version: Version, resolve: () => void): Promise<void> {
    this.beginInstalling(version, resolve);
    try {
      if (!(await version.fire('install', 'InstallEvent'))) return;
      version.keepScripts();
      this.endInstalling(version);
    } finally {
      if (this.installing === version) {
        this.place('installing', null);
        version.setState('redundant');
      }
    }
  }

  private promote(version: Version): void {
    const old = this.active;
    this.place('active', version);
    this.place('waiting', null);
    old?.setState('redundant');
    version.setState('activating');
    this.registry.noteActive();
    if (old) this.registry.control(({ controller }) => (controller === old.id ? version.id : controller));
  }

  /** https://w3c.github.io/ServiceWorker/#activation-algorithm */
  private activate(version: Version): void {
    this.promote(version);
    this.store();
    this.activation = version.fire('activate', 'ExtendableEvent').then(() => {
      if (version.state === 'activating') version.setState('activated');
      void this.advance();
    });
  }

  private isUsedHere(): boolean {
    return this.registry.ownClients().some(({ controller }) => controller === this.active?.id);
  }

  /** https://w3c.github.io/ServiceWorker/#try-clear-registration-algorithm */
  private clearIfUnused(): void {
    if (SLOTS.some((slot) => this[slot]?.events) || this.isUsedHere()) return;
    for (const slot of SLOTS) {
      const version = this[slot];
      if (version) this.place(slot, null);
      version?.setState('redundant');
    }
  }
}
