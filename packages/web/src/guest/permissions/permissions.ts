import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { currentScope } from '../script/scopes.js';

const GRANTED = ['clipboard-read', 'clipboard-write'];
/** The other names that Chromium knows. lb has none of these features. */
const DENIED =
  `accelerometer background-fetch background-sync camera display-capture geolocation gyroscope idle-detection
  local-fonts magnetometer microphone midi notifications payment-handler persistent-storage push screen-wake-lock
  storage-access window-management`.split(/\s+/);

export class PermissionStatusImpl extends EventTargetImpl {
  constructor(
    readonly name: string,
    readonly state: string,
  ) {
    super();
  }
}

export class PermissionsImpl extends Impl {
  async query(descriptor: { name?: unknown }): Promise<PermissionStatusImpl> {
    const name = `${descriptor.name}`;
    if (!GRANTED.includes(name) && !DENIED.includes(name)) throw new TypeError(`'${name}' is not a permission.`);
    return new PermissionStatusImpl(name, GRANTED.includes(name) ? 'granted' : 'denied');
  }
}

/** @idl Navigator WorkerNavigator */
export class NavigatorPermissions extends Impl {
  get permissions(): PermissionsImpl {
    return currentScope().sameObject('permissions', () => new PermissionsImpl());
  }
}
