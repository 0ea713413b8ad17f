import fs from 'node:fs';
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
    const notices = ['LICENSE', 'LICENSE.pdfium'].map((file) => fs.readFileSync(`${PDFIUM}/${file}`, 'utf8'));
    fs.writeFileSync('dist/pdfium/THIRD-PARTY-NOTICES.txt', `@embedpdf/pdfium (MIT)\n\n${notices.join('\n\n')}`);
  },
};
