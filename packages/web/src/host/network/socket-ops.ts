import { activeScope, bytes, fail, number, op, string } from '../bridge/op.js';
import { startForScript } from './fetch-ops.js';
import { requestFrom } from './request-init.js';

export const socketOps = {
  /** Calls back as `startFetch` does, with a frame in each chunk. */
  openSocket: op([activeScope, number, string, string], (page, scope, callback, url, protocols) => {
    if (!/^wss?:/.test(url)) fail('SyntaxError', `'${url}' is not a WebSocket URL.`);
    const request = requestFrom(page, scope, {
      url: url.replace(/^ws/, 'http'),
      mode: 'websocket',
      headers: protocols ? [['sec-websocket-protocol', protocols]] : [],
      referrer: null,
    });
    return startForScript(page, scope, request, callback, { url });
  }),
  sendFrame: op([number, bytes], ({ tab }, id, frame) => tab.requests.send(id, frame)),
};
