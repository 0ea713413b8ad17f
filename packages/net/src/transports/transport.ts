import type { Chunks, HeaderList } from '../messages.js';
import type { Wire } from './wire.js';

/** A client certificate with its key: in PEM, or in PKCS #12 as base64. */
export interface ClientIdentity {
  cert?: string;
  key?: string;
  pfx?: string;
  passphrase?: string;
}

export interface TransportRequest {
  url: string;
  method: string;
  headers: HeaderList;
  body: Uint8Array | null;
  /** The server's certificate is not checked. */
  ignoresCertificates?: boolean;
  /** It must not go to a loopback, private or link-local address. */
  isPublicOnly?: boolean;
  /** The URL of a proxy, or '' for none, in place of the transport's own choice. */
  proxy?: string;
  /** For a proxy whose URL holds no login. */
  proxyLogin?: { readonly username: string; readonly password: string };
  /** What to show a server that asks for a certificate. */
  identity?: ClientIdentity;
  /** Certificates in PEM that may complete the server's chain. They earn no trust by being here. */
  issuers?: readonly string[];
}

export interface TransportResponse {
  status: number;
  statusText: string;
  /** Names are in lower case. */
  headers: HeaderList;
  /** Whether it came from a private address, if it came from any. */
  isPrivate?: boolean;
  wire?: Wire;
  /** The bytes as they were sent, still compressed. */
  body: Chunks;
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
  /** Whether a URL's host has a private address. Without it, only a host that says so by its name has. */
  isPrivate?(url: string): Promise<boolean>;
  close?(): Promise<void>;
}
