// The agent's whole loop, with a script in place of the model. It sees only what a model would.
import { Agent, scriptedProvider } from 'lb-browser/agent';
import { createTools } from 'lb-browser/tools';
import { openStorefront } from './shop/storefront.mjs';

const shop = await openStorefront();
const tools = createTools({ launch: { allowedDomains: ['127.0.0.1'] } });
const steps = [
  () => ({ tool: 'browser_navigate', input: { url: shop.url } }),
  () => ({ tool: 'browser_click', input: { target: 'button "Accept"' } }),
  () => ({ tool: 'browser_find', input: { text: 'Steel lamp' } }),
  (seen) => ({ tool: 'browser_click', input: { target: /Add to cart" \[ref=(\w+)/.exec(seen)[1] } }),
  (seen) => `Added the steel lamp: ${/status: (.*)/.exec(seen)[1]}.`,
];
const provider = scriptedProvider((seen) => steps.shift()(seen));
const onEvent = (event) => event.type === 'tool' && console.error(`${event.name}: ${event.ms} ms`);

const { text } = await new Agent({ provider, tools, onEvent }).run('Put the steel lamp in the cart.');
console.log(text);
await tools.close();
shop.close();
