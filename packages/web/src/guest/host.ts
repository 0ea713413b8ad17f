import type { NodeId } from '@lb/dom';
import type { Natives } from '@lb/js';
import type { Operation } from '../host/bridge/op.js';
import type { Operations } from '../host/bridge/operations.js';

/** The build wraps the guest in a function of `natives`, and defines the list. */
declare const natives: Natives;
declare const OPERATION_NAMES: readonly string[];

/** Bytes from the host arrive as a buffer. */
export type Received<T> = T extends Uint8Array ? ArrayBuffer : T;

type Host = {
  readonly [Name in keyof Operations]: Operations[Name] extends Operation<infer Sent, infer Result>
    ? (...args: Sent) => Received<Result>
    : never;
};

/** The host's operations: the guest's only way out. */
export const host = Object.fromEntries(
  OPERATION_NAMES.map((name, index) => [name, natives.hostFunction(index)]),
) as unknown as Host;

export const engine: Natives = natives;

export const NO_NODE = 0 as NodeId;

export function unpackIds(buffer: ArrayBuffer): ArrayLike<NodeId> & Iterable<NodeId> {
  return new Int32Array(buffer) as unknown as NodeId[];
}
