import { mediaTypeOfFile } from '@lb/net';
import { activeScope, boolean, bytes, fail, number, op, type Parameter, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';
import { share } from '../storage/areas.js';
import { bucketOf, checkQuota, RECORD_OVERHEAD } from '../storage/buckets.js';
import { type FileRecord, type Files, readAt, resize, setEntry, takeFileEdits, writeAt } from './files.js';

const position: Parameter<number, number> = (value, page) =>
  Number.isSafeInteger(value) && number(value, page) >= 0
    ? number(value, page)
    : fail('TypeError', 'The position is out of range.');

const filesOf = (page: Page, owner: Scope) => bucketOf(page, owner).files;
const notFound = () => fail('NotFoundError', 'A requested file or directory could not be found.');
const entryAt = ({ entries }: Files, path: string) => (path === '' ? null : entries.get(path));
const below = ({ entries }: Files, path: string) => [...entries.keys()].filter((each) => each.startsWith(`${path}/`));

function checkFolder(files: Files, path: string): void {
  if (entryAt(files, path) !== null) notFound();
}

function checkParent(files: Files, path: string): void {
  if (!path.startsWith('/')) notFound();
  checkFolder(files, path.slice(0, path.lastIndexOf('/')));
}

const fileAt = (page: Page, owner: Scope, path: string): FileRecord =>
  entryAt(filesOf(page, owner), path) ?? notFound();

/** Readies a file for a change after which it has at least this size. */
function fileToChange(page: Page, owner: Scope, path: string, size: number): FileRecord {
  const file = fileAt(page, owner, path);
  if (size > file.size) checkQuota(page.tab, size - file.size);
  file.modified = page.tab.loop.readDate();
  return file;
}

/** Other tabs and the profile hear of changes at `shareFiles`, so that many small writes go together. */
export const fileSystemOps = {
  openEntry: op([activeScope, string, boolean, boolean], (page, owner, path, isFile, creates) => {
    const files = filesOf(page, owner);
    const entry = entryAt(files, path);
    if (entry !== undefined && isFile !== (entry !== null))
      fail('TypeMismatchError', 'The path supplied exists, but was not an entry of requested type.');
    if (entry !== undefined) return;
    if (!creates) notFound();
    checkParent(files, path);
    checkQuota(page.tab, RECORD_OVERHEAD + path.length);
    setEntry(files, path, isFile ? { size: 0, modified: page.tab.loop.readDate(), blocks: new Map() } : null);
  }),
  /** JSON of each child's name and whether it is a file. */
  listFolder: op([activeScope, string], (page, owner, path) => {
    const files = filesOf(page, owner);
    checkFolder(files, path);
    const children = below(files, path).filter((each) => !each.includes('/', path.length + 1));
    return JSON.stringify(children.sort().map((each) => [each.slice(path.length + 1), !!files.entries.get(each)]));
  }),
  removeEntry: op([activeScope, string, boolean], (page, owner, path, isRecursive) => {
    const files = filesOf(page, owner);
    if (entryAt(files, path) === undefined) notFound();
    const inside = below(files, path);
    if (inside.length > 0 && !isRecursive) fail('InvalidModificationError', 'The directory is not empty.');
    for (const each of [...inside, path]) setEntry(files, each, undefined);
  }),
  moveFile: op([activeScope, string, string], (page, owner, from, to) => {
    const [files, file] = [filesOf(page, owner), fileAt(page, owner, from)];
    checkParent(files, to);
    if (entryAt(files, to) === null) fail('InvalidModificationError', 'A directory has that name.');
    checkQuota(page.tab, to.length - from.length);
    setEntry(files, from, undefined);
    setEntry(files, to, file);
  }),
  /** As JSON. */
  describeFile: op([activeScope, string], (page, owner, path) => {
    const { size, modified } = fileAt(page, owner, path);
    return JSON.stringify({ size, lastModified: modified, type: mediaTypeOfFile(path) });
  }),
  readFile: op([activeScope, string, position, position], (page, owner, path, at, most) =>
    readAt(fileAt(page, owner, path), at, most),
  ),
  writeFile: op([activeScope, string, position, bytes], (page, owner, path, at, data) =>
    writeAt(filesOf(page, owner), path, fileToChange(page, owner, path, at + data.length), at, data),
  ),
  resizeFile: op([activeScope, string, position], (page, owner, path, size) =>
    resize(filesOf(page, owner), path, fileToChange(page, owner, path, size), size),
  ),
  /** Throws if the origin may not store this much more. */
  checkQuota: op([number], ({ tab }, added) => checkQuota(tab, added)),
  shareFiles: op([], ({ tab }) => {
    for (const { origin, files } of tab.buckets.values()) share(tab, takeFileEdits(files, `${origin} files private`));
  }),
};
