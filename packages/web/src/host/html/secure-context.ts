import { isTrustworthy } from '@lb/net';
import { networkUrlOf } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';

/** https://html.spec.whatwg.org/#secure-context */
export function isSecureContext(page: Page, scope: Scope): boolean {
  const above = scope.kind === 'window' ? scope.frame.parent?.window : page.scopes.get(scope.owner);
  if (above && !isSecureContext(page, above)) return false;
  const address = networkUrlOf(page, scope).replace(/^blob:/, '');
  if (above && address.startsWith('about:')) return true;
  const url = URL.parse(address);
  return !!url && (url.protocol === 'file:' || isTrustworthy(url));
}
