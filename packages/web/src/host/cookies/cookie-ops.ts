import { activeScope, document, fail, nullable, number, op, string } from '../bridge/op.js';
import { networkUrlOf } from '../network/request-init.js';
import type { Page } from '../page.js';
import { type Scope, sandboxAllows } from '../scope.js';

/** The URL whose cookies a scope may use; null if it has none. */
function cookieUrl(page: Page, owner: Scope | undefined): string | null {
  if (owner?.kind === 'window' && !sandboxAllows(owner.frame, 'same-origin'))
    fail('SecurityError', 'A sandboxed document has no cookies.');
  const url = owner && networkUrlOf(page, owner);
  return url?.startsWith('http') ? url : null;
}

function write(page: Page, owner: Scope | undefined, cookie: string): void {
  const url = cookieUrl(page, owner);
  if (!owner || url === null) return;
  page.tab.embedder.writeCookie(url, page.topUrlOf(owner), cookie);
  noteCookies(page);
}

/** Tells those who listen for changes that there may have been one. */
export function noteCookies(page: Page): void {
  if (!page.watchesCookies) return;
  for (const { cookieCallback } of page.scopes.values())
    if (cookieCallback) page.guest.call('runCallback', cookieCallback);
}

export const cookieOps = {
  cookie: op([document], (page, id) => {
    const owner = page.windowOf(id);
    const url = cookieUrl(page, owner);
    return owner && url !== null ? page.tab.embedder.readCookies(url, page.topUrlOf(owner)) : '';
  }),
  setCookie: op([document, string], (page, id, cookie) => write(page, page.windowOf(id), cookie)),

  /** As JSON, for the scope's own URL or another of its origin. */
  listCookies: op([activeScope, nullable(string)], (page, owner, other) => {
    const own = cookieUrl(page, owner) ?? fail('SecurityError', 'This document has no cookies.');
    if (other !== null && URL.parse(other)?.origin !== owner.origin) fail('TypeError', 'The URL is of another origin.');
    return JSON.stringify(page.tab.embedder.listCookies?.(other ?? own, page.topUrlOf(owner)) ?? []);
  }),
  storeCookie: op([activeScope, string], write),
  watchCookies: op([activeScope, number], (page, owner, callback) => {
    owner.cookieCallback = callback;
    page.watchesCookies = true;
  }),
};
