// All that came into a tab from outside, in order. Recordings and snapshots store it, so entries may gain kinds and
// fields, but none may change its meaning.
import type { Cookie } from '@lb/net/cookies';
import type { GroupOptions, Inheritance, NetworkEvent, StorageChange } from '@lb/web';
import type { RoleTarget } from '../engine/commands.js';
import type { DialogPolicy } from '../model/options.js';

/** How the user has told a tab to behave. */
export interface Conduct {
  dialogs?: DialogPolicy;
  /** Requests other than GET and HEAD, and socket messages, are kept back. */
  holdsWrites?: boolean;
}

/** Where a replay can begin: before the first call, or before a `goto`. */
export interface Start {
  kind: 'start';
  from: Inheritance;
  options: GroupOptions;
  conduct: Conduct;
}

export interface Call {
  kind: 'call';
  /** The place of the tab or popup among those of its group that are open. */
  window: number;
  command: string;
  args: unknown[];
  /** The name of the password that was typed. The text in `args` is then its placeholder. */
  secret?: string;
  targets?: (RoleTarget | undefined)[];
  /** In a recording: where the page was afterwards, the code of the call's error, and a hash of its result. */
  url?: string;
  fault?: string;
  digest?: string;
}

/** What happens to a tab, and is none of its doing. */
export type Occurrence =
  | { kind: 'network'; event: NetworkEvent }
  /** Another tab changed it. */
  | { kind: 'storage'; change: StorageChange }
  | { kind: 'timeout' }
  /** The user took back the call in progress. */
  | { kind: 'cancel' }
  /** A real clock's date was put right. With `to`, the clock itself was put forward, as after hibernation. */
  | { kind: 'clock'; epoch: number; to?: number };

/** `at` is a time on the page's clock. */
export type Arrival = { at: number } & Occurrence;

/** How a run of the event loop ended. */
export interface Ending {
  /** `late` means that time ran out on a page that was still at work, which did it no harm. */
  outcome: 'met' | 'unmet' | 'late';
  /** The ids of the timers that it would have liked to wait for, and of the requests that it stopped waiting for. */
  owed?: number[];
  held?: number[];
}

/** Where a run on the real clock ended, and after how many tasks, so that a replay need not decide it again. */
export type TapedEnding = Ending & { at: number; tasks: number };

export type Entry =
  | Start
  | Call
  | Arrival
  /** The event loop begins to run, or stops. */
  | { kind: 'turn'; ending?: TapedEnding }
  /** A call began, at this time, once the page had caught up with the present. */
  | { kind: 'visit'; at: number; command: string }
  /**
   * `body` is a hash. The method `LOCK`, with an area for its URL, waits for the other tabs to leave a database. One that
   * begins with `ASK` is a question to the context.
   */
  | { kind: 'request'; id: number; method: string; url: string; body?: string }
  /** What the page read without waiting: cookies, storage, locks, synchronous responses, generated keys and dates. */
  | { kind: 'answer'; question: string; value: unknown; times: number }
  /** The context's cookies, at the end of a call that changed them. */
  | { kind: 'cookies'; cookies: Cookie[] };

export const placeholderOf = (name: string): string => `Secret0_${name}`;

/** A call's arguments, with the password in place of its placeholder if it has been supplied. */
export function argumentsOf({ args, secret }: Call, secrets: Readonly<Record<string, string>> = {}): unknown[] {
  return secret !== undefined && Object.hasOwn(secrets, secret)
    ? [{ ...(args[0] as object), text: secrets[secret] }]
    : args;
}

/** A tape that is stored names its time zone, so that it gives the same dates on another machine. */
export function withTimeZone(entries: readonly Entry[]): Entry[] {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return entries.map((entry) =>
    entry.kind === 'start'
      ? { ...entry, options: { ...entry.options, timeZone: entry.options.timeZone ?? timeZone } }
      : entry,
  );
}
