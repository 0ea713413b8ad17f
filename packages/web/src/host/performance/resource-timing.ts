import { activeScope, number, op, scope } from '../bridge/op.js';
import type { InFlight } from '../network/requests.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';

/** Times are on the tab's clock. It says no more than a page may learn of another origin's response. */
export type ResourceTiming = readonly [url: string, initiatorType: string, start: number, end: number];

/** https://w3c.github.io/resource-timing/#dfn-resource-timing-buffer-size-limit */
const MAX_UNTAKEN = 250;

export function noteResourceTiming({ tab }: Page, owner: Scope, { url, initiatorType, startedAt }: InFlight): void {
  if (!initiatorType || !url.startsWith('http') || owner.timings.length >= MAX_UNTAKEN) return;
  owner.timings.push([url, initiatorType, startedAt, tab.loop.now]);
  if (owner.timingCallback) tab.loop.queue({ kind: 'callback', scope: owner.id, callback: owner.timingCallback });
}

export const resourceTimingOps = {
  takeResourceTimings: op([scope], (_page, owner) => JSON.stringify(owner?.timings.splice(0) ?? [])),
  /** Calls back whenever there is one to take. */
  watchResourceTimings: op([activeScope, number], (_page, owner, callback) => {
    owner.timingCallback = callback;
  }),
};
