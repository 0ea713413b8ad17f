import { PassThrough } from 'node:stream';
import { NetError, type NetRequest, type NetResponse } from '@lb/net';
import type { FromWorker } from '../messages.js';

type Show = (request: NetRequest, source: unknown, respond: () => Promise<NetResponse>) => Promise<NetResponse>;

/** Shows a driver the requests that a service worker answers, as it is shown those that go to the network. */
export class ServedResponses {
  private readonly bodies = new Map<number, PassThrough>();

  private backlog: (() => void)[] | undefined;

  constructor(private readonly show: Show) {}

  /** Keeps what the agent says next, such as that a document has come, behind the response that it follows from. */
  inTurn(deliver: () => void): void {
    if (!this.backlog?.push(deliver)) deliver();
  }

  receive({ event, request, source }: FromWorker & { kind: 'served' }): void {
    const body = this.bodies.get(event.request);
    if (event.kind === 'data') body?.write(event.bytes);
    else if (event.kind === 'head') {
      const stream = new PassThrough({ objectMode: true });
      // The reader gets the error, even if it has not begun yet.
      this.bodies.set(
        event.request,
        stream.on('error', () => this.bodies.delete(event.request)),
      );
      void this.relay(request as NetRequest, source, async () => ({ head: event.head, body: stream }));
    } else if (event.kind === 'end') {
      this.bodies.delete(event.request);
      body?.end();
    } else {
      const error = new NetError(event.code === 'ABORTED' ? event.code : 'NO_RESPONSE', event.message);
      if (body) body.destroy(error);
      else void this.relay(request as NetRequest, source, () => Promise.reject(error));
    }
  }

  /** The page has its answer already, so a failure is only for the driver to hear of. */
  private async relay(...args: Parameters<Show>): Promise<void> {
    if (!this.backlog) {
      const backlog: (() => void)[] = [];
      this.backlog = backlog;
      setImmediate(() => {
        this.backlog = undefined;
        for (const deliver of backlog) deliver();
      });
    }
    const drain = async () => {
      for await (const _ of (await this.show(...args)).body);
    };
    await Promise.allSettled([drain()]);
  }
}
