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
  | { readonly kind: 'render'; readonly scope: number }
  | { readonly kind: 'refresh'; readonly scope: number; readonly url: string }
  | { readonly kind: 'javascript-url'; readonly scope: number; readonly url: string }
  | { readonly kind: 'traverse'; readonly scope: number; readonly delta: number };

/** The line of tasks, each started by the one before, that led to a task. */
export interface Chain {
  readonly length: number;
  /** How many of them were timers. */
  readonly timerNesting: number;
  readonly startedAt: number;
  /** The path that the line last fetched. */
  lastFetched: string;
}
