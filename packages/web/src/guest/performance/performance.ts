import type { ResourceTiming } from '../../host/performance/resource-timing.js';
import { hasInterface } from '../bindings/registry.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { domException } from '../webidl/dom-exception.js';
import {
  cloneDetail,
  type MarkOptions,
  type PerformanceEntryImpl,
  PerformanceMarkImpl,
  PerformanceMeasureImpl,
  select,
} from './entries.js';
import {
  PerformanceNavigationImpl,
  PerformanceNavigationTimingImpl,
  PerformanceResourceTimingImpl,
  PerformanceTimingImpl,
} from './navigation-timing.js';
import { observersOf } from './observer.js';

type Moment = string | number;

interface MeasureOptions {
  start?: Moment;
  end?: Moment;
  duration?: number;
  detail?: unknown;
}

export const performanceOf = (scope: GlobalScope): PerformanceImpl =>
  scope.sameObject('performance', () => new PerformanceImpl(scope));

export class PerformanceImpl extends EventTargetImpl {
  private kept: PerformanceEntryImpl[] = [];
  private resourceLimit = 250;
  readonly timing: PerformanceTimingImpl | undefined;
  readonly navigation: PerformanceNavigationImpl | undefined;

  constructor(readonly scope: GlobalScope) {
    super();
    if (!hasInterface(scope, 'Window')) return;
    const entry = new PerformanceNavigationTimingImpl(scope);
    const run = () => scope.queueTask(() => this.announce(entry));
    scope.attachListener('load', { callback: run, run, capture: false, once: true, scope });
    this.kept.push(entry);
    this.timing = new PerformanceTimingImpl(scope);
    this.navigation = new PerformanceNavigationImpl();
  }

  get entries(): PerformanceEntryImpl[] {
    this.takeResources();
    return this.kept;
  }

  get timeOrigin(): number {
    return host.epoch() + this.scope.startedAt;
  }

  now(): number {
    return this.scope.now();
  }

  toJSON(): object {
    return { timeOrigin: this.timeOrigin, timing: this.timing?.toJSON(), navigation: this.navigation?.toJSON() };
  }

  mark(name: string, options: MarkOptions): PerformanceEntryImpl {
    return this.record(new PerformanceMarkImpl(name, options));
  }

  /** https://w3c.github.io/user-timing/#dom-performance-measure */
  measure(name: string, given: string | MeasureOptions, endMark?: string): PerformanceEntryImpl {
    const hasOptions = typeof given !== 'string' && Object.keys(given).length > 0;
    const options = hasOptions ? given : { start: typeof given === 'string' ? given : undefined, end: endMark };
    const [start, end, duration] = [options.start, options.end, options.duration].map((each) => this.timeOf(each));
    const count = [start, end].filter((each) => each !== undefined).length;
    if (hasOptions && (endMark !== undefined || count === 0 || (count === 2 && duration !== undefined))) {
      throw new TypeError("The options need 'start' or 'end', and rule out both with 'duration' or an end mark.");
    }
    const to = end ?? (start !== undefined && duration !== undefined ? start + duration : this.now());
    const from = start ?? (duration === undefined ? 0 : to - duration);
    const measure = new PerformanceMeasureImpl(name, 'measure', from, to - from);
    measure.detail = cloneDetail(this.scope, options.detail);
    return this.record(measure);
  }

  clearMarks(name?: string): void {
    this.clear('mark', name);
  }

  clearMeasures(name?: string): void {
    this.clear('measure', name);
  }

  clearResourceTimings(): void {
    this.clear('resource');
  }

  setResourceTimingBufferSize(size: number): void {
    this.takeResources();
    this.resourceLimit = size;
  }

  takeResources(): void {
    const onClock = (time: number) => Math.max(0, Math.round((time - this.scope.startedAt) * 10) / 10);
    for (const [url, initiatorType, start, end] of JSON.parse(
      host.takeResourceTimings(this.scope.id),
    ) as ResourceTiming[]) {
      const entry = new PerformanceResourceTimingImpl(url, 'resource', onClock(start), onClock(end) - onClock(start));
      entry.initiatorType = initiatorType;
      if (select(this.kept, 'resource').length < this.resourceLimit) this.kept.push(entry);
      this.announce(entry);
    }
  }

  private clear(type: string, name?: string): void {
    this.kept = this.entries.filter((entry) => entry.entryType !== type || (name ?? entry.name) !== entry.name);
  }

  private record(entry: PerformanceEntryImpl): PerformanceEntryImpl {
    this.kept.push(entry);
    this.announce(entry);
    return entry;
  }

  private announce(entry: PerformanceEntryImpl): void {
    for (const observer of observersOf(this.scope)) observer.offer(entry);
  }

  /** https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp */
  private timeOf(moment: Moment | undefined): number | undefined {
    if (typeof moment === 'number' && moment < 0) throw new TypeError('A time cannot be negative.');
    if (typeof moment !== 'string') return moment;
    const mark = this.kept.findLast(({ entryType, name }) => entryType === 'mark' && name === moment);
    if (mark) return mark.startTime;
    const point = this.timing && Reflect.get(this.timing, moment);
    if (typeof point !== 'number') throw domException('SyntaxError', `The mark '${moment}' does not exist.`);
    if (point === 0) throw domException('InvalidAccessError', `'${moment}' has not happened yet.`);
    return point - (this.timing as PerformanceTimingImpl).timeOf('navigationStart');
  }
}

/** @idl Window WorkerGlobalScope */
export class ScopePerformance extends GlobalScope {
  get performance(): PerformanceImpl {
    return performanceOf(this);
  }
}
