import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from '../packages/core/test/scratch.js';
import { serve } from '../packages/core/test/server.js';

const folder = path.join(import.meta.dirname, '../examples');

/** What each example must print. One that is missing here fails. */
const checks = {
  'try-every-button.mjs': (output) =>
    expect(output.trimEnd().split('\n')).toEqual([
      'Go: goes to /search',
      'Add one: shows "Desk lamp, 2 in the cart"',
      'Empty the cart: would send DELETE /api/cart',
      'Sign out: asks "Sign out?"',
      'Buy now: would send POST /orders',
      'Writes that reached the server: 0',
    ]),
  'agent-without-a-key.mjs': (output) => expect(output).toBe('Added the steel lamp: 1 in the cart.\n'),
  'embed-the-agent.mjs': (output) => expect(output).toBe('You asked: Hello\n'),
  'product-search.mjs': (output) =>
    expect(JSON.parse(output)).toEqual({
      page: '?q=lamp',
      products: [
        { name: 'Desk lamp', price: '$39' },
        { name: 'Floor lamp', price: '$89' },
      ],
    }),
};

async function model(request, response) {
  const { messages } = JSON.parse(Buffer.concat(await request.toArray()));
  const message = { role: 'assistant', content: `You asked: ${messages.at(-1).content}` };
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ choices: [{ message }] }));
}

test.each(fs.readdirSync(folder).filter((name) => name.endsWith('.mjs')))('examples/%s', async (name) => {
  const { origin } = await serve({ '/chat/completions': model });
  const env = { PATH: process.env.PATH, LB_HOME: scratchFolder(), LB_MODEL: 'local', OPENAI_BASE_URL: origin };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [path.join(folder, name), ...(name.startsWith('embed') ? ['Hello'] : [])],
    { env },
  );
  checks[name](stdout);
});
