import type { Callback } from '../bindings/impl.js';
import type { AbortSignalImpl } from '../dom/abort.js';
import { EventImpl } from '../dom/event.js';
import { host } from '../host.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import type { NavigationDestinationImpl } from './entries.js';

interface InterceptOptions {
  handler?: Callback;
  precommitHandler?: Callback;
  focusReset?: string;
  scroll?: string;
}

export class NavigateEventImpl extends EventImpl {
  declare readonly canIntercept: boolean;
  declare readonly navigationType: string;
  declare readonly destination: NavigationDestinationImpl;
  declare readonly signal: AbortSignalImpl;
  /** Set once the navigation has been intercepted. */
  interception: { readonly handlers: Callback[]; resetsFocus: boolean; scrolls: boolean } | undefined;

  intercept({ handler, precommitHandler, focusReset, scroll }: InterceptOptions): void {
    if (!this.isTrusted || !this.canIntercept)
      throw domException('SecurityError', 'This navigation cannot be intercepted.');
    if (!this.isDispatching || this.defaultPrevented)
      throw domException('InvalidStateError', 'It is too late to intercept the navigation.');
    if (precommitHandler) throw domException('NotSupportedError', 'lb has no precommit handlers.');
    this.interception ??= { handlers: [], resetsFocus: true, scrolls: true };
    if (handler) this.interception.handlers.push(handler);
    if (focusReset) this.interception.resetsFocus = focusReset !== 'manual';
    if (scroll) this.interception.scrolls = scroll !== 'manual';
  }

  scroll(): void {
    if (!this.interception || this.isDispatching)
      throw domException('InvalidStateError', 'The navigation has not been committed.');
    this.interception.scrolls = false;
    if (/^(push|replace)$/.test(this.navigationType)) host.scrollForNavigation(currentWindow().id);
  }
}
