// The part of the DOM domain that needs the disk, which a page's process may not read. The rest is the agent's.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { mediaTypeOfFile } from '@lb/net';
import type { ChosenFiles } from '../messages.js';
import { fail } from '../protocol/types.js';
import type { Handlers } from './handlers.js';

const LARGEST_FILE = 256 * 2 ** 20;

function readFile(file: string) {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) fail(`${file} is not a file`);
  if (stats.size > LARGEST_FILE) fail(`${file} is larger than ${LARGEST_FILE / 2 ** 20} MB`);
  return {
    name: path.basename(file),
    type: mediaTypeOfFile(file),
    bytes: readFileSync(file),
    lastModified: Math.floor(stats.mtimeMs),
  };
}

export const dom: Handlers = {
  'DOM.setFileInputFiles': ({ files, ...address }, session) =>
    session.ask<undefined>('lb.setFiles', { ...address, files: files.map(readFile) } satisfies ChosenFiles),
};
