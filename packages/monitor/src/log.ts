export type Log = (level: 'info' | 'warn' | 'error', event: string, fields?: Record<string, unknown>) => void;

/** JSON leaves these as they are, but terminals obey them and some readers end a line at them. */
const UNSAFE = /[\u007f-\u009f\u2028\u2029]/g;
/** Lines are dropped while this much waits for a reader that has stopped. */
const BACKLOG_BYTES = 8 * 2 ** 20;

/** Writes one JSON object a line. */
export function jsonLog(stream: { write(line: string): unknown; writableLength?: number } = process.stderr): Log {
  let dropped = 0;
  return (level, event, fields) => {
    if ((stream.writableLength ?? 0) > BACKLOG_BYTES) return void dropped++;
    const entry = { time: new Date().toISOString(), level, event, ...fields, ...(dropped > 0 && { dropped }) };
    dropped = 0;
    const line = JSON.stringify(entry).replace(
      UNSAFE,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    stream.write(`${line}\n`);
  };
}
