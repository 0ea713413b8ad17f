import { aborted } from './errors.js';

/** Lets a number of requests to each host run at once, and queues the rest in order. */
export class HostLimiter {
  private readonly hosts = new Map<string, { running: number; waiting: Set<() => void> }>();

  constructor(private readonly limit: number) {}

  /** Waits for a turn, which lasts until `signal` aborts. */
  acquire(host: string, signal: AbortSignal): Promise<void> {
    const queue = this.hosts.get(host) ?? { running: 0, waiting: new Set() };
    this.hosts.set(host, queue);
    return new Promise((resolve, reject) => {
      const start = () => {
        queue.waiting.delete(start);
        queue.running++;
        resolve();
      };
      signal.addEventListener('abort', () => {
        if (queue.waiting.delete(start)) return reject(aborted());
        queue.running--;
        queue.waiting.values().next().value?.();
        if (queue.running === 0) this.hosts.delete(host);
      });
      if (queue.running < this.limit) start();
      else queue.waiting.add(start);
    });
  }
}
