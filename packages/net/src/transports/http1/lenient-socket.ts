import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { headerValue } from '../../messages.js';
import type { TransportResponse } from '../transport.js';
import type { Peer, Wire } from '../wire.js';
import { BodyReader } from './body.js';
import { framingOf, type Head, HeadReader, MalformedResponse } from './head.js';

type Done = (error?: Error | null) => void;
type ServerHead = Pick<TransportResponse, 'status' | 'statusText' | 'headers' | 'wire'>;

const [LINE_END, LAST_CHUNK] = [Buffer.from('\r\n'), Buffer.from('0\r\n\r\n')];

/** The latest head on each open connection, by the connection's name. */
const heads = new Map<string, ServerHead>();
let connections = 0;

/** The head that the server sent, given the reason phrase of the one that stood in for it. */
export const serverHead = (reason: string) => heads.get(reason) as ServerHead;

function standInFor({ headers }: Head, reason: string, isReusable: boolean): string {
  const idleLimit = /timeout=\d+/.exec(headerValue(headers, 'keep-alive') ?? '');
  const reuse = isReusable ? `keep-alive: ${idleLimit ?? ''}` : 'connection: close';
  return `HTTP/1.1 200 ${reason}\r\ntransfer-encoding: chunked\r\n${reuse}\r\n\r\n`;
}

function switchingHead({ headers }: Head): string {
  const lines = headers
    .filter(([, value]) => /^[\t -~\x80-\xff]*$/.test(value))
    .map((pair) => `${pair.join(': ')}\r\n`);
  return `HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`;
}

/**
 * An HTTP/1 connection as undici sees it. undici's parser is strict and has no setting to be otherwise, so each response
 * is read here as Chromium would, and passed on in one regular form: a 200 in chunks, whose reason phrase names the real
 * head. A connection ends with the first response whose framing left any doubt.
 */
export class LenientSocket extends Duplex {
  private readonly name = `${++connections}`;
  private request: { isHead: boolean; isUpgrade: boolean; wire: Wire } | undefined;
  private reader: HeadReader | BodyReader = new HeadReader();
  private isReusable = true;
  private hasAnswered = false;
  private isSwitched = false;
  private isOver = false;
  private fault: Error | undefined;

  /** On other ports than the default, bytes with no status line are likely to be another protocol's. */
  constructor(
    private readonly socket: Socket,
    private readonly origin: { isSecure: boolean; isDefaultPort: boolean },
    private readonly peer: Peer,
  ) {
    super({ allowHalfOpen: false, highWaterMark: 65_536 });
    socket.on('data', (bytes: Buffer) => this.attempt(() => this.receive(bytes)));
    socket.on('error', (error) => this.finish(error));
    for (const event of ['end', 'close']) socket.on(event, () => this.attempt(() => this.receiveEnd()));
    // A fault waits until what came before it has been read.
    this.on('end', () => this.fault && this.destroy(this.fault));
    socket.resume();
  }

  ref(): void {
    this.socket.ref();
  }

  unref(): void {
    this.socket.unref();
  }

  override _read(): void {
    this.socket.resume();
  }

  override _writev(chunks: { chunk: Buffer }[], done: Done): void {
    if (!this.request) {
      const head = chunks[0].chunk;
      const wire = { peer: this.peer, sentAt: performance.now(), answeredAt: 0, requestHead: head, bytes: 0 };
      this.request = {
        wire,
        isHead: head.indexOf('HEAD ') === 0,
        isUpgrade: head.includes('\r\nconnection: upgrade\r\n'),
      };
    }
    this.socket.cork();
    // The socket reports a failed write as an event too, which keeps it in order with what was received.
    for (const each of chunks) this.socket.write(each.chunk, each === chunks.at(-1) ? () => done() : undefined);
    this.socket.uncork();
  }

  override _final(done: Done): void {
    this.socket.end();
    done();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.isOver = true;
    heads.delete(this.name);
    this.socket.destroy();
    done(error);
  }

