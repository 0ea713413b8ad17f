import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const folder = path.join(import.meta.dirname, '../examples');

/** What each example must print. One that is missing here fails. */
const checks = {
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
