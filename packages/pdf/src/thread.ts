// The thread that reads one file: PDFium's characters become lines, those blocks, and the blocks markup.
import { parentPort, workerData } from 'node:worker_threads';
import { readDocument } from './file/document.js';
import { Pdfium } from './file/pdfium.js';
import { markupOf } from './markup.js';
import { type Outcome, PdfError, type Task } from './messages.js';

async function read({ bytes, module, memoryMb, deadline }: Task): Promise<Outcome> {
  const pdfium = await Pdfium.start(module, memoryMb);
  try {
    const document = readDocument(pdfium, bytes, deadline);
    return { markup: markupOf(document), warnings: document.warnings };
  } catch (error) {
    if (pdfium.isFull)
      return { fault: { code: 'PDF_TOO_LARGE', message: `the PDF needs more than ${memoryMb} MB of memory` } };
    if (error instanceof PdfError) return { fault: { code: error.code, message: error.message } };
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    return { fault: { code: 'PDF_DAMAGED', message: 'the PDF is damaged: PDFium stopped on it' } };
  }
}

parentPort?.postMessage(await read(workerData));
