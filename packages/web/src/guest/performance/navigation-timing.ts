// A window's clock starts when its first script does. What came before is reported as having happened at that moment.
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { milestonesOf } from '../html/lifecycle.js';
import type { WindowImpl } from '../html/window.js';
import { PerformanceEntryImpl, WithJson } from './entries.js';

/** @idl PerformanceResourceTiming PerformanceNavigationTiming PerformanceTiming */
export class TimingPoints extends WithJson {
  /** The time of a step of loading, or 0 if it has not come. */
  declare timeOf: (point: string) => number;

  declare readonly navigationStart: number;
  declare readonly fetchStart: number;
  declare readonly domainLookupStart: number;
  declare readonly domainLookupEnd: number;
  declare readonly connectStart: number;
  declare readonly connectEnd: number;
  declare readonly requestStart: number;
  declare readonly responseStart: number;
  declare readonly responseEnd: number;
  declare readonly domLoading: number;
  declare readonly domContentLoadedEventStart: number;
  declare readonly domContentLoadedEventEnd: number;
  declare readonly loadEventStart: number;
  declare readonly loadEventEnd: number;
  declare readonly domInteractive: number;
  declare readonly domComplete: number;
}

const EARLY_POINTS = `navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd
  requestStart responseStart responseEnd domLoading`.split(/\s+/);
const MILESTONES: Record<string, string> = {
  domContentLoadedEventStart: 'domContentLoadedEventStart',
  domContentLoadedEventEnd: 'domContentLoadedEventEnd',
  loadEventStart: 'loadEventStart',
  loadEventEnd: 'loadEventEnd',
  domInteractive: 'domContentLoadedEventStart',
  domComplete: 'loadEventStart',
};

/** Undefined if the step has yet to come. */
function reachedAt(scope: GlobalScope, point: string): number | undefined {
  const milestones = milestonesOf(scope);
  const { document } = scope as WindowImpl;
  const wasLoadedWithoutScripts =
    !('domContentLoadedEventStart' in milestones) && document && host.readyState(document.nodeId) === 'complete';
  return milestones[MILESTONES[point]] ?? (wasLoadedWithoutScripts ? 0 : undefined);
}

for (const name of [...EARLY_POINTS, ...Object.keys(MILESTONES)]) {
  Object.defineProperty(TimingPoints.prototype, name, {
    get(this: TimingPoints) {
      return this.timeOf(name);
    },
  });
}

/** Steps that no navigation here is known to have had. */
class AbsentSteps extends WithJson {
  readonly unloadEventStart = 0;
  readonly unloadEventEnd = 0;
  readonly redirectStart = 0;
  readonly redirectEnd = 0;
  readonly secureConnectionStart = 0;
}

export class PerformanceTimingImpl extends AbsentSteps {
  constructor(private readonly scope: GlobalScope) {
    super();
  }

  timeOf(point: string): number {
    const time = point in MILESTONES ? reachedAt(this.scope, point) : 0;
    return time === undefined ? 0 : Math.floor(host.epoch() + this.scope.startedAt + time);
  }
}

export class PerformanceNavigationImpl extends WithJson {
  readonly type = 0;
  readonly redirectCount = 0;
}

export class PerformanceResourceTimingImpl extends PerformanceEntryImpl {
  initiatorType = 'navigation';
  readonly nextHopProtocol = '';
  readonly workerStart = 0;
  readonly redirectStart = 0;
  readonly redirectEnd = 0;
  readonly secureConnectionStart = 0;
  readonly serverTiming = Object.freeze([]);

  /** Only when a request began and ended is known, as for a response from another origin. */
  timeOf(point: string): number {
    return point === 'fetchStart' ? this.startTime : point === 'responseEnd' ? this.startTime + this.duration : 0;
  }
}

export class PerformanceNavigationTimingImpl extends PerformanceResourceTimingImpl {
  readonly type = 'navigate';
  readonly redirectCount = 0;
  readonly unloadEventStart = 0;
  readonly unloadEventEnd = 0;

  constructor(private readonly scope: GlobalScope) {
    super(host.scopeUrl(scope.id), 'navigation', 0);
  }

  override get duration(): number {
    return this.timeOf('loadEventEnd');
  }

  override timeOf(point: string): number {
    return milestonesOf(this.scope)[MILESTONES[point]] ?? 0;
  }
}
