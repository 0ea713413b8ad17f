import { fail, type Protocol } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import { clearStorage, removeStorageItem, setStorageItem, storageItems } from '../in-page.js';
import type { Session } from '../session.js';

/** Calls a function of a storage area, in a frame of the area's origin. */
function withArea<Args extends unknown[], T>(
  { agent, page }: Session,
  id: Protocol.DOMStorage.StorageId,
  work: (area: 'localStorage' | 'sessionStorage', ...args: Args) => T,
  ...args: Args
): T {
  const origin = (id.securityOrigin ?? id.storageKey)?.replace(/\/$/, '');
  const frame =
    [...page.frames.keys()].find((each) => agent.inspector.frame(each)?.origin === origin) ??
    fail('Frame not found for the given storage id');
  return agent.scripts.callOwn(frame, `${work}`, id.isLocalStorage ? 'localStorage' : 'sessionStorage', ...args);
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
    entries: withArea(session, storageId, storageItems),
  }),
  'DOMStorage.setDOMStorageItem': ({ storageId, key, value }, session) =>
    withArea(session, storageId, setStorageItem, key, value),
  'DOMStorage.removeDOMStorageItem': ({ storageId, key }, session) =>
    withArea(session, storageId, removeStorageItem, key),
  'DOMStorage.clear': ({ storageId }, session) => withArea(session, storageId, clearStorage),
  'Storage.getStorageKey': keyOfFrame,
  'Storage.getStorageKeyForFrame': keyOfFrame,
};
