// What one tab tells the scopes of an origin in the context's other tabs. It travels as a change that stores nothing.
import { number, op, scope, string } from '../bridge/op.js';
import { MAX_EVENTS_FROM_TABS } from '../limits.js';
import { isClient, registryOf, tellRegistry } from '../service-workers/registry.js';
import type { Tab } from '../tab.js';

export interface Signal {
  readonly origin: string;
  readonly topic: 'channel' | 'registry';
  readonly text: string;
}

export function signal(tab: Tab, sent: Signal): void {
  if (!sent.origin.startsWith('null')) tab.embedder.writeAreas?.({ edits: [], signal: sent });
}

export function receiveSignal(tab: Tab, { origin, topic, text }: Signal): void {
  if (!tab.isAnchored && ++tab.storageEvents > MAX_EVENTS_FROM_TABS) return;
  const { page } = tab;
  if (topic === 'registry') {
    const client = [...page.scopes.values()].find((each) => each.origin === origin && isClient(page, each));
    if (client) tellRegistry(page, registryOf(page, origin, page.topUrlOf(client)).origin, ['signal', text]);
    return;
  }
  for (const { id, origin: own, channelCallback: callback } of page.scopes.values()) {
    if (callback && own === origin) tab.loop.queue({ kind: 'callback', scope: id, callback, args: [text] });
  }
}

export const signalOps = {
  broadcast: op(
    [scope, string],
    ({ tab }, from, text) => from && signal(tab, { origin: from.origin, topic: 'channel', text }),
  ),
  /** Calls back with each text that another tab broadcasts. */
  hearBroadcasts: op([scope, number], (_page, owner, callback) => {
    if (owner) owner.channelCallback = callback;
  }),
};
