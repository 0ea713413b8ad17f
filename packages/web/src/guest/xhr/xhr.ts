// https://xhr.spec.whatwg.org/

import {
  isForbiddenMethod,
  isHeaderValue,
  isToken,
  normalizeMethod,
  normalizeValue,
} from '../../bridge/header-rules.js';
import { TimerKind } from '../../bridge/timers.js';
import { hasInterface } from '../bindings/registry.js';
import { DocumentImpl } from '../dom/document.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { extractBytes, type PlainBodyInit } from '../fetch/body.js';
import {
  DEFAULT_REQUEST,
  exchange,
  exchangeSync,
  type ResponseHead,
  resolveIn,
  type ScriptRequest,
} from '../fetch/exchange.js';
import { HeadersImpl } from '../fetch/headers.js';
import type { Bytes } from '../file/held-bytes.js';
import { host } from '../host.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { Received } from './received.js';

const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = [0, 1, 2, 3, 4];

interface Sending {
  readonly startedAt: number;
  /** The size of a body that has not gone yet. */
  uploading: number | null;
  abort?(): void;
  clearTimer?(): void;
}

const invalidState = (reason: string) => domException('InvalidStateError', reason);
const notWhenSynchronous = (what: string) =>
  domException('InvalidAccessError', `A synchronous request cannot have ${what}.`);

export function fireProgress(target: EventTargetImpl, type: string, loaded = 0, total = 0): void {
  if (target.hasListeners(type)) target.fire(type, { loaded, total, lengthComputable: total > 0 }, 'ProgressEvent');
}

export class XMLHttpRequestUploadImpl extends EventTargetImpl {}

export class XMLHttpRequestImpl extends EventTargetImpl {
  readyState = UNSENT;
  readonly upload = new XMLHttpRequestUploadImpl();
  private readonly scope = currentScope();
  private target = { method: 'GET', url: '' };
  private headers = new HeadersImpl();
  private isSynchronous = false;
  private sendsCredentials = false;
  private limit = 0;
  private type = '';
  private override: string | null = null;
  private received: Received | null = null;
  /** Present from `send` until the request ends. */
  private sending: Sending | null = null;

  get timeout(): number {
    return this.limit;
  }

  set timeout(limit: number) {
    if (this.blocksWindow(this.isSynchronous)) throw notWhenSynchronous('a timeout');
    this.limit = limit;
    this.startTimer();
  }

  get withCredentials(): boolean {
    return this.sendsCredentials;
  }

  set withCredentials(value: boolean) {
    if (this.readyState > OPENED || this.sending) throw invalidState('The request has been sent.');
    this.sendsCredentials = value;
  }

  get responseType(): string {
    return this.type;
  }

  set responseType(type: string) {
    if (type === 'document' && !hasInterface(this.scope, 'Window')) return;
    if (this.readyState >= LOADING) throw invalidState('The response is already loading.');
    if (this.blocksWindow(this.isSynchronous)) throw notWhenSynchronous('a response type');
    this.type = type;
  }

  get status(): number {
    return this.received?.head.status ?? 0;
  }

  get statusText(): string {
    return this.received?.head.statusText ?? '';
  }

  get responseURL(): string {
    return this.received?.head.url.split('#')[0] ?? '';
  }

  get response(): unknown {
    return this.type === '' || this.type === 'text' ? this.responseText : this.responseObject();
  }

  get responseText(): string {
    if (this.type !== '' && this.type !== 'text') throw invalidState(`The response type is '${this.type}'.`);
    return (this.readyState >= LOADING && this.received?.text()) || '';
  }

  get responseXML(): unknown {
    if (this.type !== '' && this.type !== 'document') throw invalidState(`The response type is '${this.type}'.`);
    return hasInterface(this.scope, 'Window') ? this.responseObject() : null;
  }

  open(method: string, address: string, ...rest: [boolean?, (string | null)?, (string | null)?]): void {
    const [isAsync = true, username = null, password = null] = rest;
    if (!host.isActive(this.scope.id)) throw invalidState('The document is no longer active.');
    if (!isToken(method)) throw domException('SyntaxError', `'${method}' is not a valid method.`);
    if (isForbiddenMethod(method)) throw domException('SecurityError', `'${method}' is not an allowed method.`);
    let url = resolveIn(this.scope, address);
    if (url === null) throw domException('SyntaxError', `'${address}' is not a valid URL.`);
    if (username !== null) url = host.withUrlPart(url, 'username', username);
    if (password !== null) url = host.withUrlPart(url, 'password', password);
    if (this.blocksWindow(!isAsync) && (this.limit || this.type))
      throw notWhenSynchronous('a timeout or response type');
    this.stop();
    this.target = { method: normalizeMethod(method), url };
    this.isSynchronous = !isAsync;
    this.headers = HeadersImpl.of([], 'request');
    this.received = null;
    if (this.readyState !== OPENED) this.enter(OPENED);
  }

  setRequestHeader(name: string, value: string): void {
    this.checkOpened();
    if (!isToken(name) || !isHeaderValue(normalizeValue(value)))
      throw domException('SyntaxError', `The header '${name}' is invalid.`);
    this.headers.append(name, value);
  }

