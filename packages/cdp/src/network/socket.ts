import type { Interceptor, NetRequest, NetResponse } from '@lb/net';
import { type Protocol, timestamp } from '../protocol/types.js';
import { allHeadersOf, headersObject } from './describe.js';
import type { Exchange } from './exchange.js';

const [TEXT, CLOSE] = [1, 8];

function describeFrame(frame: Uint8Array, mask: boolean): Protocol.Network.WebSocketFrame {
  const [opcode] = frame;
  return { opcode, mask, payloadData: Buffer.from(frame.subarray(1)).toString(opcode === TEXT ? 'utf8' : 'base64') };
}

/** Opens a WebSocket, and reports its handshake and frames. */
export async function observeSocket(
  exchange: Exchange,
  connect: (request: NetRequest, intercept: Interceptor) => Promise<NetResponse>,
): Promise<NetResponse> {
  const now = () => ({ requestId: exchange.facts.requestId, timestamp: timestamp() });
  const reportError = (error: unknown) =>
    exchange.emit('Network.webSocketFrameError', { ...now(), errorMessage: (error as Error).message });
  exchange.emit('Network.webSocketCreated', {
    requestId: exchange.facts.requestId,
    url: exchange.request.url.replace(/^http/, 'ws'),
  });
  try {
    const { head, body, send } = await connect(exchange.request, async (original, next) => {
      const sent = exchange.dress(original);
      const request = { headers: headersObject(sent.headers) };
      exchange.emit('Network.webSocketWillSendHandshakeRequest', { ...now(), wallTime: Date.now() / 1000, request });
      const answer = await next(sent);
      const response = {
        status: answer.status,
        statusText: answer.statusText,
        headers: headersObject(allHeadersOf(answer)),
      };
      exchange.emit('Network.webSocketHandshakeResponseReceived', { ...now(), response });
      return answer;
    });
    async function* frames() {
      try {
        for await (const frame of body) {
          if (frame[0] !== CLOSE)
            exchange.emit('Network.webSocketFrameReceived', { ...now(), response: describeFrame(frame, false) });
          yield frame;
        }
      } catch (error) {
        if (!exchange.signal.aborted) reportError(error);
        throw error;
      } finally {
        exchange.emit('Network.webSocketClosed', now());
      }
    }
    return {
      head,
      body: frames(),
      send(frame) {
        if (frame[0] !== CLOSE)
          exchange.emit('Network.webSocketFrameSent', { ...now(), response: describeFrame(frame, true) });
        send?.(frame);
      },
    };
  } catch (error) {
    reportError(error);
    exchange.emit('Network.webSocketClosed', now());
    throw error;
  }
}
