import type { HeaderList } from '../messages.js';

export interface TransportRequest {
  url: string;
  method: string;
  headers: HeaderList;
  body: Uint8Array | null;
  /** The server's certificate is not checked. */
  ignoresCertificates?: boolean;
  /** It must not go to a loopback, private or link-local address. */
  isPublicOnly?: boolean;
}

export interface TransportResponse {
  status: number;
  statusText: string;
  /** Names are in lower case. */
  headers: HeaderList;
  /** Whether it came from a private address, if it came from any. */
  isPrivate?: boolean;
  /** The bytes as they were sent, still compressed. */
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** An open WebSocket, whose frames are as `NetResponse` describes. */
export interface TransportSocket extends TransportResponse {
  send(frame: Uint8Array): void;
}

/** The network stage: one HTTP exchange, with no redirects, cookies or cache. */
export interface Transport {
  send(request: TransportRequest, signal: AbortSignal): Promise<TransportResponse>;
  /** Without it, WebSockets fail to connect. */
  connect?(request: TransportRequest, signal: AbortSignal): Promise<TransportSocket>;
  close?(): Promise<void>;
}
