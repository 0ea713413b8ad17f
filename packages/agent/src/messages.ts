import type { ToolResult } from '@lb/tools';

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface UserMessage {
  role: 'user';
  text: string;
  /** The agent wrote it, so a summary may replace it. */
  isOwn?: boolean;
}

export interface AssistantMessage {
  role: 'assistant';
  text: string;
  calls: ToolCall[];
  /** The reply as it came, signed and encrypted reasoning included. Only the provider that made it reads it. */
  native?: { provider: string; content: unknown };
}

export interface ToolMessage extends ToolResult {
  role: 'tool';
  /** That of the call. */
  id: string;
  name: string;
  isShrunk?: boolean;
}

export type Message = UserMessage | AssistantMessage | ToolMessage;

/** Whether what was read from a file has the shape of a message. */
export function isMessage(message: Message | undefined): boolean {
  const areTexts = (...values: unknown[]) => values.every((value) => typeof value === 'string');
  if (typeof message?.text !== 'string') return false;
  if (message.role === 'assistant')
    return Array.isArray(message.calls) && message.calls.every((call) => areTexts(call?.id, call?.name));
  return message.role === 'tool' ? areTexts(message.id, message.name) : message.role === 'user';
}

export function unanswered(messages: readonly Message[]): ToolCall[] {
  const at = messages.findLastIndex(({ role }) => role === 'assistant');
  const answered = new Set(messages.slice(at + 1).map((message) => message.role === 'tool' && message.id));
  return at < 0 ? [] : (messages[at] as AssistantMessage).calls.filter(({ id }) => !answered.has(id));
}
