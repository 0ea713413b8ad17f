import type { NetRequest, ResponseHead } from '@lb/net';
import type { Page } from '../page.js';
import { type Scope, serializeOrigin } from '../scope.js';

/** A request as a scope makes it, or as the user does when there is none. What is not given is as for an image. */
export function requestFrom(page: Page, scope: Scope | null, init: Partial<NetRequest> & { url: string }): NetRequest {
  const initiator = scope && networkUrlOf(page, scope);
  return {
    method: 'GET',
    headers: [],
    body: null,
    mode: 'no-cors',
    credentials: 'include',
    redirect: 'follow',
    cache: 'default',
    destination: '',
    referrer: initiator,
    ...init,
    referrerPolicy: init.referrerPolicy || (scope?.referrerPolicy ?? ''),
    initiator,
    origin: scope && serializeOrigin(scope.origin),
    topLevelUrl: scope && page.topUrlOf(scope),
  };
}

/** The URL that stands for a scope in cookies and referrers: an `about:` document or a worker from a blob takes its creator's. */
export function networkUrlOf(page: Page, scope: Scope): string {
  const url = page.urlOf(scope);
  const owner = scope.kind === 'worker' && /^(blob|data):/.test(url) && page.scopes.get(scope.owner);
  if (owner) return networkUrlOf(page, owner);
  const creator = scope.kind === 'window' && url.startsWith('about:') && (scope.frame.parent ?? scope.frame.opener);
  return creator && creator.window.origin === scope.origin ? networkUrlOf(page, creator.window) : url;
}

/** https://html.spec.whatwg.org/#create-a-potential-cors-request */
export function corsSettings(crossOrigin: string | null): Pick<NetRequest, 'mode' | 'credentials'> {
  if (crossOrigin === null) return { mode: 'no-cors', credentials: 'include' };
  return { mode: 'cors', credentials: crossOrigin.toLowerCase() === 'use-credentials' ? 'include' : 'same-origin' };
}

/** The essence and charset of a response's type; the essence is empty if it has none. */
export function contentTypeOf(head: ResponseHead): { essence: string; charset: string | null } {
  const value = head.headers.findLast(([key]) => key === 'content-type')?.[1] ?? '';
  const essence = value.split(/[;,]/)[0].trim().toLowerCase();
  return { essence, charset: /;\s*charset="?([^";,\s]+)/i.exec(value)?.[1] ?? null };
}

export function isOk(head: ResponseHead): boolean {
  return head.status >= 200 && head.status < 300;
}
