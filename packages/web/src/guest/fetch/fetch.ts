import { isNoCorsSafe } from '../../bridge/header-rules.js';
import { Impl } from '../bindings/impl.js';
import type { Bytes } from '../file/held-bytes.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { currentScope } from '../script/scopes.js';
import { ByteSource } from '../streams/byte-source.js';
import { type BodyInit, extractBytes, isStream } from './body.js';
import { DEFAULT_REQUEST, exchange, resolveIn, type ScriptRequest } from './exchange.js';
import { RequestImpl, type RequestInfo, type RequestInit } from './request.js';
import { hasNullBody, ResponseImpl } from './response.js';

/** What Chromium allows to be sent by requests that may outlive the page. */
const KEEPALIVE_BYTES = 65_536;

const failure = () => new TypeError('Failed to fetch');

function send(request: RequestImpl, body: Bytes | null): Promise<ResponseImpl> {
  const { scope, signal } = request;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    if (request.keepalive && body && body.byteLength > KEEPALIVE_BYTES) throw failure();
    const source = new ByteSource(scope.world);
    const fail = (error: unknown) => {
      reject(error);
      source.end({ error });
    };
    source.onCancel = exchange(scope, request.forHost(), body, {
      head(head) {
        const response = ResponseImpl.fromHead(head);
        if (!hasNullBody(head.status) && request.method !== 'HEAD') response.source = source;
        resolve(response);
      },
      data: (chunk) => source.push(chunk),
      end: () => source.end(),
      error: () => fail(failure()),
    });
    signal.whenAborted(() => {
      source.onCancel?.();
      fail(signal.reason);
    });
  });
}

/** https://fetch.spec.whatwg.org/#dom-global-fetch */
export async function fetchRequest(request: RequestImpl): Promise<ResponseImpl> {
  request.signal.throwIfAborted();
  const { source, integrity } = request;
  const response = await send(request, source && (source.peekHeld() ?? (await source.readAll())));
  if (!integrity) return response;
  if (!response.source || !host.matchesIntegrity(await response.source.tee().readAll(), integrity)) throw failure();
  return response;
}

/** @idl Window WorkerGlobalScope */
export class ScopeFetch extends GlobalScope {
  fetch(input: RequestInfo, init: RequestInit): Promise<ResponseImpl> {
    const request = new RequestImpl(input, init);
    // Thrown here, it rejects the page's promise at once.
    request.signal.throwIfAborted();
    return fetchRequest(request);
  }
}

/** @idl Navigator */
export class Beacon extends Impl {
  sendBeacon(target: string, data: BodyInit | null): boolean {
    const scope = currentScope();
    const url = resolveIn(scope, target);
    if (!url?.startsWith('http')) throw new TypeError('A beacon needs an http or https URL.');
    if (data !== null && isStream(data)) throw new TypeError('A beacon cannot send a stream.');
    const { body = null, type = '' } = data === null ? {} : extractBytes(data);
    if (body && body.byteLength > KEEPALIVE_BYTES) return false;
    const headers: ScriptRequest['headers'] = type ? [['content-type', type]] : [];
    const mode = !type || isNoCorsSafe('content-type', type) ? 'no-cors' : 'cors';
    exchange(
      scope,
      {
        ...DEFAULT_REQUEST,
        url,
        method: 'POST',
        headers,
        mode,
        credentials: 'include',
        keepalive: true,
        api: 'beacon',
      },
      body,
      {},
    );
    return true;
  }
}