  send(given: PlainBodyInit | DocumentImpl | null): void {
    this.checkOpened();
    const body = given === null || /^(GET|HEAD)$/.test(this.target.method) ? null : this.encode(given);
    const credentials = this.sendsCredentials ? 'include' : 'same-origin';
    const request: ScriptRequest = {
      ...DEFAULT_REQUEST,
      ...this.target,
      headers: this.headers.pairs(),
      credentials,
      api: 'xhr',
    };
    if (this.isSynchronous) this.sendBlocking(request, body);
    else this.sendInBackground(request, body);
  }

  abort(): void {
    if (this.sending) this.fail('abort');
    if (this.readyState !== DONE) return;
    this.readyState = UNSENT;
    this.received = null;
  }

  getResponseHeader(name: string): string | null {
    return isToken(name) ? (this.received?.headers.get(name) ?? null) : null;
  }

  getAllResponseHeaders(): string {
    return (this.received?.headers.pairs() ?? []).map(([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  overrideMimeType(type: string): void {
    if (this.readyState >= LOADING) throw invalidState('The response is already loading.');
    this.override = host.serializeMimeType(type, null) ?? 'application/octet-stream';
    if (this.received) this.received.override = this.override;
  }

  private encode(given: PlainBodyInit | DocumentImpl): Bytes {
    const { body, type } = given instanceof DocumentImpl ? encodeDocument(given) : extractBytes(given);
    const chosen = this.headers.get('content-type');
    if (chosen === null && type) this.headers.set('content-type', type);
    const isText = typeof given === 'string' || given instanceof DocumentImpl;
    if (chosen && isText && (host.mimeParameter(chosen, 'charset')?.toLowerCase() ?? 'utf-8') !== 'utf-8') {
      this.headers.set('content-type', host.serializeMimeType(chosen, 'UTF-8') as string);
    }
    return body;
  }

  private sendBlocking(request: ScriptRequest, body: Bytes | null): void {
    this.readyState = DONE;
    exchangeSync(this.scope, request, body, {
      head: (head) => this.receive(head),
      data: (chunk) => this.received?.add(chunk),
    });
    this.finish();
  }

  /** Any listener may abort the request or open another, so each step checks that this one still runs. */
  private sendInBackground(request: ScriptRequest, body: Bytes | null): void {
    const sending: Sending = { startedAt: this.scope.now(), uploading: body?.byteLength ?? null };
    this.sending = sending;
    fireProgress(this, 'loadstart');
    if (this.sending === sending && body) fireProgress(this.upload, 'loadstart', 0, body.byteLength);
    if (this.sending !== sending) return;
    sending.abort = exchange(this.scope, request, body, {
      head: (head) => {
        const size = sending.uploading;
        sending.uploading = null;
        if (size !== null)
          for (const type of ['progress', 'load', 'loadend']) fireProgress(this.upload, type, size, size);
        if (this.sending !== sending) return;
        this.receive(head);
        this.enter(HEADERS_RECEIVED);
      },
      data: (chunk) => {
        this.received?.add(chunk);
        this.enter(LOADING);
        if (this.sending === sending) fireProgress(this, 'progress', this.received?.loaded, this.received?.total);
      },
      end: () => this.finish(),
      error: () => this.fail('error'),
    });
    this.startTimer();
  }

  private receive(head: ResponseHead): void {
    this.received = Object.assign(new Received(head), { override: this.override });
  }

  private finish(): void {
    const { loaded, total } = this.received as Received;
    if (loaded === 0 && !this.isSynchronous) fireProgress(this, 'progress');
    this.stop();
    this.enter(DONE);
    for (const type of ['load', 'loadend']) fireProgress(this, type, loaded, total);
  }

  /** https://xhr.spec.whatwg.org/#request-error-steps */
  private fail(type: 'abort' | 'error' | 'timeout'): void {
    const targets = this.sending?.uploading === null ? [this] : [this.upload, this];
    this.stop();
    this.received = null;
    this.enter(DONE);
    for (const target of targets) for (const each of [type, 'loadend']) fireProgress(target, each);
  }

  private stop(): void {
    this.sending?.abort?.();
    this.sending?.clearTimer?.();
    this.sending = null;
  }

  private startTimer(): void {
    const { sending, scope, limit } = this;
    sending?.clearTimer?.();
    if (!sending || limit === 0) return;
    sending.clearTimer = scope.runAfter(
      sending.startedAt + limit - scope.now(),
      () => this.fail('timeout'),
      TimerKind.Passive,
    );
  }

  private enter(state: number): void {
    this.readyState = state;
    this.fire('readystatechange');
  }

  private responseObject(): unknown {
    return this.readyState === DONE && this.received ? this.received.object(this.scope, this.type) : null;
  }

  private blocksWindow(isSynchronous: boolean): boolean {
    return isSynchronous && hasInterface(this.scope, 'Window');
  }

  private checkOpened(): void {
    if (this.readyState !== OPENED || this.sending) throw invalidState("The object's state must be OPENED.");
  }
}

function encodeDocument({ nodeId, contentType }: DocumentImpl): { body: ArrayBuffer; type: string } {
  const isHtml = contentType === 'text/html';
  const body = host.encodeUtf8(isHtml ? host.innerMarkup(nodeId) : host.serializeXml(nodeId));
  return { body, type: `${isHtml ? 'text/html' : 'application/xml'};charset=UTF-8` };
}
