import type { ToolCall } from './messages.js';
import type { Reply, Usage } from './providers/provider.js';

export type Stop = 'done' | 'refusal' | 'steps' | 'tokens' | 'interrupted';

/** A line of `trace.jsonl`, which adds its `time` and `step`. */
export type TraceEvent =
  | { type: 'task'; text: string; provider: string; model: string }
  /** `repeated` is the share of the request that the one before it began with, which is what a cache can spare. */
  | { type: 'reply'; text: string; calls: ToolCall[]; stop: Reply['stop']; usage: Usage; repeated: number; ms: number }
  | { type: 'tool'; name: string; input: unknown; text: string; isError: boolean; ms: number }
  | { type: 'retry'; message: string; waitMs: number }
  | { type: 'compaction'; layers: string[]; before: number; after: number }
  | { type: 'error'; message: string }
  | { type: 'end'; stop: Stop; usage: Usage };
