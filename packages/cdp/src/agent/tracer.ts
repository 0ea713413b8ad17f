import { threadId } from 'node:worker_threads';
import type { PageEvent } from '@lb/web';
import type { TraceEvent } from '../browser/trace.js';
import { timestamp } from '../protocol/types.js';
import type { GroupAgent } from './agent.js';

const TIMELINE = 'devtools.timeline';

const microseconds = () => Math.round(timestamp() * 1e6);

/** Notes a group's tasks, parsing, scripts and steps of loading as Chrome's trace has them, while a client asks for that. */
export class Tracer {
  private isOn = false;
  private events: TraceEvent[] = [];

  constructor(private readonly agent: GroupAgent) {}

  toggle(isOn: boolean): void {
    const start = performance.now();
    this.isOn = true;
    this.agent.host.hearSpans(isOn ? (name, from) => this.span(name, from) : undefined);
    if (isOn) this.add({ name: 'thread_name', cat: '__metadata', ph: 'M', ts: 0, args: { name: 'CrRendererMain' } });
    this.span(`task: Tracing.${isOn ? 'start' : 'end'}`, start);
    this.isOn = isOn;
    this.flush(!isOn);
  }

  hear(event: PageEvent): void {
    const info = this.isOn ? this.agent.inspector.frame(event.frame) : undefined;
    if (!info) return;
    const frame = this.agent.idOf(event.frame);
    const isMainFrame = !info.parent;
    const data = { frame, page: this.agent.idOf(info.top), isMainFrame, isOutermostMainFrame: isMainFrame };
    const mark = (name: string, cat: string, more?: object) =>
      this.add({ name, cat, ph: 'I', s: 't', ts: microseconds(), args: { frame, data: { ...data, ...more } } });
    if (event.kind === 'navigationStarted') {
      const navigationId = this.agent.idOf(event.request);
      mark('navigationStart', 'blink.user_timing', {
        navigationId,
        documentLoaderURL: event.url,
        isLoadingMainFrame: isMainFrame,
      });
    } else if (event.kind === 'committed') mark('CommitLoad', TIMELINE, { url: event.url, name: info.name });
    else if (event.kind === 'contentLoaded') mark('MarkDOMContent', TIMELINE);
    else if (event.kind === 'loaded') mark('MarkLoad', TIMELINE);
  }

  /** Something took from `start`, by `performance.now()`, until now. */
  span(what: string, start: number): void {
    if (!this.isOn) return;
    const [, kind, detail] = /^(\w+):? ?(.*)$/s.exec(what) ?? [];
    const dur = Math.round((performance.now() - start) * 1000);
    const times = { ph: 'X', ts: microseconds() - dur, dur };
    if (kind === 'task') {
      this.add({ name: 'ThreadControllerImpl::RunTask', cat: 'toplevel', ...times, args: { kind: detail } });
      this.add({ name: 'RunTask', cat: `disabled-by-default-${TIMELINE}`, ...times, args: {} });
    } else if (kind === 'parse') this.add({ name: 'ParseHTML', cat: TIMELINE, ...times, args: { beginData: {} } });
    else if (detail.includes(':'))
      this.add({ name: 'EvaluateScript', cat: TIMELINE, ...times, args: { data: { url: detail } } });
    else this.add({ name: 'FunctionCall', cat: TIMELINE, ...times, args: { data: { functionName: detail } } });
  }

  flush(isLast = false): void {
    if (isLast || this.events.length > 0) this.agent.post({ kind: 'traced', events: this.events.splice(0), isLast });
  }

  private add(event: TraceEvent): void {
    this.events.push({ pid: process.pid, tid: threadId, ...event });
  }
}
