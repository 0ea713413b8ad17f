// The parts of the DOM and Input domains that need the disk, which a page's process may not read. The rest is the agent's.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { mediaTypeOfFile } from '@lb/net';
import type { ChosenFiles, DraggedFiles } from '../messages.js';
import { fail } from '../protocol/types.js';
import type { Handlers } from './handlers.js';

const LARGEST_FILE = 2 ** 30;
const MOST_FILES = 10_000;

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

/** A folder stands for all the files below it. */
function readFiles(given: string): ChosenFiles['files'] {
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) return [readFile(given)];
  const names = readdirSync(given, { recursive: true, encoding: 'utf8' }).sort();
  if (names.length > MOST_FILES) fail(`${given} holds more than ${MOST_FILES} files`);
  return names
    .filter((name) => statSync(path.join(given, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => ({
      ...readFile(path.join(given, name)),
      path: [path.basename(given), ...name.split(path.sep)].join('/'),
    }));
}

export const dom: Handlers = {
  'DOM.setFileInputFiles': ({ files, ...address }, session) =>
    session.ask<undefined>('lb.setFiles', { ...address, files: files.flatMap(readFiles) } satisfies ChosenFiles),
  'Input.dispatchDragEvent': (event, session) =>
    session.ask<undefined>('lb.drag', {
      ...event,
      files: (event.data.files ?? []).map(readFile),
    } satisfies DraggedFiles),
};
