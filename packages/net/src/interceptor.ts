import type { TransportRequest, TransportResponse } from './transports/transport.js';

/** A response from the cache or the network. Its body is decoded, and its cookies are in the jar already. */
export interface HopResponse extends TransportResponse {
  /** The `set-cookie` headers, which `headers` leaves out. */
  setCookies?: string[];
  isCached?: boolean;
  /** The server's 304, by which a cached response was found to be current. */
  confirmation?: HopResponse;
}

/**
 * Stands between one fetch and the cache, for each request that the fetch leads to: a preflight, the request itself or
 * a socket's handshake, and each redirect. It may call `next` any number of times, with a changed request if it likes,
 * or answer or throw by itself. Cookies, CORS and redirects apply to whatever it answers.
 */
export type Interceptor = (
  request: TransportRequest,
  next: (request: TransportRequest) => Promise<HopResponse>,
  kind: 'request' | 'redirect' | 'preflight' | 'socket',
) => Promise<HopResponse>;
