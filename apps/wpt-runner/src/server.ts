// A stand-in for wptserve on loopback. It serves files, `.headers` and `.sub.` templates, and runs no Python handler.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { REPORTER, wrapperFor } from './wrappers.js';

const ADDRESS = '127.0.0.1';
/** WPT's two sites, each of which has subdomains. Both count as secure, and neither is ever looked up. */
const HOST = 'wpt.localhost';
const OTHER_HOST = 'other.localhost';
const ALIASES: Record<string, string> = { '/resources/WebIDLParser.js': '/resources/webidl2/lib/webidl2.js' };
const TYPES: Record<string, string> = {
  '.bmp': 'image/bmp',
  '.css': 'text/css',
  '.gif': 'image/gif',
  '.htm': 'text/html',
  '.html': 'text/html',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.xht': 'application/xhtml+xml',
  '.xhtml': 'application/xhtml+xml',
  '.xml': 'application/xml',
};

export interface Site {
  readonly origin: string;
  /** Where a request for a URL must be sent, in plain HTTP whatever its scheme; undefined if the URL is not one of this site's. */
  addressOf(url: URL): string | undefined;
  readonly ports: readonly number[];
  close(): void;
}

function read(file: string): Buffer | undefined {
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : undefined;
}

/** https://web-platform-tests.org/writing-tests/server-pipes.html#sub */
function substitute(template: Buffer, url: URL, ports: readonly number[]): Buffer {
  const text = template
    .toString('latin1')
    .replace(/{{(\w+)((?:\[[^\]]*])*)}}/g, (whole, name: string, keys: string) => {
      const [first = '', second = ''] = keys.slice(1, -1).split('][');
      if (name === 'host' || name === 'domains') return first ? `${first}.${HOST}` : HOST;
      if (name === 'hosts') return (second && `${second}.`) + (first ? OTHER_HOST : HOST);
      if (name === 'ports') return `${ports[Number(second) % ports.length]}`;
      if (name === 'location' && first === 'scheme') return url.protocol.slice(0, -1);
      if (name === 'location') return Reflect.get(url, { server: 'origin', path: 'pathname' }[first] ?? first) ?? whole;
      return name === 'GET' ? (url.searchParams.get(first) ?? '') : whole;
    });
  return Buffer.from(text, 'latin1');
}

function headersOf(file: string): [string, string][] {
  const text = [path.join(path.dirname(file), '__dir__.headers'), `${file}.headers`].map((name) => read(name) ?? '');
  return [...text.join('\n').matchAll(/^([\w-]+): *([ -~]*)/gm)].map(([, name, value]) => [name, value]);
}

function answer(root: string, ports: readonly number[], request: IncomingMessage, response: ServerResponse): void {
  const url = new URL(`${request.headers['x-forwarded-proto'] ?? 'http'}://${request.headers.host}${request.url}`);
  const file = path.join(root, path.posix.normalize(ALIASES[url.pathname] ?? decodeURIComponent(url.pathname)));
  const isReporter = url.pathname === '/resources/testharnessreport.js';
  const body = isReporter ? Buffer.from(REPORTER) : (read(file) ?? wrapperFor(file, read));
  if (!body || file.endsWith('.py')) {
    response.writeHead(body ? 501 : 404).end();
    return;
  }
  response.setHeader('content-type', TYPES[path.extname(file)] ?? 'application/octet-stream');
  for (const [name, value] of headersOf(file)) response.setHeader(name, value);
  const pipe = url.searchParams.get('pipe') ?? '';
  for (const [, name, value] of pipe.matchAll(/header\(([\w-]+),\s*([^)]*)\)/g)) response.setHeader(name, value);
  response.statusCode = Number(/status\((\d{3})\)/.exec(pipe)?.[1] ?? 200);
  const isTemplate = file.includes('.sub.') || /\bsub\b/.test(pipe);
  response.end(isTemplate ? substitute(body, url, ports) : body);
}

export async function serve(root: string): Promise<Site> {
  const handle = (request: IncomingMessage, response: ServerResponse) => {
    try {
      answer(root, ports, request, response);
    } catch (error) {
      response.writeHead(400).end(`${error}`);
    }
  };
  const servers = [createServer(handle), createServer(handle)];
  await Promise.all(servers.map((server) => once(server.listen(0, ADDRESS), 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  return {
    ports,
    origin: `http://${HOST}:${ports[0]}`,
    addressOf({ protocol, hostname, port, pathname, search }) {
      const isOwn =
        /^https?:$/.test(protocol) && ports.includes(Number(port)) && /^(?!nonexistent\.).*\.localhost$/.test(hostname);
      return isOwn ? `http://${ADDRESS}:${port}${pathname}${search}` : undefined;
    },
    close() {
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}
