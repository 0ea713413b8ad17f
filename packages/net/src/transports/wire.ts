// What a debugger is told of an exchange, and no page is. Times are by `performance.now()`.
import type { X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';

/** The other end of a connection. */
export interface Peer {
  readonly id: number;
  readonly address: string;
  readonly port: number;
  readonly protocol: 'http/1.1' | 'h2';
  readonly tls?: { readonly version: string; readonly cipher: string; readonly certificate?: X509Certificate };
  readonly dialedAt: number;
  readonly connectedAt: number;
  /** After the TLS handshake, if there was one. */
  readonly readyAt: number;
}

export interface Wire {
  readonly peer: Peer;
  readonly sentAt: number;
  answeredAt: number;
  /** As they were written, in HTTP/1. */
  readonly requestHead?: Buffer;
  responseHead?: string;
  /** What has arrived so far, head and framing included. */
  bytes: number;
}

let lastId = 0;

export function peerOf(socket: Socket, dialedAt: number, connectedAt: number, known?: Peer): Peer {
  const secured = 'encrypted' in socket ? (socket as TLSSocket) : undefined;
  return {
    id: ++lastId,
    address: socket.remoteAddress ?? '',
    port: socket.remotePort ?? 0,
    protocol: secured?.alpnProtocol === 'h2' ? 'h2' : 'http/1.1',
    tls: secured && {
      version: secured.getProtocol() ?? '',
      cipher: secured.getCipher()?.standardName ?? '',
      // A resumed session shows no certificate.
      certificate: secured.getPeerX509Certificate() ?? known?.tls?.certificate,
    },
    dialedAt,
    connectedAt,
    readyAt: performance.now(),
  };
}
