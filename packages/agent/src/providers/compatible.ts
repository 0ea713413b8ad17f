import type OpenAI from 'openai';
import type { Message } from '../messages.js';
import { openAiSdk } from './openai.js';
import { dataUrlOf, type Endpoint, malformed, type Provider, parseArguments } from './provider.js';

type Turn = OpenAI.ChatCompletionMessageParam;
const NAME = 'compatible';

function turnOf(message: Message): Turn {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.id, content: message.text };
  if (message.native?.provider === NAME) return message.native.content as Turn;
  const calls = message.calls.map(
    ({ id, name, input }) => ({ type: 'function', id, function: { name, arguments: JSON.stringify(input) } }) as const,
  );
  return { role: 'assistant', content: message.text, tool_calls: calls.length > 0 ? calls : undefined };
}

/** A tool's answer can hold only text here, so its pictures follow the last answer of the turn. */
function turnsOf(messages: readonly Message[]): Turn[] {
  const pictures: OpenAI.ChatCompletionContentPart[] = [];
  return messages.flatMap((message, index): Turn[] => {
    if (message.role === 'tool' && message.image)
      pictures.push({ type: 'image_url', image_url: { url: dataUrlOf(message.image) } });
    const isDue = pictures.length > 0 && messages[index + 1]?.role !== 'tool';
    return isDue ? [turnOf(message), { role: 'user', content: pictures.splice(0) }] : [turnOf(message)];
  });
}

/** Any server that speaks Chat Completions. Fields of its own in a reply, such as its reasoning, are sent back to it. */
export function compatibleProvider({
  model,
  apiKey = process.env.OPENAI_API_KEY,
  baseUrl,
  thinking,
}: Endpoint): Provider<OpenAI.ChatCompletionCreateParamsNonStreaming> {
  // A local server needs no key, though the SDK insists on one.
  const sdk = openAiSdk(
    NAME,
    apiKey
      ? { apiKey, baseURL: baseUrl }
      : { apiKey: 'no-key-given', baseURL: baseUrl, defaultHeaders: { authorization: null } },
  );
  return {
    name: NAME,
    model,
    request: ({ system, tools, messages, maxOutputTokens }) => ({
      model,
      max_tokens: maxOutputTokens,
      reasoning_effort: thinking as OpenAI.ReasoningEffort | undefined,
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: 'function',
        function: { name, description, parameters: { ...inputSchema } },
      })),
      messages: [{ role: 'system', content: system }, ...turnsOf(messages)],
    }),
    async send(body, signal) {
      const { choices, usage } = await sdk((client) => client.chat.completions.create(body, { signal }));
      if (!choices?.[0]?.message) throw malformed(NAME);
      const [{ message, finish_reason: reason }] = choices;
      const calls = (message.tool_calls ?? []).flatMap((call) =>
        'function' in call
          ? { id: call.id, name: call.function.name, input: parseArguments(call.function.arguments) }
          : [],
      );
      const text = message.content ?? message.refusal ?? '';
      return {
        message: {
          role: 'assistant',
          text,
          calls,
          native: text || calls.length > 0 ? { provider: NAME, content: message } : undefined,
        },
        usage: {
          input: usage?.prompt_tokens ?? 0,
          cached: usage?.prompt_tokens_details?.cached_tokens ?? 0,
          output: usage?.completion_tokens ?? 0,
        },
        stop: message.refusal || reason === 'content_filter' ? 'refusal' : reason === 'length' ? reason : 'end',
      };
    },
  };
}
