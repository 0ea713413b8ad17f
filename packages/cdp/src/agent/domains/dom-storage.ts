import { fail, type Protocol } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import type { Session } from '../session.js';

/** Calls a function of a storage area, in a frame of the area's origin. */
function withArea<T>(
  { agent, page }: Session,
  id: Protocol.DOMStorage.StorageId,
  source: string,
  ...args: unknown[]
): T {
  const origin = (id.securityOrigin ?? id.storageKey)?.replace(/\/$/, '');
  const frame =
    [...page.frames.keys()].find((each) => agent.inspector.frame(each)?.origin === origin) ??
    fail('Frame not found for the given storage id');
  return agent.scripts.callOwn(
    frame,
    `(...args) => (${source})(${id.isLocalStorage ? 'local' : 'session'}Storage, ...args)`,
    ...args,
  );
}

const keyOfFrame: Handlers['Storage.getStorageKey'] & {} = ({ frameId }, { page }) => {
  const { origin } = page.frame(frameId);
  return {
    storageKey:
      origin === 'null'
        ? fail('Frame corresponds to an opaque origin and its storage key cannot be serialized')
        : `${origin}/`,
  };
};

export const domStorage: Handlers = {
  'DOMStorage.getDOMStorageItems': ({ storageId }, session) => ({
    entries: withArea(
      session,
      storageId,
      '(area) => Array.from({ length: area.length }, (_, i) => [area.key(i), area.getItem(area.key(i))])',
    ),
  }),
  'DOMStorage.setDOMStorageItem': ({ storageId, key, value }, session) =>
    withArea(session, storageId, '(area, ...item) => area.setItem(...item)', key, value),
  'DOMStorage.removeDOMStorageItem': ({ storageId, key }, session) =>
    withArea(session, storageId, '(area, key) => area.removeItem(key)', key),
  'DOMStorage.clear': ({ storageId }, session) => withArea(session, storageId, '(area) => area.clear()'),
  'Storage.getStorageKey': keyOfFrame,
  'Storage.getStorageKeyForFrame': keyOfFrame,
};
