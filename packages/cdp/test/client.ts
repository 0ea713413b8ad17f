import { once } from 'node:events';
import { WebSocket } from 'ws';

/** A bare client. `send` gives the whole reply. */
export async function connect({ webSocketUrl }, home) {
  const socket = new WebSocket(webSocketUrl);
  const waiting = new Map();
  socket.on('message', (text) => waiting.get(JSON.parse(text).id)?.(JSON.parse(text)));
  await once(socket, 'open');
  function send(method, params, sessionId) {
    const id = waiting.size + 1;
    socket.send(JSON.stringify({ id, method, params, sessionId }));
    return new Promise((resolve) => waiting.set(id, resolve));
  }
  async function openPage(url = home) {
    const { targetId } = (await send('Target.createTarget', { url })).result;
    const { sessionId } = (await send('Target.attachToTarget', { targetId, flatten: true })).result;
    return Object.assign((method, params) => send(method, params, sessionId), { targetId });
  }
  return { socket, send, openPage };
}
