import { type CallOptions, type Context, LbError } from '@lb/core';
import { Session, type ToolOptions } from './session.js';
import { brief } from './text.js';
import { badInput, checked, type Tool, type ToolDefinition, type ToolResult } from './tool.js';
import { actingTools } from './tools/acting.js';
import { checkpointTools } from './tools/checkpoints.js';
import { navigationTools } from './tools/navigation.js';
import { getTool, readingTools, screenshotTool } from './tools/reading.js';

export interface Tools {
  readonly definitions: readonly ToolDefinition[];
  /** Never throws: a failure is an answer with `isError`. Calls take turns. One that is cancelled does nothing more. */
  call(name: string, input?: unknown, options?: CallOptions): Promise<ToolResult>;
  /** The context that the tools work in. */
  context(): Promise<Context>;
  close(): Promise<void>;
}

const LONGEST_ERROR = 1000;

export function toolsFor({ launch, secrets = {} }: ToolOptions): Tool[] {
  const names = Object.keys(secrets).map((name) => `{{${name}}}`);
  const hint = ` These are replaced by the user's secrets: ${names.join(', ')}.`;
  const withHint = (tool: Tool) =>
    names.length > 0 && /_(type|fill_form)$/.test(tool.name) ? { ...tool, description: tool.description + hint } : tool;
  const engine = launch?.engine ?? 'quickjs';
  const checkpoints = engine === 'quickjs' ? checkpointTools : [];
  // No secret can be masked in a picture, so a user who has any must ask for pictures, by choosing a real browser.
  const pictures = names.length === 0 || typeof engine === 'function' || launch?.fallback ? [screenshotTool] : [];
  return [...navigationTools, ...readingTools, ...actingTools.map(withHint), ...checkpoints, ...pictures];
}

/** What a model is told of the tools, as plain JSON. */
export function toolDefinitions(options: ToolOptions = {}): ToolDefinition[] {
  return JSON.parse(
    JSON.stringify(toolsFor(options).map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
  );
}

export function createTools(options: ToolOptions = {}): Tools {
  const session = new Session(options);
  const tools = toolsFor(options);
  const hide = (text: string) => session.secrets.hide(text);
  let lastCall: Promise<unknown> = Promise.resolve();

  async function run(name: string, input: unknown, signal?: AbortSignal): Promise<ToolResult> {
    session.signal = signal;
    try {
      if (signal?.aborted) throw new LbError('CANCELLED', 'the call was cancelled');
      const tool = [...tools, getTool].find((each) => each.name === name);
      if (!tool) throw badInput(`there is no tool '${name}'`);
      const answer = await tool.run(session, checked(tool.inputSchema, input ?? {}, 'the arguments') as never);
      const { text, brief: rest, ...more } = typeof answer === 'string' ? { text: answer, brief: undefined } : answer;
      return { text: hide(text), isError: false, ...more, ...(rest !== undefined && { brief: hide(rest) }) };
    } catch (error) {
      const { code = 'INTERNAL', message } = error as Error & { code?: string };
      // A tab whose thread or process has gone can only be replaced. Its failure to close adds nothing to this one.
      if (/^(CRASH|WORKER_LOST|MEMORY_LIMIT)$/.test(code)) await session.current?.page.close().catch(() => undefined);
      const text = brief(
        hide(code === 'BAD_INPUT' ? message : (session.current?.markRefs(message) ?? message)),
        LONGEST_ERROR,
      );
      return { text: `${code}: ${code === 'SCRIPT_ERROR' ? `(untrusted) ${text}` : text}`, isError: true };
    }
  }

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = lastCall.then(work, work);
    lastCall = result;
    return result;
  }

  return {
    definitions: toolDefinitions(options),
    call: (name, input, { signal } = {}) => inTurn(() => run(name, input, signal)),
    context: () => inTurn(() => session.context()),
    close: () => session.close(),
  };
}
