import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Outcome, PdfError, type Reading, type Task } from './messages.js';

export type { Reading };

export interface ReadOptions {
  /** In milliseconds, from when the file's turn has come. The pages that were read by then are given, with a warning. */
  timeout?: number;
  /** For PDFium's memory, and again for what is made of the text. */
  memoryMb?: number;
  signal?: AbortSignal;
}

/** The share of the time in which pages are begun. */
const FOR_PAGES = 0.7;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

let compiled: Promise<WebAssembly.Module> | undefined;
/** Each thread has a memory of its own, so only as many run as there are cores. */
let running = 0;
const waiting: (() => void)[] = [];

function runThread(task: Task, timeout: number, signal: AbortSignal | undefined): Promise<Outcome> {
  const thread = new Worker(new URL('./pdfium/thread.js', import.meta.url), {
    workerData: task,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: task.memoryMb },
  });
  let timer: NodeJS.Timeout;
  let abort: () => void;
  return new Promise<Outcome>((resolve, reject) => {
    const late = new PdfError('TIMEOUT', 'a page of the PDF took too long to read');
    const full = new PdfError('PDF_TOO_LARGE', `the PDF needs more than ${task.memoryMb} MB of memory`);
    timer = setTimeout(reject, Math.min(timeout, LONGEST_TIMER_MS), late);
    abort = () => reject(new PdfError('CANCELLED', 'reading the PDF was cancelled'));
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    thread.on('message', resolve);
    thread.on('error', (error: NodeJS.ErrnoException) =>
      reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? full : error),
    );
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
    void thread.terminate();
  });
}

/** It throws `PDF_DAMAGED`, `PDF_LOCKED`, `PDF_SCANNED`, `PDF_TOO_LARGE`, `TIMEOUT` or `CANCELLED`. */
export async function readPdf(
  bytes: Uint8Array,
  { timeout = 30_000, memoryMb = 256, signal }: ReadOptions = {},
): Promise<Reading> {
  compiled ??= readFile(new URL('./pdfium/pdfium.wasm', import.meta.url)).then((wasm) => WebAssembly.compile(wasm));
  const module = await compiled;
  if (running < availableParallelism()) running++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    const outcome = await runThread(
      { bytes, module, memoryMb, deadline: Date.now() + FOR_PAGES * timeout },
      timeout,
      signal,
    );
    if ('fault' in outcome) throw new PdfError(outcome.fault.code, outcome.fault.message);
    return outcome;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}
