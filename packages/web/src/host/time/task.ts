import type { NodeId } from '@lb/dom';
import type { Value } from '@lb/js';
import type { Input } from '../../bridge/input.js';
import type { NetworkEvent } from '../embedder.js';

/** What the user of the tab asks for. */
export type Action =
  | { readonly kind: 'navigate'; readonly url: string }
  | { readonly kind: 'reload' | 'close' }
  | { readonly kind: 'traverse'; readonly delta: number }
  | { readonly kind: 'setContent'; readonly html: string }
  | { readonly kind: 'evaluate'; readonly id: number; readonly source: string }
  | { readonly kind: 'input'; readonly input: Input }
  | { readonly kind: 'scroll'; readonly top: number };

/** Tasks are plain records, so that a page can be copied with its queue. One whose scope has gone is dropped. */
export type Task =
  | { readonly kind: 'action'; readonly frame: number; readonly action: Action }
  | { readonly kind: 'network'; readonly event: NetworkEvent }
  | { readonly kind: 'callback'; readonly scope: number; readonly callback: number; readonly args?: readonly Value[] }
  | { readonly kind: 'event'; readonly scope: number; readonly target: NodeId; readonly type: string }
  /** Looks at what a scope's loading waits for. */
  | { readonly kind: 'advance'; readonly scope: number }
  | { readonly kind: 'emulation'; readonly scope: number }
  | { readonly kind: 'storage'; readonly scope: number; readonly init: string }
  | { readonly kind: 'registry'; readonly scope: number; readonly news: string }
  | { readonly kind: 'render'; readonly scope: number }
  | { readonly kind: 'refresh'; readonly scope: number; readonly url: string }
  | { readonly kind: 'javascript-url'; readonly scope: number; readonly url: string; readonly isFirst?: boolean }
  | { readonly kind: 'traverse'; readonly scope: number; readonly delta: number };

/** The line of tasks, each started by the one before, that led to a task. */
export interface Chain {
  readonly length: number;
  /** How many of the last were timers. */
  readonly timerNesting: number;
  /** When the user acted, or the document began or finished loading. */
  readonly startedAt: number;
  /** The delays of its timers, added up. */
  readonly slept: number;
  /** The delay of its last timer, and how many before that one had the same. */
  readonly lastDelay: number;
  readonly streak: number;
  /** Its last timer was one that repeats. */
  readonly isRepeating: boolean;
  /** The path that the line last fetched. */
  lastFetched: string;
  /** It has made a request since its last timer. */
  hasAsked: boolean;
  /** How far ahead of the wall clock the page was when the line last heard from outside. It owes any lead beyond that. */
  credit: number;
}
