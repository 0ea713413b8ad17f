import type { Warning } from '../model/reading.js';

/** Those of the page's settings that bound the reading of a PDF. */
export interface PdfLimits {
  readonly timeout?: number;
  readonly heapMb?: number;
}

/** Its code is loaded only now. Half of the page's time is left for laying the markup out. */
export async function markupOfPdf(
  bytes: Uint8Array,
  { timeout = 30_000, heapMb }: PdfLimits,
  signal?: AbortSignal,
): Promise<{ markup: string; warnings: Warning[] }> {
  const { readPdf } = await import('@lb/pdf');
  return readPdf(bytes, { timeout: timeout / 2, memoryMb: heapMb, signal });
}
