import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { watchEmulation } from '../html/emulation.js';
import type { GlobalScope } from '../html/global-scope.js';
import { currentScope } from '../script/scopes.js';

const GRANTED = ['clipboard-read', 'clipboard-write'];
/** The other names that Chromium knows. Of these features lb has only geolocation, which is the user's to allow. */
const DENIED =
  `accelerometer background-fetch background-sync camera display-capture geolocation gyroscope idle-detection
  local-fonts magnetometer microphone midi notifications payment-handler persistent-storage push screen-wake-lock
  storage-access window-management`.split(/\s+/);

export function permissionState(scope: GlobalScope, name: string): string {
  return (
    host.permissionState(scope.id, name) ??
    (GRANTED.includes(name) ? 'granted' : name === 'geolocation' ? 'prompt' : 'denied')
  );
}

export class PermissionStatusImpl extends EventTargetImpl {
  private readonly scope = currentScope();
  private stopWatching: (() => void) | undefined;

  constructor(readonly name: string) {
    super();
  }

  get state(): string {
    return permissionState(this.scope, this.name);
  }

  protected override listenersChanged(): void {
    this.stopWatching ??= watchEmulation(
      this.scope,
      () => this.state,
      () => this.fire('change'),
    );
  }
}

export class PermissionsImpl extends Impl {
  async query(descriptor: { name?: unknown }): Promise<PermissionStatusImpl> {
    const name = `${descriptor.name}`;
    if (!GRANTED.includes(name) && !DENIED.includes(name)) throw new TypeError(`'${name}' is not a permission.`);
    return new PermissionStatusImpl(name);
  }
}

/** @idl Navigator WorkerNavigator */
export class NavigatorPermissions extends Impl {
  get permissions(): PermissionsImpl {
    return currentScope().sameObject('permissions', () => new PermissionsImpl());
  }
}
