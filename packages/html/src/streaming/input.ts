import { DocumentDecoder } from '../encoding/document-decoder.js';

type Chunk = string | Uint8Array;
/** Bytes are decoded as a browser would, by their byte order mark or `<meta charset>`. */
export type Markup = Chunk | Iterable<Chunk>;
/** Such as a file's stream or a response's body. */
export type MarkupStream = AsyncIterable<Chunk>;

/** Takes markup a piece at a time, and gives what output it can. */
export interface Filter {
  write(text: string): string;
  end(): string;
  /** No more input is needed. */
  readonly isDone?: boolean;
}

export const isStream = (input: Markup | MarkupStream): input is MarkupStream =>
  typeof input === 'object' && Symbol.asyncIterator in input;

function decoding(filter: Filter) {
  const decoder = new DocumentDecoder(null, 'html');
  return {
    write: (chunk: Chunk) => filter.write(typeof chunk === 'string' ? chunk : decoder.write(chunk)),
    end: () => filter.write(decoder.end()) + filter.end(),
  };
}

export function filterWhole(input: Markup, filter: Filter): string {
  const { write, end } = decoding(filter);
  let output = '';
  for (const chunk of typeof input === 'string' || input instanceof Uint8Array ? [input] : input) {
    output += write(chunk);
    if (filter.isDone) break;
  }
  return output + end();
}

export async function* filterStream(input: MarkupStream, filter: Filter): AsyncGenerator<string> {
  const { write, end } = decoding(filter);
  for await (const chunk of input) {
    const output = write(chunk);
    if (output) yield output;
    if (filter.isDone) break;
  }
  const rest = end();
  if (rest) yield rest;
}
