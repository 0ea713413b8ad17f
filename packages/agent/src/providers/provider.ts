import { LbError } from '@lb/core';
import type { ToolDefinition } from '@lb/tools';
import type { AssistantMessage, Message } from '../messages.js';

export interface Prompt {
  system: string;
  tools: readonly ToolDefinition[];
  messages: readonly Message[];
  maxOutputTokens: number;
}

/** `input` counts the `cached` tokens too. */
export interface Usage {
  input: number;
  cached: number;
  output: number;
}

export interface Reply {
  message: AssistantMessage;
  usage: Usage;
  /** `length` if the reply was cut off. */
  stop: 'end' | 'length' | 'refusal';
}

/** All that knows a wire format. The two steps are apart so that the exact request can be logged before it is sent. */
export interface Provider<Body = unknown> {
  readonly name: string;
  readonly model: string;
  request(prompt: Prompt): Body;
  /** Tries once, and fails with a `ProviderError`. */
  send(body: Body, signal?: AbortSignal): Promise<Reply>;
}

export interface Endpoint {
  model: string;
  /** Without these, the SDK's usual variables apply. */
  apiKey?: string;
  baseUrl?: string;
  /** A budget of tokens for Anthropic, or else an effort such as `low`. Without it, the model's default holds. */
  thinking?: string;
}

/** What may help: waiting, a shorter prompt, leaving out earlier reasoning, or nothing. */
export type Remedy = 'retry' | 'shorten' | 'forget-reasoning' | 'none';

export class ProviderError extends LbError {
  constructor(
    message: string,
    readonly remedy: Remedy,
    readonly retryAfterMs?: number,
  ) {
    super('PROVIDER', message);
  }
}

function remedyFor(status: number | undefined, message: string): Remedy {
  if (status === 413 || /prompt is too long|context.(length|window)|exceed context/i.test(message)) return 'shorten';
  if (status === 400 && /signature|thinking.*block|encrypted.content/i.test(message)) return 'forget-reasoning';
  if (/insufficient_quota/.test(message)) return 'none';
  return status === undefined || status >= 500 || [408, 409, 429].includes(status) ? 'retry' : 'none';
}

/** Runs a call of either SDK, whose errors have the same shape. Some servers quote the key in theirs. */
export async function throughSdk<T>(name: string, key: string | null, call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof ProviderError) throw error;
    const { status, headers, message, code, cause } = error as Error & {
      status?: number;
      headers?: Headers;
      code?: string;
    };
    const said = `${name}: ${message}${cause instanceof Error ? ` (${cause.message})` : ''}`;
    const wait = Number.parseFloat(headers?.get('retry-after') ?? '') * 1000;
    const isOurs = !Object.hasOwn(error as object, 'status') && !(error instanceof SyntaxError || cause);
    const remedy = isOurs ? 'none' : remedyFor(status, `${code} ${message}`);
    throw new ProviderError(key ? said.replaceAll(key, '[key]') : said, remedy, wait >= 0 ? wait : undefined);
  }
}

export const malformed = (name: string): ProviderError =>
  new ProviderError(`${name}: the reply is not in this provider's format; check the base URL`, 'none');

/** Arguments that are not JSON stay text, which the tool then refuses in words that the model can act on. */
export function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text || '{}');
  } catch {
    return text;
  }
}

export const dataUrlOf = ({ mimeType, data }: { mimeType: string; data: string }): string =>
  `data:${mimeType};base64,${data}`;
