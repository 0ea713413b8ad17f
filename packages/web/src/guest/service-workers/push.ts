// There is no push service, and nobody to see a notification.
import { Impl } from '../bindings/impl.js';
import { NotificationImpl } from '../devices/notification.js';
import { permissionState } from '../permissions/permissions.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';

/** https://w3c.github.io/push-api/#pushmanager-interface */
export class PushManagerImpl extends Impl {
  async getSubscription(): Promise<null> {
    return null;
  }

  async permissionState(): Promise<string> {
    return permissionState(currentScope(), 'notifications');
  }

  subscribe(): never {
    if (NotificationImpl.permission !== 'granted')
      throw domException('NotAllowedError', 'Registration failed - permission denied');
    throw domException('AbortError', 'Registration failed - push service not available');
  }
}
