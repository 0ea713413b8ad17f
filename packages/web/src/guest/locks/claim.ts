import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { keepCallback, releaseCallback } from '../script/callbacks.js';

export type LockMode = 'shared' | 'exclusive';
type How = Parameters<typeof host.requestLock>[3];
export type LockInfo = { name: string; mode: LockMode; clientId: string };

/** What asks for a lock: a window or worker, or anything else that has a scope on the host. */
export type Claimant = Pick<GlobalScope, 'id' | 'step'>;

/** Asks the context for a lock, and gives the function that lets it go. `lost` hears that it was refused or stolen. */
export function claim(scope: Claimant, name: string, mode: LockMode, how: How, granted: () => void, lost: () => void) {
  const callback = keepCallback(
    scope.step((answer: string | null) => {
      if (answer === 'granted') granted();
      if (answer !== null) return;
      releaseCallback(callback);
      lost();
    }),
    scope.id,
  );
  const id = host.requestLock(scope.id, name, mode, how, callback);
  return (): void => {
    host.releaseLock(id);
    releaseCallback(callback);
  };
}

/** Gives the function that lets the lock go, or null if it was refused. */
export function acquire(scope: Claimant, name: string, mode: LockMode, how: How): Promise<(() => void) | null> {
  return new Promise((resolve) => {
    const release: () => void = claim(
      scope,
      name,
      mode,
      how,
      () => resolve(release),
      () => resolve(null),
    );
  });
}

/** Those of the scope's origin in all tabs, with lb's own. */
export function queryLocks(scope: Claimant): Promise<{ held: LockInfo[]; pending: LockInfo[] }> {
  return new Promise((resolve, reject) => {
    const callback = keepCallback((answer: string | null) => {
      if (answer !== null) return resolve(JSON.parse(answer));
      releaseCallback(callback);
      reject(new TypeError('The locks cannot be read.'));
    }, scope.id);
    host.queryLocks(scope.id, callback);
  });
}
