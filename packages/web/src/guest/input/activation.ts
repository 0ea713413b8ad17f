// https://html.spec.whatwg.org/#tracking-user-activation
import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { containerOf } from '../html/focus.js';
import type { WindowImpl } from '../html/window.js';
import { currentWindow } from '../script/scopes.js';

const TRANSIENT_MS = 5000;

export class UserActivationImpl extends Impl {
  activatedAt = Number.NEGATIVE_INFINITY;

  get hasBeenActive(): boolean {
    return Number.isFinite(this.activatedAt);
  }

  get isActive(): boolean {
    return host.now() - this.activatedAt < TRANSIENT_MS;
  }
}

export const activationOf = (window: WindowImpl) => window.sameObject('userActivation', () => new UserActivationImpl());

export function activate(window: WindowImpl | null | undefined): void {
  for (let each = window; each; each = containerOf(each)?.nodeDocument.defaultView) {
    activationOf(each).activatedAt = host.now();
  }
}

/** @idl Navigator */
export class NavigatorActivation extends Impl {
  get userActivation(): UserActivationImpl {
    return activationOf(currentWindow());
  }
}
