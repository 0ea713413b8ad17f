import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { acquire, type LockMode, queryLocks } from '../locks/claim.js';
import { afterMicrotasks } from '../script/stack.js';
import { domException } from '../webidl/dom-exception.js';

const LOCK_PREFIX = '-file ';
const inUse = () =>
  domException('NoModificationAllowedError', 'The file has an open access handle or writable stream.');

let isSharingDue = false;

/** Has the changes of this task passed on at its end. */
export function shareSoon(): void {
  if (isSharingDue) return;
  isSharingDue = true;
  afterMicrotasks(() => {
    isSharingDue = false;
    host.shareFiles();
  });
}

/** https://fs.spec.whatwg.org/#file-entry-lock-take, across tabs. Gives the function that releases it. */
export async function lockFile(scope: GlobalScope, path: string, mode: LockMode): Promise<() => void> {
  const release = await acquire(scope, LOCK_PREFIX + path, mode, 'ifAvailable');
  if (!release) throw inUse();
  return () => {
    // The next holder must find all that this one wrote.
    host.shareFiles();
    release();
  };
}

/** Throws if a file at or below any of the paths is locked. */
export async function checkUnlocked(scope: GlobalScope, ...paths: string[]): Promise<void> {
  const { held } = await queryLocks(scope);
  if (held.some(({ name }) => paths.some((path) => `${name}/`.startsWith(`${LOCK_PREFIX}${path}/`)))) throw inUse();
}

export const describeFile = (scope: GlobalScope, path: string): { size: number; lastModified: number; type: string } =>
  JSON.parse(host.describeFile(scope.id, path));

export const readFile = (scope: GlobalScope, path: string): ArrayBuffer =>
  host.readFile(scope.id, path, 0, Number.MAX_SAFE_INTEGER);
