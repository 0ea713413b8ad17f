import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import type { Dispatcher, WebSocket } from 'undici';
import { aborted, NetError } from '../errors.js';
import { type HeaderList, headerTokens, withoutHeaders } from '../messages.js';
import type { Sending } from './http1/connection.js';
import { FIELD_VALUE } from './http1/request.js';
import type { Pool } from './pool.js';
import type { TransportRequest, TransportSocket } from './transport.js';

const [TEXT, BINARY, CLOSE] = [1, 2, 8];
const ABNORMAL = 1006;
/** What may wait to be sent before the socket is given up. */
const MAX_UNSENT_BYTES = 64 * 2 ** 20;

const frameOf = (head: number[], payload: Uint8Array) => Buffer.concat([Buffer.from(head), payload]);

function sendFrame(socket: WebSocket, frame: Uint8Array): void {
  const payload = Buffer.from(frame.subarray(1));
  if (frame[0] !== CLOSE) socket.send(frame[0] === TEXT ? payload.toString() : payload);
  else if (payload.length < 2) socket.close();
  else socket.close(payload.readUInt16BE(), payload.toString('utf8', 2));
}

function byName(headers: HeaderList): Record<string, string[]> {
  const values: Record<string, string[]> = Object.create(null);
  for (const [name, value] of headers) values[name] = [...(values[name] ?? []), value];
  return values;
}

/** A WebSocket on undici. Its handshake is sent by a pool of its own, since undici shows neither the answer nor a fault. */
export function connectSocket(
  undici: typeof import('undici'),
  own: Pool,
  request: TransportRequest,
  sending: Sending,
): Promise<TransportSocket> {
  return new Promise((resolve, reject) => {
    let headers: HeaderList = [];
    let connection: Socket | undefined;
    let fault: Error | undefined;
    const frames = new Readable({ objectMode: true, read: () => undefined });
    const finish = (error?: Error) => {
      fault ??= error;
      reject(fault);
      frames.push(null);
      socket.onmessage = socket.onclose = null;
      connection?.destroy();
      void own.close();
    };
    async function shakeHands(options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler) {
      const asked = Object.entries(options.headers as Record<string, string>);
      const { path, method, origin = '' } = options;
      const upgrade = { origin: new URL(origin), path, method, headers: asked, body: null, upgrade: 'websocket' };
      const response = await own.send(upgrade, sending);
      const { status, switched } = response;
      if (!switched) throw new NetError('BAD_RESPONSE', `the server refused the WebSocket with status ${status}`);
      connection = switched;
      headers = response.headers.filter(([, value]) => FIELD_VALUE.test(value));
      // It has nothing left to control.
      const controller = {} as Dispatcher.DispatchController;
      handler.onRequestUpgrade?.(controller, status, byName(headers), switched);
    }
    const dispatcher = new undici.Dispatcher().compose(() => (options, handler) => {
      shakeHands(options, handler).catch((error) => finish(sending.describe(error)));
      return true;
    });
    const socket = new undici.WebSocket(request.url, {
      dispatcher,
      protocols: headerTokens(request.headers, 'sec-websocket-protocol'),
      headers: withoutHeaders(request.headers, ['sec-websocket-protocol']),
    });
    async function* body() {
      yield* frames;
      if (fault) throw fault;
    }
    const send = (frame: Uint8Array) => {
      if (socket.bufferedAmount > MAX_UNSENT_BYTES)
        finish(new NetError('BODY_LIMIT', 'the server does not read what the WebSocket sends'));
      else sendFrame(socket, frame);
    };
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      connection?.resume();
      resolve({ status: 101, statusText: 'Switching Protocols', headers, body: body(), send });
    };
    socket.onmessage = ({ data }) =>
      frames.push(frameOf([typeof data === 'string' ? TEXT : BINARY], Buffer.from(data)));
    socket.onclose = ({ code, reason }) => {
      if (code !== ABNORMAL) frames.push(frameOf([CLOSE, code >> 8, code], Buffer.from(reason)));
      finish(code === ABNORMAL ? new NetError('BAD_RESPONSE', `the WebSocket to ${request.url} broke off`) : undefined);
    };
    sending.signal.addEventListener('abort', () => socket.onclose && finish(aborted()));
  });
}
