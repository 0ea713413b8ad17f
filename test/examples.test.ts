import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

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
  'product-search.mjs': (output) =>
    expect(JSON.parse(output)).toEqual({
      page: '?q=lamp',
      products: [
        { name: 'Desk lamp', price: '$39' },
        { name: 'Floor lamp', price: '$89' },
      ],
    }),
};

test.each(fs.readdirSync(folder).filter((name) => name.endsWith('.mjs')))('examples/%s', async (name) => {
  const { stdout } = await promisify(execFile)(process.execPath, [path.join(folder, name)]);
  checks[name](stdout);
});
