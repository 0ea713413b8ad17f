import type { Socket } from 'node:net';
import type { Dispatcher } from 'undici';
import { aborted } from '../errors.js';
import { undiciAgent } from '../libraries.js';
import type { HeaderList } from '../messages.js';
import { ChunkQueue } from './chunk-queue.js';
import type { Sending } from './http1/connection.js';
import type { Outgoing } from './http1/request.js';
import type { TransportResponse } from './transport.js';
import type { Peer, Wire } from './wire.js';

function toHeaderList(headers: Record<string, string | string[] | undefined>): HeaderList {
  const list: HeaderList = [];
  for (const [name, values = []] of Object.entries(headers)) {
    for (const value of typeof values === 'string' ? [values] : values) list.push([name, value]);
  }
  return list;
}

/** HTTP/2 on undici, which decides when it needs another connection. */
export class Http2Client {
  private readonly dispatcher: Dispatcher;

  constructor(
    open: (origin: URL) => Promise<Socket>,
    private readonly peers: ReadonlyMap<string, Peer>,
  ) {
    this.dispatcher = new (undiciAgent())({
      allowH2: true,
      // How long to wait is the page's decision.
      headersTimeout: 0,
      bodyTimeout: 0,
      connect({ protocol, host }, done) {
        open(new URL(`${protocol}//${host}`)).then(
          (socket) => done(null, socket),
          (error) => done(error, null),
        );
      },
    });
  }

  send({ origin, headers, ...request }: Outgoing, { signal, describe }: Sending): Promise<TransportResponse> {
    return new Promise((resolve, reject) => {
      let control: Dispatcher.DispatchController | undefined;
      let sentAt = 0;
      let wire: Wire | undefined;
      const body = new ChunkQueue(() => control?.resume());
      const abort = () => (control ? control.abort(aborted()) : reject(aborted()));
      const finish = (fault?: Error) => {
        signal.removeEventListener('abort', abort);
        body.end(fault);
      };
      signal.addEventListener('abort', abort);
      this.dispatcher.dispatch(
        { ...request, origin: origin.origin, headers: headers.flat() },
        {
          onRequestStart(controller) {
            control = controller;
            sentAt = performance.now();
            if (signal.aborted) abort();
          },
          onResponseStart: (_controller, status, received) => {
            if (status < 200) return;
            const peer = this.peers.get(origin.host);
            wire = peer && { peer, sentAt, answeredAt: performance.now(), bytes: 0 };
            resolve({ status, statusText: '', headers: toHeaderList(received), wire, body });
          },
          onResponseData(controller, chunk) {
            if (wire) wire.bytes += chunk.length;
            if (!body.push(chunk)) controller.pause();
          },
          onResponseEnd: () => finish(),
          onResponseError(_, error) {
            finish(describe(error));
            reject(error);
          },
        },
      );
    });
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }
}
