import { threadId } from 'node:worker_threads';
import { timestamp } from '../protocol/types.js';
import type { GroupAgent } from './agent.js';

const microseconds = () => Math.round(timestamp() * 1e6);

/** Notes a group's commands and the steps of its pages' lives in the Trace Event Format, while a client asks for that. */
export class Tracer {
  isOn = false;
  private events: object[] = [];

  constructor(private readonly agent: GroupAgent) {}

  mark(name: string, args: object): void {
    if (this.isOn) this.add({ name, ph: 'I', s: 't', ts: microseconds(), args });
  }

  span(name: string | undefined, work: () => void): void {
    const ts = this.isOn && name ? microseconds() : 0;
    work();
    if (ts) this.add({ name, ph: 'X', ts, dur: microseconds() - ts, args: {} });
  }

  flush(): void {
    if (this.events.length > 0) this.agent.post({ kind: 'traced', events: this.events.splice(0) });
  }

  private add(event: object): void {
    this.events.push({ cat: 'lb', pid: process.pid, tid: threadId, ...event });
  }
}
