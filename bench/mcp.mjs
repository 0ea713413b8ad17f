// One shop flow through the official MCP client, on lb and on @playwright/mcp: tokens, calls and time.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { countTokens } from 'gpt-tokenizer';
import { openStorefront, PASSWORD } from '../examples/shop/storefront.mjs';
import { medians } from './harness.mjs';

const chromium = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const playwright = path.join(
  path.dirname(createRequire(import.meta.url).resolve('@playwright/mcp/package.json')),
  'cli.js',
);
const refAfter = (text, pattern) => new RegExp(`${pattern}"[^\\n]*?\\[ref=(\\w+)`, 's').exec(text)[1];

/** Each flow makes the fewest calls that its server's answers allow, and uses only what those answers said. */
const SERVERS = {
  lb: {
    args: [path.join(import.meta.dirname, '../apps/cli/bin/lb.js'), 'mcp', '--allow-domain', '127.0.0.1'],
    async flow(use, url) {
      const home = await use('navigate', { url });
      await use('click', { target: refAfter(home, 'button "Accept') });
      const found = await use('type', { target: refAfter(home, 'searchbox "Search'), text: 'steel' });
      await use('click', { target: refAfter(found, 'Steel chair.*?Add to cart') });
      const login = await use('click', { target: refAfter(home, 'link "Orders') });
      const fields = [
        { target: refAfter(login, 'textbox "Email'), value: 'ada@example.org' },
        { target: refAfter(login, 'textbox "Password'), value: PASSWORD },
      ];
      return use('fill_form', { fields, submit: true });
    },
  },
  '@playwright/mcp': {
    args: [
      playwright,
      '--headless',
      '--isolated',
      '--executable-path',
      chromium,
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
    async flow(use, url) {
      // Its actions put the outline in a file, so a snapshot is taken wherever the next step needs a new ref.
      await use('navigate', { url });
      const home = await use('snapshot');
      await use('click', { target: refAfter(home, 'button "Accept') });
      await use('type', { target: refAfter(home, 'searchbox "Search'), text: 'steel' });
      await use('wait_for', { textGone: 'Oak desk' });
      await use('click', { target: refAfter(await use('snapshot'), 'Steel chair.*?Add to cart') });
      await use('click', { target: refAfter(home, 'link "Orders') });
      const login = await use('snapshot');
      await use('type', { target: refAfter(login, 'textbox "Email'), text: 'ada@example.org' });
      await use('type', { target: refAfter(login, 'textbox "Password'), text: PASSWORD, submit: true });
      return use('snapshot');
    },
  },
};

async function measure({ args, flow }) {
  const [shop, cwd] = [await openStorefront(), fs.mkdtempSync(path.join(os.tmpdir(), 'lb-bench-'))];
  const client = new Client({ name: 'bench', version: '1' });
  const figures = { definitions: 0, flowTokens: 0, calls: 0, startMs: 0, flowMs: 0, afterFirstCallMs: 0 };
  try {
    const started = performance.now();
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd }));
    const { tools } = await client.listTools();
    figures.startMs = performance.now() - started;
    figures.definitions = countTokens(
      JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
    );
    const orders = await flow(async (name, input = {}) => {
      const [call, before] = [{ name: `browser_${name}`, arguments: input }, performance.now()];
      const { content, isError } = await client.callTool(call);
      const ms = performance.now() - before;
      figures.flowMs += ms;
      if (figures.calls > 0) figures.afterFirstCallMs += ms;
      const text = content.map((part) => part.text).join('\n');
      if (isError) throw new Error(text);
      figures.calls++;
      figures.flowTokens += countTokens(JSON.stringify(call) + text);
      return text;
    }, shop.url);
    if (shop.cart.join() !== 'Steel chair' || !orders.includes('$174'))
      throw new Error(`the flow went wrong: ${shop.cart} ${orders}`);
    return figures;
  } finally {
    await client.close();
    shop.close();
    fs.rmSync(cwd, { recursive: true });
  }
}

const results = {};
for (const [name, server] of Object.entries(SERVERS)) results[name] = await medians(1, 5, () => measure(server));
const [ours, theirs] = Object.values(results);
results.ratio = Object.fromEntries(
  Object.keys(ours).map((name) => [name, Math.round((100 * ours[name]) / theirs[name]) / 100]),
);
console.table(results);
