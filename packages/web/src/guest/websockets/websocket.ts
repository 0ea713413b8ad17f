// https://websockets.spec.whatwg.org/. A frame crosses to the host as its opcode followed by its payload.
import { isToken } from '../../bridge/header-rules.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { listen, resolveIn } from '../fetch/exchange.js';
import { HeadersImpl } from '../fetch/headers.js';
import { BlobImpl, type BlobPart, bytesOf } from '../file/blob.js';
import { host } from '../host.js';
import { releaseCallback } from '../script/callbacks.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';

const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
const [TEXT, BINARY, CLOSE] = [1, 2, 8];
const [NO_STATUS, ABNORMAL] = [1005, 1006];
const MAX_REASON_BYTES = 123;

const decode = (bytes: ArrayBuffer) => host.decodeBytes('utf-8', bytes, false);

export class WebSocketImpl extends EventTargetImpl {
  readonly url: string;
  readyState = CONNECTING;
  protocol = '';
  extensions = '';
  binaryType = 'blob';
  /** Data is handed on at once, so only what was sent after closing stays here. */
  bufferedAmount = 0;
  private readonly scope = currentScope();
  private readonly callback: number;
  private readonly id: number;

  constructor(address: string, given: string | string[]) {
    super();
    const url = resolveIn(this.scope, address)?.replace(/^http/, 'ws');
    if (!url || !/^wss?:[^#]*$/.test(url)) throw domException('SyntaxError', `'${address}' is not a WebSocket URL.`);
    const protocols = [given].flat();
    if (!protocols.every(isToken) || new Set(protocols.map((name) => name.toLowerCase())).size < protocols.length) {
      throw domException('SyntaxError', 'A subprotocol is invalid or repeated.');
    }
    this.url = url;
    this.callback = listen(this.scope, {
      head: (head) => this.open(HeadersImpl.of(head.headers, 'none')),
      data: (frame) => this.receive(new Uint8Array(frame)[0], frame.slice(1)),
      error: () => this.end(ABNORMAL, ''),
    });
    this.id = host.openSocket(this.scope.id, this.callback, url, protocols.join(', '));
  }

  send(data: BlobPart): void {
    if (this.readyState === CONNECTING) throw domException('InvalidStateError', 'The socket is still connecting.');
    const frame = bytesOf([new Uint8Array([typeof data === 'string' ? TEXT : BINARY]), data]);
    if (this.readyState === OPEN) host.sendFrame(this.id, frame);
    else this.bufferedAmount += frame.byteLength - 1;
  }

  close(given?: number, reason = ''): void {
    const code = given ?? (reason ? 1000 : undefined);
    if (code !== undefined && code !== 1000 && (code < 3000 || code > 4999)) {
      throw domException('InvalidAccessError', 'The code must be 1000, or from 3000 to 4999.');
    }
    if (host.encodeUtf8(reason).byteLength > MAX_REASON_BYTES)
      throw domException('SyntaxError', 'The reason is too long.');
    if (this.readyState >= CLOSING) return;
    if (this.readyState === OPEN)
      host.sendFrame(this.id, bytesOf([new Uint8Array(code ? [CLOSE, code >> 8, code] : [CLOSE]), reason]));
    else {
      host.abortFetch(this.id);
      releaseCallback(this.callback);
      this.scope.queueTask(() => this.end(ABNORMAL, ''));
    }
    this.readyState = CLOSING;
  }

  private open(headers: HeadersImpl): void {
    this.protocol = headers.get('sec-websocket-protocol') ?? '';
    this.extensions = headers.get('sec-websocket-extensions') ?? '';
    this.readyState = OPEN;
    this.fire('open');
  }

  private receive(opcode: number, payload: ArrayBuffer): void {
    if (opcode === CLOSE)
      this.end(payload.byteLength > 1 ? new DataView(payload).getUint16(0) : NO_STATUS, decode(payload.slice(2)));
    if (this.readyState !== OPEN) return;
    const data = opcode === TEXT ? decode(payload) : this.binaryType === 'blob' ? new BlobImpl([payload]) : payload;
    this.fire('message', { data, origin: host.urlPart(this.url, 'origin') }, 'MessageEvent');
  }

  private end(code: number, reason: string): void {
    this.readyState = CLOSED;
    if (code === ABNORMAL) this.fire('error');
    this.fire('close', { code, reason, wasClean: code !== ABNORMAL }, 'CloseEvent');
  }
}
