import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';

export type { Protocol } from 'devtools-protocol';

export type Method = keyof ProtocolMapping.Commands;
export type Params<M extends Method> = NonNullable<ProtocolMapping.Commands[M]['paramsType'][0]>;
export type Result<M extends Method> = ProtocolMapping.Commands[M]['returnType'];
export type EventName = keyof ProtocolMapping.Events;
export type EventParams<E extends EventName> = ProtocolMapping.Events[E];

/** The codes of JSON-RPC, and Chrome's own for a session that is not there. */
export const Code = {
  Parse: -32700,
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  Server: -32000,
  SessionNotFound: -32001,
} as const;

export class CdpError extends Error {
  constructor(
    message: string,
    readonly code: number = Code.Server,
    readonly data?: string,
  ) {
    super(message);
  }
}

export function fail(message: string): never {
  throw new CdpError(message);
}

export function invalid(message: string): never {
  throw new CdpError(message, Code.InvalidParams);
}

/** The `error` member of a reply, as JSON. */
export function errorJson(error: unknown): string {
  const { code, message, data } =
    error instanceof CdpError ? error : new CdpError(String(Object(error).message ?? error));
  return JSON.stringify({ code, message, data });
}

/** Seconds on a clock that all threads share and that never goes back. */
export const timestamp = (): number => Number(process.hrtime.bigint() / 1000n) / 1e6;
