// What passes between the caller and the thread that reads a file.

export interface Fault {
  readonly code: string;
  readonly message: string;
}

export interface Reading {
  /** A whole HTML document. It has no script, and refers to no other file. */
  markup: string;
  /** What could not be read. */
  warnings: Fault[];
}

export interface Task {
  readonly bytes: Uint8Array;
  readonly module: WebAssembly.Module;
  readonly memoryMb: number;
  /** A date, after which no further page is begun. */
  readonly deadline: number;
}

export type Outcome = Reading | { readonly fault: Fault };

export class PdfError extends Error implements Fault {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
