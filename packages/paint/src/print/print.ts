import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import { titleOf } from '@lb/dom';
import type * as Pdf from '../pdf/index.js';
import type { Picture } from '../picture.js';
import { recordWhole } from '../record/rounds.js';
import type { PaintSource } from '../scene.js';
import { type PrintOptions, recordSheets } from './sheets.js';

/** Makes a PDF. */
export async function print(source: PaintSource, options: PrintOptions): Promise<Picture> {
  const medium = { scale: 1, print: { background: options.background === true } };
  const { recording, recorded } = await recordWhole(source, medium, (context) => ({
    sheets: recordSheets(context, options),
    title: titleOf(context.dom, context.document),
  }));
  const { writePdf }: typeof Pdf = createRequire(import.meta.url)('./pixels/pdf.cjs');
  const { pixels, lacks } = recording;
  const bytes = await buffer(source.read(() => writePdf(recorded.sheets, recorded.title, pixels, lacks)));
  return { bytes, lacks: [...lacks] };
}
