import { toJsonLine } from './json-line.js';

export type Log = (level: 'info' | 'warn' | 'error', event: string, fields?: Record<string, unknown>) => void;

/** Lines are dropped while this much waits for a reader that has stopped. */
const BACKLOG_BYTES = 8 * 2 ** 20;

/** Writes one JSON object a line. */
export function jsonLog(stream: { write(line: string): unknown; writableLength?: number } = process.stderr): Log {
  let dropped = 0;
  return (level, event, fields) => {
    if ((stream.writableLength ?? 0) > BACKLOG_BYTES) return void dropped++;
    const entry = { time: new Date().toISOString(), level, event, ...fields, ...(dropped > 0 && { dropped }) };
    dropped = 0;
    stream.write(`${toJsonLine(entry)}\n`);
  };
}
