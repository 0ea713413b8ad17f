// A PDF is shown as markup that the embedder makes of it. The tab keeps its page until that is there, or has failed.
import { headerValue, isPdfToShow, type ResponseHead } from '@lb/net';
import type { NetworkEvent, Warning } from '../embedder.js';
import type { InFlight, Purpose } from '../network/requests.js';
import type { Page } from '../page.js';
import type { Frame } from '../scope.js';
import { announceDownload, receiveDownload } from './download.js';
import type { Navigation } from './navigate.js';

export interface PdfLoad {
  readonly head: ResponseHead;
  /** Of the file, and once that is whole, of the answer. */
  chunks: Uint8Array[];
  size: number;
  isWhole: boolean;
  /** A page led to it, so the user gets the file too. */
  readonly isDownload: boolean;
}

type Navigating = Extract<Purpose, { kind: 'navigation' }>;

export function showsAsPdf(
  { tab }: Page,
  frame: Frame,
  navigation: Navigation,
  { headers, url }: ResponseHead,
): boolean {
  if (!tab.options.readsPdfs || frame.parent || navigation.download !== undefined) return false;
  const [type, disposition] = ['content-type', 'content-disposition'].map((name) => headerValue(headers, name) ?? '');
  return isPdfToShow(type, disposition, url, navigation.source === null);
}

export function startPdf({ tab }: Page, frame: Frame, id: number, purpose: Navigating, head: ResponseHead): void {
  const isDownload = purpose.navigation.source !== null;
  purpose.pdf = { head, chunks: [], size: 0, isWhole: false, isDownload };
  if (isDownload) announceDownload(tab, frame, id, head);
}

/** Gives what to show once it has come, or why there will be nothing. */
export function receivePdf(
  { tab }: Page,
  request: InFlight,
  purpose: Navigating,
  event: NetworkEvent,
): { markup: string; warnings: Warning[] } | Warning | undefined {
  const pdf = purpose.pdf as PdfLoad;
  if (pdf.isDownload && !pdf.isWhole) receiveDownload(tab, purpose.frame, event);
  const { heapMb = 256 } = tab.options;
  const isTooLarge = pdf.size > (heapMb / 2) * 2 ** 20;
  if (event.kind === 'data') {
    pdf.size += event.bytes.length;
    if (!isTooLarge) pdf.chunks.push(event.bytes);
  }
  if (event.kind === 'error') return event;
  // A download runs to its end, however large.
  if (isTooLarge && !pdf.isWhole && (event.kind === 'end' || !pdf.isDownload))
    return { code: 'PDF_TOO_LARGE', message: `the PDF is over ${heapMb / 2} MB, which is half of the page's heap` };
  if (event.kind !== 'end') return undefined;
  const bytes = Buffer.concat(pdf.chunks);
  if (pdf.isWhole) return JSON.parse(bytes.toString());
  Object.assign(pdf, { chunks: [], size: 0, isWhole: true });
  // Under the same id, by which the navigation is cancelled.
  const id = tab.requests.add(request.scope, request.url, purpose, '', event.request);
  tab.embedder.ask?.(id, { kind: 'pdf', origin: pdf.head.url, bytes: new Uint8Array(bytes) });
  return undefined;
}