  private attempt(step: () => void): void {
    try {
      if (!this.isOver) step();
    } catch (error) {
      this.finish(error as Error);
    }
  }

  private finish(fault?: Error): void {
    if (this.isOver) return;
    this.isOver = true;
    // undici takes a reset after the head for the body's end.
    if (this.request) this.fault = fault && this.reader instanceof BodyReader ? withoutCode(fault) : fault;
    this.socket.destroy();
    this.push(null);
  }

  private pass(bytes: Buffer | string): void {
    if (!this.push(bytes, 'latin1')) this.socket.pause();
  }

  private receive(bytes: Buffer): void {
    let rest = bytes;
    if (this.request) this.request.wire.bytes += bytes.length;
    while (this.request && !this.isSwitched && this.reader instanceof HeadReader) {
      const found = this.reader.read(rest);
      if (!found) return;
      rest = found.rest;
      this.receiveHead(found.head, rest);
    }
    if (this.isSwitched) this.pass(rest);
    else if (this.reader instanceof BodyReader) this.receiveBody(this.reader, rest);
    else this.finish();
  }

  private receiveHead(head: Head, rest: Buffer): void {
    const isStream = !this.origin.isSecure && /^icy/i.test(rest.toString('latin1', 0, 3));
    if (head.version === '0.9' && (this.hasAnswered || !(this.origin.isDefaultPort || isStream)))
      throw new MalformedResponse('it has no status line');
    this.hasAnswered = true;
    if (head.status === 101 && this.request?.isUpgrade) {
      this.isSwitched = true;
      this.pass(switchingHead(head));
    } else if (head.status >= 100 && head.status < 200) {
      // No request asks for a 100 or a 101, so a server that sends one may have lost its place.
      this.isReusable &&= head.isRegular && head.status > 101;
      this.reader = new HeadReader();
    } else {
      const { end, isReusable } = framingOf(head, !!this.request?.isHead);
      this.isReusable &&= isReusable && this.socket.writableLength === 0;
      this.startBody(head, end);
    }
  }

  private startBody(head: Head, end: BodyReader['end']): void {
    this.reader = new BodyReader(end);
    const { status, statusText, headers } = head;
    const wire =
      this.request && Object.assign(this.request.wire, { answeredAt: performance.now(), responseHead: head.text });
    heads.set(this.name, { status, statusText, headers, wire });
    this.pass(standInFor(head, this.name, this.isReusable));
  }

  private receiveBody(reader: BodyReader, bytes: Buffer): void {
    const parts: Buffer[] = [];
    try {
      const surplus = reader.read(bytes, (part) => parts.push(part));
      this.isReusable &&= surplus === 0 && reader.isRegular;
    } finally {
      const size = parts.reduce((sum, part) => sum + part.length, 0);
      if (size > 0) for (const each of [`${size.toString(16)}\r\n`, ...parts, LINE_END]) this.pass(each);
    }
    if (reader.isDone) this.endResponse();
  }

  private endResponse(): void {
    const isHead = this.request?.isHead;
    this.request = undefined;
    this.reader = new HeadReader();
    if (!isHead) this.pass(LAST_CHUNK);
    if (!this.isReusable) this.finish();
  }

  private receiveEnd(): void {
    const { reader } = this;
    this.isReusable = false;
    if (reader instanceof BodyReader) {
      if (reader.end !== 'close') throw new Error('it closed before the end of the body');
      this.endResponse();
    } else if (reader.isEmpty || this.isSwitched) this.finish();
    else {
      // What is missing might be a cookie's `Secure`.
      if (this.origin.isSecure) throw new MalformedResponse('its head was cut short');
      const head = reader.finish();
      framingOf(head, false);
      this.startBody(head, 0);
      this.endResponse();
    }
  }
}

const withoutCode = (error: Error) => ('code' in error ? new Error(error.message) : error);
