export type StoreErrorCode = 'STORE_CORRUPT' | 'STORE_TOO_NEW' | 'STORE_UNAVAILABLE' | 'STORE_FAILED';

export class StoreError extends Error {
  override readonly name = 'StoreError';

  constructor(
    readonly code: StoreErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Names the file in whatever SQLite or the file system throws. */
export function guarded<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof StoreError) throw error;
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(code) || error instanceof SyntaxError)
      throw new StoreError('STORE_CORRUPT', `the store ${path} is corrupt: ${message}`);
    throw new StoreError('STORE_FAILED', `cannot use the store ${path}: ${message}`);
  }
}
