import { type Fault, PdfError } from '../messages.js';
import type { Document, Page } from '../model.js';
import { outlineOf } from './links.js';
import { readPage } from './page.js';
import type { Pdfium } from './pdfium.js';

const [WRONG_PASSWORD, UNKNOWN_SECURITY] = [4, 5];
/** A page's tree cannot take the markup of more. */
const MOST_CHARACTERS = 5_000_000;
const MOST_RANGES = 10;
const XFA_ONLY = 2;

const LACKS: Record<NonNullable<Page['lack']>, [code: string, why: string]> = {
  scanned: ['PDF_SCANNED', 'scanned or drawn, with no text, and lb does no OCR'],
  damaged: ['PDF_DAMAGED', 'damaged'],
  garbled: ['PDF_GARBLED', 'set in fonts that do not say which letters they draw'],
};

/** As `1-3, 7`. */
function rangesOf(numbers: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  const named = ranges.slice(0, MOST_RANGES).map(([from, to]) => (from === to ? from : `${from}-${to}`));
  return named.join(', ') + (ranges.length > MOST_RANGES ? ' and more' : '');
}

function open(pdfium: Pdfium, bytes: Uint8Array): number {
  const { api } = pdfium;
  const handle = api.FPDF_LoadMemDocument(pdfium.store(bytes), bytes.length, '');
  if (handle) return handle;
  const error = api.FPDF_GetLastError();
  if (error === WRONG_PASSWORD) throw new PdfError('PDF_LOCKED', 'the PDF is locked with a password');
  if (error === UNKNOWN_SECURITY)
    throw new PdfError('PDF_LOCKED', 'the PDF is locked with a certificate or by rights management');
  const isPdf = Buffer.from(bytes.subarray(0, 1024)).includes('%PDF');
  const why =
    bytes.length === 0 ? 'the file is empty' : isPdf ? 'it is cut short or corrupt' : 'it does not begin as a PDF does';
  throw new PdfError('PDF_DAMAGED', `the PDF is damaged: ${why}`);
}

/** A warning for each kind of page that gave no text. If none gave any, that is an error. */
function lacksOf(pages: readonly Page[], isWhole: boolean): Fault[] {
  const hasText = pages.some(({ runs, fields, lack }) => !lack && runs.length + fields.length > 0);
  return Object.entries(LACKS).flatMap(([lack, [code, why]]) => {
    const numbers = pages.filter((page) => page.lack === lack).map(({ number }) => number);
    if (numbers.length === 0) return [];
    if (isWhole && !hasText) throw new PdfError(code, `the PDF is ${why}`);
    const message =
      numbers.length > 1 ? `pages ${rangesOf(numbers)} of the PDF are` : `page ${numbers[0]} of the PDF is`;
    return { code, message: `${message} ${why}` };
  });
}

export function readDocument(pdfium: Pdfium, bytes: Uint8Array, deadline: number): Document {
  const { api } = pdfium;
  const document = open(pdfium, bytes);
  const count = api.FPDF_GetPageCount(document);
  if (count <= 0) throw new PdfError('PDF_DAMAGED', 'the PDF is damaged: it has no pages');
  const formType = api.FPDF_GetFormType(document);
  const form = formType && api.PDFiumExt_InitFormFillEnvironment(document, api.PDFiumExt_OpenFormFillInfo());
  const meta = (name: string) =>
    pdfium.text((buffer, size) => api.FPDF_GetMetaText(document, name, buffer, size)).trim();
  const about = {
    title: meta('Title'),
    author: meta('Author'),
    date: /^(?:D:)?(\d{4})(\d\d)(\d\d)/.exec(meta('CreationDate'))?.slice(1).join('-') ?? '',
    outline: outlineOf(pdfium, document),
  };
  const warnings: Fault[] = [];
  if (!api.FPDF_DocumentHasValidCrossReferenceTable(document))
    warnings.push({
      code: 'PDF_DAMAGED',
      message: 'the PDF is damaged and was pieced together, so parts may be missing',
    });
  if (formType === XFA_ONLY)
    warnings.push({ code: 'INCOMPLETE', message: 'the PDF is an XFA form, whose own content lb cannot read' });

  const pages: Page[] = [];
  let characters = 0;
  const stop = (code: string, why: string) =>
    warnings.push({ code, message: `only the first ${pages.length} of the PDF's ${count} pages were read: ${why}` });
  while (pages.length < count) {
    const isOver = pages.length > 0 && (Date.now() > deadline || characters > MOST_CHARACTERS);
    if (isOver && characters > MOST_CHARACTERS) stop('PDF_TOO_LARGE', 'it has too much text');
    else if (isOver) stop('TIME_LIMIT', 'time ran out');
    if (isOver) break;
    const page = readPage(pdfium, { document, form }, pages.length);
    // PDFium may carry on without what it had no room for.
    if (pdfium.isFull) throw new RangeError('a page does not fit');
    pages.push(page);
    characters += page.runs.reduce((sum, { text }) => sum + text.length + 10, 100);
  }
  return { ...about, pages, warnings: [...warnings, ...lacksOf(pages, pages.length === count)] };
}
