import fs from 'node:fs';
import path from 'node:path';

export const hasChromium = (process.env.PATH ?? '')
  .split(path.delimiter)
  .some((folder) => fs.existsSync(path.join(folder, 'chromium')));

/** A row for a table of tests, or none. */
export const ifChromium = (row) => (hasChromium ? [row] : []);
