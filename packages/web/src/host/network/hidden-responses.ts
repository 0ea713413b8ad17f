// An opaque response may be cached and handed to a page by a service worker, though its head and body never enter the guest.
import type { ResponseHead } from '@lb/net';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';

export interface HiddenResponse {
  readonly head: ResponseHead;
  readonly body: Uint8Array;
}

const MOST_KEPT = 1000;

/** Most opaque responses are of pings, in pages that could do nothing with them. */
export function mayUseHidden({ tab, registries }: Page, { origin }: Scope): boolean {
  return registries.has(origin) || !!tab.buckets.get(origin)?.caches.length;
}

/** Gives the number by which the guest knows it. Nothing says when a script is done with one, so the oldest go. */
export function keepHidden({ tab, hiddenResponses }: Page, response: HiddenResponse): number {
  let size = [...hiddenResponses.values()].reduce((sum, { body }) => sum + body.length, response.body.length);
  for (const [id, { body }] of hiddenResponses) {
    if (size <= (tab.options.heapMb * 2 ** 20) / 4 && hiddenResponses.size < MOST_KEPT) break;
    hiddenResponses.delete(id);
    size -= body.length;
  }
  const id = tab.nextId();
  hiddenResponses.set(id, response);
  return id;
}
