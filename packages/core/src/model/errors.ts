/** Every failure that lb reports. `code` is stable, such as `TIMEOUT`, `BAD_SELECTOR` or `CONNECTION_REFUSED`. */
export class LbError extends Error {
  override readonly name = 'LbError';

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** Each bundle of lb has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this method
    const { prototype } = this;
    if (prototype !== LbError.prototype) return Object.prototype.isPrototypeOf.call(prototype, value as object);
    return value instanceof Error && value.name === 'LbError';
  }
}

/** An error as it crosses between threads. */
export interface Fault {
  readonly code: string;
  readonly message: string;
}

export function faultOf(error: unknown): Fault {
  const { code, message } = Object(error) as { code?: unknown; message?: unknown };
  return { code: typeof code === 'string' ? code : 'INTERNAL', message: String(message ?? error) };
}

export function toLbError(error: unknown): LbError {
  const { code, message } = faultOf(error);
  return new LbError(code, message);
}

export const cancelled = (): LbError => new LbError('CANCELLED', 'the call was cancelled');
