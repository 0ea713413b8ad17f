import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';

export class PerformanceImpl extends EventTargetImpl {
  constructor(readonly scope: GlobalScope) {
    super();
  }

  get timeOrigin(): number {
    return host.epoch() + this.scope.startedAt;
  }

  now(): number {
    return this.scope.now();
  }
}

/** @idl Window */
export class ScopePerformance extends GlobalScope {
  get performance(): PerformanceImpl {
    return this.sameObject('performance', () => new PerformanceImpl(this));
  }
}
