import { RealmStopped } from '@lb/js';
import { activeScope, bytes, op, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import { serializeOrigin } from '../scope.js';
import { heldFileOps } from './held-files.js';

export function countBlobBytes(page: Page, count: number): void {
  const { heapMb } = page.tab.options;
  page.blobBytes += count;
  if (page.blobBytes > heapMb * 2 ** 20) throw new RealmStopped('HEAP_LIMIT', `blob URLs hold more than ${heapMb} MB`);
}

export const blobOps = {
  ...heldFileOps,
  createBlobUrl: op([activeScope, string, bytes], (page, scope, type, data) => {
    countBlobBytes(page, data.length);
    const url = `blob:${serializeOrigin(scope.origin)}/${page.tab.random.uuid()}`;
    page.blobUrls.set(url, { type, bytes: data });
    return url;
  }),
  revokeBlobUrl: op([string], (page, url) => {
    page.blobBytes -= page.blobUrls.get(url)?.bytes.length ?? 0;
    page.blobUrls.delete(url);
  }),
};
