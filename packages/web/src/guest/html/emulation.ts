import { host } from '../host.js';
import type { GlobalScope } from './global-scope.js';

const watchersOf = (scope: GlobalScope) => scope.sameObject('emulation watchers', () => new Set<() => void>());

/** Calls `changed` whenever `read` gives another value after the tab's options have changed. Returns a way to stop. */
export function watchEmulation<T>(scope: GlobalScope, read: () => T, changed: (value: T) => void): () => void {
  let last = read();
  const look = () => {
    if (last === read()) return;
    last = read();
    changed(last);
  };
  watchersOf(scope).add(look);
  return () => void watchersOf(scope).delete(look);
}

export function emulationChanged(scope: GlobalScope): void {
  for (const look of [...watchersOf(scope)]) look();
}

export function presentDevice(scope: GlobalScope): void {
  watchEmulation(scope, host.isOnline, (isOnline) => scope.fire(isOnline ? 'online' : 'offline'));
  watchEmulation(scope, host.languages, () => scope.fire('languagechange'));
  // Sites take this property as the sign of a touch screen.
  if (host.touchPoints() > 0) scope.world.define(scope.world.global, 'ontouchstart', null, true);
}
