import { once } from 'node:events';
import { createServer, type IncomingMessage, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { answerMonitoring } from '@lb/monitor';
import { WebSocketServer } from 'ws';
import { Browser } from '../browser/browser.js';
import { Client } from './client.js';
import { answerDiscovery } from './discovery.js';
import { checkBinding, Refusal, screen } from './guard.js';
import { type Pipe, pipeLine, socketLine } from './line.js';
import type { ServeOptions } from './options.js';

export interface CdpServer {
  /** Such as `http://127.0.0.1:9222`. */
  readonly url: string;
  readonly webSocketUrl: string;
  /** Settles once the server has closed, which a client can also ask for. */
  readonly closed: Promise<void>;
  close(): Promise<void>;
}

const LARGEST_MESSAGE = 100 * 2 ** 20;
/** After this long in silence, the system asks a client's machine whether it is still there. */
const KEEP_ALIVE_MS = 30_000;
/** Connections beyond one for each page that may be open. */
const SPARE_CLIENTS = 100;

/** Serves the one client of a pipe, and opens no port. */
export async function servePipe(options: ServeOptions & { pipe: Pipe }): Promise<Pick<CdpServer, 'close' | 'closed'>> {
  const asked = new AbortController();
  const browser = await Browser.start(options, () => asked.abort());
  const closed = once(asked.signal, 'abort').then(() => browser.close());
  begin(browser);
  return {
    closed,
    close() {
      asked.abort();
      return closed;
    },
  };
}

function begin(browser: Browser): void {
  const { startUrls = ['about:blank'], pipe } = browser.options;
  for (const url of startUrls) browser.openPage(browser.defaultContext, url);
  if (pipe) new Client(browser, pipeLine(pipe, browser.shutDown), browser.target);
}

/** Starts a DevTools Protocol server. */
export async function serve(options: ServeOptions = {}): Promise<CdpServer> {
  const { host = '127.0.0.1', port = 9222, token } = options;
  checkBinding(host, token);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE });
  const server = createServer({ keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS });
  const browser = await Browser.start(options, () => void close());
  const stopped = new Promise<void>((resolve) => server.once('close', resolve));
  let closing: Promise<void> | undefined;

  function close(): Promise<void> {
    closing ??= (async () => {
      server.close();
      server.closeAllConnections();
      await browser.close();
      for (const socket of sockets.clients) socket.terminate();
      await stopped;
    })();
    return closing;
  }

  function refuse(error: unknown): Refusal {
    const refusal = Refusal.of(error);
    browser.status.note('request_refused', { status: refusal.status, reason: refusal.message });
    return refusal;
  }

  function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on('error', () => socket.destroy());
    try {
      const [, kind, id] = /^\/devtools\/(browser|page)(?:\/(.*))?$|^\/$/.exec(screen(request, options).pathname) ?? [
        '',
        'none',
      ];
      const target = kind === 'page' ? browser.targets.get(id) : kind === 'none' ? undefined : browser.target;
      if (!target) throw new Refusal(404, 'No such target');
      if (browser.clients.size >= browser.maxPages + SPARE_CLIENTS)
        throw new Refusal(503, 'Too many clients are connected');
      sockets.handleUpgrade(request, socket, head, (connection) => new Client(browser, socketLine(connection), target));
    } catch (error) {
      const { status, message } = refuse(error);
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n${message}\n`);
    }
  }

  server.on('upgrade', upgrade);
  server.on('request', async (request, response) => {
    try {
      const url = screen(request, options);
      const report = await answerMonitoring(url.pathname, browser.status);
      if (report) return void response.writeHead(report.status, { 'content-type': report.type }).end(report.body);
      const answer = await answerDiscovery(browser, request, url, token);
      const type = /^[[{]/.test(answer) ? 'application/json' : 'text/plain';
      response.writeHead(200, {
        'content-type': `${type}; charset=UTF-8`,
        'content-length': Buffer.byteLength(answer),
      });
      response.end(answer);
    } catch (error) {
      const { status, message } = refuse(error);
      response.writeHead(status, { 'content-type': 'text/plain; charset=UTF-8' }).end(`${message}\n`);
    }
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    await browser.close();
    throw Object.assign(new Error(`cannot listen on ${host}:${port}: ${(error as Error).message}`), { code: 'LISTEN' });
  }
  begin(browser);
  const authority = `${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  const query = token ? `?token=${encodeURIComponent(token)}` : '';
  return {
    url: `http://${authority}`,
    webSocketUrl: `ws://${authority}/devtools/browser/${browser.target.id}${query}`,
    closed: stopped.then(() => closing),
    close,
  };
}
