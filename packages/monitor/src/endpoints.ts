import { createRequire } from 'node:module';
import type * as Prometheus from 'prom-client';

export interface Reading {
  name: string;
  help: string;
  type: 'counter' | 'gauge';
  /** One figure, or one for each value of a label. */
  value: number | { label: string; values: Iterable<readonly [string, number]> };
}

/** A service keeps its own counts, so that watching it costs nothing until someone asks. */
export interface Service {
  /** Why it should be given no more work now, if there is a reason. */
  trouble(): string | undefined;
  readings(): Reading[];
}

const requireLazily = createRequire(import.meta.url);

function processReadings(): Reading[] {
  const { user, system } = process.cpuUsage();
  return [
    { name: 'process_cpu_seconds_total', help: 'CPU time', type: 'counter', value: (user + system) / 1e6 },
    { name: 'process_resident_memory_bytes', help: 'Resident memory', type: 'gauge', value: process.memoryUsage.rss() },
    {
      name: 'process_start_time_seconds',
      help: 'When it started',
      type: 'gauge',
      value: performance.timeOrigin / 1000,
    },
  ];
}

async function metrics(readings: Reading[]) {
  const { Counter, Gauge, Registry }: typeof Prometheus = requireLazily('prom-client');
  const registry = new Registry();
  for (const { name, help, type, value } of readings) {
    const labelNames = typeof value === 'number' ? [] : [value.label];
    const metric = new (type === 'counter' ? Counter : Gauge)({ name, help, labelNames, registers: [registry] });
    if (typeof value === 'number') metric.inc(value);
    else for (const [labelled, figure] of value.values) metric.labels(labelled).inc(figure);
  }
  return { status: 200, type: registry.contentType, body: await registry.metrics() };
}

/** Answers `/health` and `/metrics`. Any other path gives `undefined`. */
export async function answerMonitoring(
  path: string,
  service: Service,
): Promise<{ status: number; type: string; body: string } | undefined> {
  if (path === '/metrics') return metrics([...service.readings(), ...processReadings()]);
  if (path !== '/health') return undefined;
  const reason = service.trouble();
  const body = `${JSON.stringify({ status: reason ? 'unavailable' : 'ok', reason })}\n`;
  return { status: reason ? 503 : 200, type: 'application/json', body };
}
