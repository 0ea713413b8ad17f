// What is said to a proxy.
import { on } from 'node:events';
import type { Socket } from 'node:net';
import { NetError } from '../errors.js';
import { socks } from '../libraries.js';
import type { HeaderList } from '../messages.js';
import { addressIn } from '../policy/address-space.js';
import { basicAuthorizationOf, loginOf } from '../policy/url-credentials.js';
import { portOf } from '../sites.js';
import { HeadReader, MalformedResponse } from './http1/head.js';

export const isSocks = (proxy: URL): boolean => proxy.protocol.startsWith('socks');

export function proxyHeaders(proxy: URL): HeaderList {
  const authorization = basicAuthorizationOf(proxy);
  return authorization ? [['proxy-authorization', authorization]] : [];
}

export class ProxyRefusal extends NetError {
  constructor(
    readonly origin: string,
    message: string,
  ) {
    super('BAD_PROXY', message);
  }
}

export function loginRefusal(proxy: URL): NetError {
  const why = basicAuthorizationOf(proxy) ? 'refused the user name and password' : 'wants a user name and password';
  return new ProxyRefusal(`${proxy.protocol}//${proxy.host}`, `the proxy ${proxy.host} ${why}`);
}

async function askHttpProxy(socket: Socket, proxy: URL, target: URL): Promise<void> {
  const authority = `${target.hostname}:${portOf(target)}`;
  const lines = [['host', authority], ...proxyHeaders(proxy)].map((pair) => `${pair.join(': ')}\r\n`);
  socket.write(`CONNECT ${authority} HTTP/1.1\r\n${lines.join('')}\r\n`);
  const reader = new HeadReader();
  for await (const [bytes] of on(socket, 'data', { close: ['close'] })) {
    const { head, rest } = reader.read(bytes) ?? {};
    if (!head) continue;
    if (head.status === 407) throw loginRefusal(proxy);
    if (head.status !== 200) throw new Error(`it answered ${head.status} when asked for ${authority}`);
    if (rest?.length) throw new MalformedResponse('its answer to CONNECT has a body');
    return;
  }
  throw new Error(`it closed when asked for ${authority}`);
}

/** The proxy is given the host's name, as in Chromium, so socks5 and socks5h are the same. */
async function askSocksProxy(socket: Socket, proxy: URL, target: URL): Promise<void> {
  const { SocksClient } = socks();
  const { username: userId, password } = loginOf(proxy) ?? {};
  await SocksClient.createConnection({
    command: 'connect',
    existing_socket: socket,
    proxy: { type: 5, host: proxy.hostname, port: portOf(proxy), userId, password },
    destination: { host: addressIn(target.hostname) ?? target.hostname, port: portOf(target) },
  }).catch((error: Error) => Promise.reject(/authentication/i.test(error.message) ? loginRefusal(proxy) : error));
}

/** Makes a connection to a proxy lead on to the target. */
export const openTunnel = (socket: Socket, proxy: URL, target: URL): Promise<void> =>
  (isSocks(proxy) ? askSocksProxy : askHttpProxy)(socket, proxy, target);
