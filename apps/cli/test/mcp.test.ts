import { once } from 'node:events';
import http from 'node:http';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { openStorefront, PASSWORD } from '../../../examples/shop/storefront.mjs';
import { ifChromium } from '../../../test/programs.js';
import { bin, start } from './run.js';

const ARGS = ['mcp', '--allow-domain', '127.0.0.1', '--secret', 'PASSWORD=127.0.0.1'];

async function connect(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

const overStdio = (...args) =>
  connect(new StdioClientTransport({ command: process.execPath, args: [bin, ...ARGS, ...args], env: { PASSWORD } }));

async function serveHttp(env) {
  const child = start([...ARGS, '--port', '0'], { PASSWORD, ...env });
  onTestFinished(() => void child.kill());
  return new URL(/http\S+/.exec(await once(child.stderr, 'data'))[0]);
}

test.each([
  ['stdio', () => overStdio()],
  ['streamable HTTP', async () => connect(new StreamableHTTPClientTransport(await serveHttp()))],
  ['stdio, on V8', () => overStdio('--engine', 'v8')],
  ...ifChromium(['stdio, on Chromium', () => overStdio('--browser', 'chromium')]),
])('the official client buys the right lamp and reads its orders, over %s', async (name, open) => {
  const [client, shop] = await Promise.all([open(), openStorefront()]);
  onTestFinished(shop.close);
  const answers = [];
  async function use(tool, input, isError = false) {
    const result = await client.callTool({ name: `browser_${tool}`, arguments: input });
    expect(result).toMatchObject({ isError });
    answers.push(result.content[0].text);
    return result.content[0].text;
  }
  const refAfter = (text, pattern) => new RegExp(`${pattern}" \\[ref=(\\w+)`, 's').exec(text)[1];

  const home = await use('navigate', { url: shop.url });
  const [search, early] = [refAfter(home, '"Search'), refAfter(home, 'Steel lamp.*?Add to cart')];
  expect(await use('click', { target: early }, true)).toMatch(/^COVERED/);
  await use('click', { target: refAfter(home, 'Accept') });
  const found = await use('type', { target: search, text: 'steel' });
  expect(await use('click', { target: early }, true)).toMatch(/^STALE_REF/);
  expect(await use('click', { target: refAfter(found, 'Steel chair.*?Add to cart') })).toContain(
    '~ status: 1 in the cart',
  );
  expect(shop.cart).toEqual(['Steel chair']);
  const login = await use('click', { target: refAfter(home, 'Orders') });
  const fields = [
    { target: refAfter(login, 'Email'), value: 'ada@example.org' },
    { target: /\[password\] \[ref=(\w+)/.exec(login)[1], value: '{{PASSWORD}}' },
  ];
  await use('fill_form', { fields, submit: true });
  expect(await use('extract', { kind: 'tables' })).toContain('["1057","Linen chair","$125"]');
  expect(answers.join()).not.toContain('horse');

  const { tools } = await client.listTools();
  expect(tools.some((tool) => tool.name === 'browser_take_screenshot')).toBe(name.includes('Chromium'));
  if (name.includes('Chromium'))
    expect((await client.callTool({ name: 'browser_take_screenshot' })).content[1]).toMatchObject({
      type: 'image',
      data: expect.stringMatching(/^\/9j\//),
    });
});

test('over HTTP, clients are kept apart, and web pages and strangers are refused', async () => {
  const statusOf = async (url, headers) =>
    (await once(http.request(url, { method: 'POST', headers }).end(), 'response'))[0].resume().statusCode;
  const url = await serveHttp();
  const [one, two] = await Promise.all([1, 2].map(() => connect(new StreamableHTTPClientTransport(url))));
  await one.callTool({ name: 'browser_navigate', arguments: { url: 'data:text/html,Mine' } });
  expect((await two.callTool({ name: 'browser_snapshot' })).content[0].text).toMatch(/^NO_PAGE/);
  expect([await statusOf(url, { origin: 'https://site.test' }), await statusOf(url, { host: 'site.test' })]).toEqual([
    403, 403,
  ]);
  const guarded = await serveHttp({ LB_MCP_TOKEN: 'open-sesame' });
  expect(await statusOf(guarded, {})).toBe(401);
  await connect(
    new StreamableHTTPClientTransport(guarded, { requestInit: { headers: { authorization: 'Bearer open-sesame' } } }),
  );
});
