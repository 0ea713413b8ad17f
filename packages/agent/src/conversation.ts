import { setTimeout as sleep } from 'node:timers/promises';
import { LbError } from '@lb/core';
import type { ToolDefinition } from '@lb/tools';
import { dropOldSnapshots, replaceWithSummary, SUMMARY_REQUEST, shrinkOldResults, tokensOf } from './compaction.js';
import type { Message } from './messages.js';
import { type Provider, ProviderError, type Reply, type Usage } from './providers/provider.js';
import type { RunLog } from './run-log.js';
import type { TraceEvent } from './trace.js';

export interface ConversationOptions {
  provider: Provider;
  system: string;
  tools: readonly ToolDefinition[];
  contextTokens: number;
  maxOutputTokens: number;
  retries: number;
  log: RunLog | undefined;
  trace(event: TraceEvent): void;
}

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
/** A rewrite aims to leave this share of the room for history in use. */
const AFTER_REWRITE = 0.5;

/** The share of a request that the one before it began with. Marks for the cache move along, and are no part of the prompt. */
function sharedPrefix(before: string, after: string): number {
  let length = 0;
  while (length < before.length && before[length] === after[length]) length++;
  return length / after.length;
}

/** The history, and the asking of a model about it: within its window, with retries, and all on record. */
export class Conversation {
  messages: readonly Message[];
  readonly usage: Usage = { input: 0, cached: 0, output: 0 };
  private lastRequest = '';
  /** The provider's count of tokens over our estimate, where that is more than 1. */
  private scale = 1;
  /** The most tokens that a prompt may have. */
  private limit: number;

  constructor(private readonly options: ConversationOptions) {
    this.messages = options.log?.history ?? [];
    this.limit =
      options.contextTokens - options.maxOutputTokens - tokensOf({ system: SUMMARY_REQUEST, tools: [], messages: [] });
  }

  add(message: Message): void {
    this.options.log?.append('messages', { type: 'message', message });
    this.messages = [...this.messages, message];
  }

  /** Gets the model's next reply, and adds it. */
  async next(signal?: AbortSignal): Promise<Reply> {
    const tried = new Set<string>();
    for (;;) {
      if (this.size(this.messages) > this.limit) await this.compact(signal);
      try {
        const reply = await this.ask(this.messages, signal);
        this.add(reply.message);
        return reply;
      } catch (error) {
        const remedy = error instanceof ProviderError && !tried.has(error.remedy) && error.remedy;
        // The provider knows best: what was just sent is over its limit.
        if (remedy === 'shorten') this.limit = Math.floor(this.size(this.messages) * 0.8);
        else if (remedy === 'forget-reasoning') this.rewrite(withoutReasoning(this.messages), ['reasoning']);
        else throw error;
        tried.add(remedy);
      }
    }
  }

  private size(messages: readonly Message[]): number {
    return Math.ceil(tokensOf({ ...this.options, messages }) * this.scale);
  }

  private async compact(signal?: AbortSignal): Promise<void> {
    const { limit } = this;
    const fixed = this.size([]);
    const isSmall = (messages: readonly Message[]) => this.size(messages) <= fixed + (limit - fixed) * AFTER_REWRITE;
    const layers = ['snapshots'];
    let messages = dropOldSnapshots(this.messages, 2);
    if (!isSmall(messages)) {
      layers.push('results');
      messages = shrinkOldResults(dropOldSnapshots(messages, 1));
    }
    if (!isSmall(messages) && messages.some(({ role }) => role === 'assistant')) {
      layers.push('summary');
      const request: Message = { role: 'user', text: SUMMARY_REQUEST };
      // The last step stays beside the summary. What came before it is best sent as it was, since it is still cached.
      const lastStep = messages.findLastIndex(({ role }) => role === 'assistant');
      const [asSent, shrunk] = [this.messages, messages].map((history) => [...history.slice(0, lastStep), request]);
      const { message } = await this.ask(
        this.size(asSent) <= limit + this.size([request]) - fixed ? asSent : shrunk,
        signal,
      );
      if (message.text.trim())
        messages = replaceWithSummary(messages, message.text, (kept) => this.size(kept) <= limit);
    }
    this.rewrite(messages, layers);
    if (this.size(messages) > limit)
      throw new LbError(
        'CONTEXT_LIMIT',
        `the prompt needs ${this.size(messages)} tokens even when compacted, and ${limit} are free`,
      );
  }

  private rewrite(messages: Message[], layers: string[]): void {
    this.options.trace({ type: 'compaction', layers, before: this.size(this.messages), after: this.size(messages) });
    this.options.log?.append('messages', { type: 'rewrite', messages });
    this.messages = messages;
  }

  private async ask(messages: readonly Message[], signal?: AbortSignal): Promise<Reply> {
    const { provider, system, tools, maxOutputTokens, retries, log, trace } = this.options;
    const body = provider.request({ system, tools, messages, maxOutputTokens });
    const text = JSON.stringify(body, (key, value) => (key === 'cache_control' ? undefined : value));
    const repeated = sharedPrefix(this.lastRequest, text);
    this.lastRequest = text;
    for (let attempt = 0; ; attempt++) {
      signal?.throwIfAborted();
      log?.append('llm_context', { time: new Date().toISOString(), provider: provider.name, body });
      const started = performance.now();
      try {
        const reply = await provider.send(body, signal);
        const { message, usage, stop } = reply;
        for (const kind of ['input', 'cached', 'output'] as const) this.usage[kind] += usage[kind];
        this.scale = Math.max(this.scale, usage.input / tokensOf({ system, tools, messages }));
        trace({
          type: 'reply',
          text: message.text,
          calls: message.calls,
          stop,
          usage,
          repeated,
          ms: Math.round(performance.now() - started),
        });
        return reply;
      } catch (error) {
        if (signal?.aborted || !(error instanceof ProviderError) || error.remedy !== 'retry' || attempt >= retries)
          throw error;
        const waitMs = Math.min(error.retryAfterMs ?? FIRST_WAIT_MS * 2 ** attempt, LONGEST_WAIT_MS);
        trace({ type: 'retry', message: error.message, waitMs });
        await sleep(waitMs, undefined, { signal });
      }
    }
  }
}

/** Some providers bind reasoning to the exact history before it, and refuse it after a rewrite or from another model. */
function withoutReasoning(messages: readonly Message[]): Message[] {
  return messages.map((message) => (message.role === 'assistant' ? { ...message, native: undefined } : message));
}
