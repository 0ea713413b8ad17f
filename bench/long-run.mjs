// 200 scripted steps in a window of 16,000 tokens: how large the prompts get, and how much of each a cache can spare.
import { Agent, scriptedProvider } from '@lb/agent';
import { createTools } from '@lb/tools';
import { countTokens } from 'gpt-tokenizer';
import { openStorefront } from '../examples/shop/storefront.mjs';

export async function longRun() {
  const shop = await openStorefront();
  const round = (material) => [
    ['navigate', { url: shop.url }],
    ['click', { target: 'button "Accept"' }],
    ['type', { target: '#search', text: material }],
    ['click', { target: '.card:first-child button' }],
    ['find', { text: 'chair' }],
    ['click', { target: '.card:last-child button' }],
    ['type', { target: '#search', text: `${material} desk` }],
    ['read_text', {}],
    ['click', { target: 'link "Orders"' }],
    ['extract', { kind: 'forms' }],
  ];
  const calls = Array.from({ length: 20 }, (_, index) => round(['oak', 'steel', 'glass'][index % 3])).flat();
  const scripted = scriptedProvider([...calls.map(([name, input]) => ({ tool: `browser_${name}`, input })), 'Done.']);
  const [prompts, events] = [[], []];
  const provider = { ...scripted, send: (prompt) => prompts.push(prompt) && scripted.send(prompt) };
  const tools = createTools({ launch: { allowedDomains: ['127.0.0.1'] }, maxTokens: 2000 });
  try {
    const agent = new Agent({
      provider,
      tools,
      contextTokens: 16_000,
      maxSteps: 250,
      onEvent: (event) => events.push(event),
    });
    const { steps, stop } = await agent.run('Shop for a long time.');
    const failed = events.find(({ isError }) => isError);
    if (failed) throw new Error(failed.text);
    const [replies, rewrites] = ['reply', 'compaction'].map((type) => events.filter((event) => event.type === type));
    // Eight tokens a message stand for the framing that a provider adds.
    const sizeOf = ({ system, tools, messages }) =>
      messages.reduce(
        (sum, { text, calls }) => sum + 8 + countTokens(text + (calls ? JSON.stringify(calls) : '')),
        countTokens(system + JSON.stringify(tools)),
      );
    return {
      steps,
      stop,
      largestPrompt: Math.max(...prompts.map(sizeOf)),
      repeated: replies.reduce((sum, { repeated }) => sum + repeated, 0) / replies.length,
      rewrites: rewrites.length,
      summaries: replies.length - steps,
      layers: [...new Set(rewrites.flatMap(({ layers }) => layers))],
      prompts,
    };
  } finally {
    await tools.close();
    shop.close();
  }
}

if (process.argv[1] === import.meta.filename) console.log({ ...(await longRun()), prompts: undefined });
