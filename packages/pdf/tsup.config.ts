import fs from 'node:fs';
import { noticeOf, writeNotices } from '../../scripts/notices.mjs';
import { library } from '../../tsup.base.ts';

const PDFIUM = 'node_modules/@embedpdf/pdfium';

/** dist/pdfium/ holds all that the reading thread needs, so that a bundle of lb can take the folder along. */
export default {
  ...library,
  entry: { index: 'src/index.ts', 'pdfium/thread': 'src/thread.ts' },
  splitting: false,
  async onSuccess() {
    fs.copyFileSync(`${PDFIUM}/dist/pdfium.wasm`, 'dist/pdfium/pdfium.wasm');
    fs.writeFileSync('dist/pdfium/package.json', '{ "type": "module" }\n');
    writeNotices('dist/pdfium', [noticeOf(PDFIUM)]);
  },
};
