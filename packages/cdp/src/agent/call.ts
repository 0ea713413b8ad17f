import type { Method, Params, Result } from '../protocol/types.js';
import type { Session } from './session.js';

/** What a handler returns when it will answer through its `Call`. Promises stand still during a dialog, so it has none. */
export const LATER = Symbol('later');

export interface Call<T = unknown> {
  reply(result: T): void;
  fail(error: unknown): void;
}

export type Handlers = {
  readonly [M in Method]?: (params: Params<M>, session: Session, call: Call<Result<M>>) => Result<M> | typeof LATER;
} & {
  /** What the main thread asks for itself. No client can, since these are not in the protocol. */
  readonly [name: `lb.${string}`]: (params: never, session: Session, call: Call) => unknown;
};
