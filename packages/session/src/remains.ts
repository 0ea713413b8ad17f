// What a session leaves on disk until it is closed, so that one that ends by itself comes back under the same rules.
import fs from 'node:fs';
import path from 'node:path';
import { failure } from './protocol.js';

type Options = Record<string, unknown>;

/** What a session has come to be bound by, besides its options. */
export interface Bounds {
  /** Where its credentials go, if no option says. */
  origin?: string;
  hasReadPublicPage?: boolean;
}

export interface Remains extends Bounds {
  readonly options: Options;
  /** The names of the options that are not among them. */
  readonly dropped: readonly string[];
  /** How the session ended, if it lived to say. */
  readonly fate?: string;
}

const PATHS = /^(client-cert|client-key|plugin|record|replay|rules|storage-state|store|upload-dir)$/;
/** Credentials stay off the disk, and a second recording would replace the first. */
const NOT_KEPT = /^(header|http-credentials|record)$/;

const flagsOf = (names: readonly string[]) => names.map((name) => `--${name}`).join(', ');

/** Each command of a session may come from another folder. */
export function withWholePaths<Values extends Options>(values: Values): Values {
  const whole = (name: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((each) => whole(name, each));
    const isPath = typeof value === 'string' && PATHS.test(name) && (name !== 'plugin' || fs.existsSync(value));
    return isPath && value !== '' ? path.resolve(value) : value;
  };
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, whole(name, value)])) as Values;
}

export function leaveRemains(file: string, values: Options, bounds: Bounds, fate?: string): void {
  const dropped = Object.keys(values).filter((name) => NOT_KEPT.test(name));
  const options = Object.fromEntries(Object.entries(values).filter(([name]) => !dropped.includes(name)));
  const draft = `${file}.${process.pid}`;
  fs.writeFileSync(draft, JSON.stringify({ options, dropped, ...bounds, fate } satisfies Remains), { mode: 0o600 });
  fs.renameSync(draft, file);
}

export function findRemains(file: string): Remains | undefined {
  if (!fs.existsSync(file)) return undefined;
  try {
    const { options, dropped, ...rest } = JSON.parse(fs.readFileSync(file, 'utf8'));
    return { options: Object.fromEntries(Object.entries(options)), dropped: [...dropped], ...rest };
  } catch (error) {
    throw failure('SESSION', `cannot read the session's options (${(error as Error).message}); end it with lb close`);
  }
}

/** `given` is what the command that brings the session back has named anew. */
export function describeLoss({ options, dropped, fate = 'was killed' }: Remains, given: Options): string {
  const [kept, gone] = [Object.keys(options), dropped].map((names) => names.filter((name) => !(name in given)));
  const state = 'store' in options ? 'its tabs and checkpoints' : 'its tabs, checkpoints, cookies and storage';
  const loss = `the session ${fate}, and has lost ${state}${gone.length > 0 ? `, and ${flagsOf(gone)}` : ''}`;
  return kept.length > 0 ? `${loss}; it keeps ${flagsOf(kept)} until lb close` : loss;
}
