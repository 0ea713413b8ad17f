// LB_MODEL=... ANTHROPIC_API_KEY=... node examples/embed-the-agent.mjs 'What does example.org say?'
import { Agent, createProvider, RunLog } from 'lb-browser/agent';
import { createTools } from 'lb-browser/tools';

const tools = createTools();
const agent = new Agent({ provider: createProvider(), tools, log: RunLog.start() });
console.log((await agent.run(process.argv[2])).text);
await tools.close();
