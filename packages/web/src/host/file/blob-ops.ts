import { RealmStopped } from '@lb/js';
import { activeScope, bytes, op, string } from '../bridge/op.js';
import { serializeOrigin } from '../scope.js';

export const blobOps = {
  createBlobUrl: op([activeScope, string, bytes], (page, scope, type, data) => {
    const { heapMb } = page.tab.options;
    page.blobBytes += data.length;
    if (page.blobBytes > heapMb * 2 ** 20)
      throw new RealmStopped('HEAP_LIMIT', `blob URLs hold more than ${heapMb} MB`);
    const url = `blob:${serializeOrigin(scope.origin)}/${page.tab.random.uuid()}`;
    page.blobUrls.set(url, { type, bytes: data });
    return url;
  }),
  revokeBlobUrl: op([string], (page, url) => {
    page.blobBytes -= page.blobUrls.get(url)?.bytes.length ?? 0;
    page.blobUrls.delete(url);
  }),
};
