import { activeScope, fail, op, string } from '../bridge/op.js';

/** The tab's own clipboard, which is never the machine's. Its contents are JSON that only the guest reads. */
export const clipboardOps = {
  writeClipboard: op([activeScope, string], ({ tab }, { origin }, contents) => {
    tab.clipboard = { origin, contents };
  }),
  /** No user is there to give permission, so an origin may read only what it wrote. */
  readClipboard: op([activeScope], ({ tab: { clipboard } }, { origin }) => {
    if (clipboard && clipboard.origin !== origin)
      fail('NotAllowedError', 'The clipboard was written by another origin.');
    return clipboard?.contents ?? '[]';
  }),
};
