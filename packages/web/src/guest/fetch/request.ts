import { isForbiddenMethod, isToken, normalizeMethod } from '../../bridge/header-rules.js';
import { AbortSignalImpl } from '../dom/abort.js';
import { host } from '../host.js';
import { Body, type BodyInit, isStream } from './body.js';
import { resolveIn, type ScriptRequest } from './exchange.js';
import { HeadersImpl, type HeadersInit } from './headers.js';

export type RequestInfo = RequestImpl | string;

const COPIED = [
  'method',
  'referrer',
  'referrerPolicy',
  'mode',
  'credentials',
  'cache',
  'redirect',
  'integrity',
  'keepalive',
] as const;

export interface RequestInit extends Partial<Pick<RequestImpl, (typeof COPIED)[number]>> {
  headers?: HeadersInit;
  body?: BodyInit | null;
  signal?: AbortSignalImpl | null;
  duplex?: 'half';
  window?: unknown;
}

function refuse(reason: string): never {
  throw new TypeError(`Failed to construct 'Request': ${reason}`);
}

export class RequestImpl extends Body {
  readonly url: string;
  readonly signal: AbortSignalImpl;
  declare headers: HeadersImpl;
  method = 'GET';
  referrer = 'about:client';
  referrerPolicy = '';
  mode: ScriptRequest['mode'] | 'navigate' = 'cors';
  credentials: ScriptRequest['credentials'] = 'same-origin';
  cache: ScriptRequest['cache'] = 'default';
  redirect: ScriptRequest['redirect'] = 'follow';
  integrity = '';
  keepalive = false;
  readonly destination: string = '';
  readonly duplex = 'half';
  readonly isReloadNavigation: boolean = false;
  readonly isHistoryNavigation: boolean = false;
  /** The fetch event that it is the request of, or an unchanged copy of that. */
  passes: number | undefined;

  /** https://fetch.spec.whatwg.org/#dom-request */
  constructor(input: RequestInfo, init: RequestInit = {}) {
    super();
    const original = typeof input === 'string' ? null : input;
    this.url = original?.url ?? resolveIn(this.scope, input as string) ?? refuse(`'${input}' is not a valid URL.`);
    if (/^\w+:\/\/[^/?#]*@/.test(this.url)) refuse('the URL includes credentials.');
    if (init.window !== undefined && init.window !== null) refuse("'window' must be null.");
    if (init.mode === 'navigate') refuse("the mode cannot be 'navigate'.");
    const isChanged = Object.keys(init).length > 0;
    const kept = isChanged ? COPIED.filter((key) => !key.startsWith('referrer')) : COPIED;
    if (original) for (const key of kept) Reflect.set(this, key, original[key]);
    if (!isChanged) this.passes = original?.passes;
    else if (this.mode === 'navigate') this.mode = 'same-origin';
    for (const key of COPIED) if (key in init) Reflect.set(this, key, init[key]);
    if (init.referrer) this.referrer = this.parseReferrer(init.referrer);
    this.checkSettings();

    const signal = init.signal === undefined ? original?.signal : init.signal;
    this.signal = AbortSignalImpl.any(signal ? [signal] : []);
    const guard = this.mode === 'no-cors' ? 'request-no-cors' : 'request';
    this.headers = HeadersImpl.of([], guard).fill(init.headers ?? original?.headers.list);
    this.takeBody(original, init);
  }

  clone(): RequestImpl {
    this.checkUsable();
    const { wrapper: _wrapper, isolatedWrappers: _others, ...fields } = this;
    return Object.assign(new RequestImpl('about:blank'), fields, {
      signal: AbortSignalImpl.any([this.signal]),
      headers: HeadersImpl.of(this.headers.list, this.headers.guard),
      source: this.source?.tee() ?? null,
    });
  }

  forHost(): ScriptRequest {
    const { url, method, credentials, redirect, cache, referrerPolicy, keepalive, passes } = this;
    const referrer = this.referrer === 'about:client' ? undefined : this.referrer || null;
    const mode = this.mode === 'navigate' ? 'same-origin' : this.mode;
    return {
      url,
      method,
      headers: this.headers.list,
      mode,
      credentials,
      redirect,
      cache,
      referrerPolicy,
      referrer,
      keepalive,
      passes,
    };
  }

  private parseReferrer(text: string): string {
    const url = resolveIn(this.scope, text) ?? refuse(`the referrer '${text}' is not a valid URL.`);
    return host.urlPart(url, 'origin') === host.origin(this.scope.id) ? url : 'about:client';
  }

  private checkSettings(): void {
    if (this.cache === 'only-if-cached' && this.mode !== 'same-origin')
      refuse("'only-if-cached' needs the mode 'same-origin'.");
    if (!isToken(this.method) || isForbiddenMethod(this.method)) refuse(`'${this.method}' is not an allowed method.`);
    this.method = normalizeMethod(this.method);
    if (this.mode === 'no-cors' && !/^(GET|HEAD|POST)$/.test(this.method))
      refuse(`'no-cors' does not allow ${this.method}.`);
  }

  private takeBody(original: RequestImpl | null, { body = null, duplex }: RequestInit): void {
    if (body === null && !original?.source) return;
    if (this.method === 'GET' || this.method === 'HEAD') refuse(`a ${this.method} request cannot have a body.`);
    if (body === null) {
      original?.checkUsable();
      this.source = original?.source?.move() ?? null;
      return;
    }
    if (isStream(body) && (!duplex || this.keepalive || this.mode === 'no-cors')) {
      refuse("a stream needs 'duplex', and rules out 'keepalive' and 'no-cors'.");
    }
    this.setBody(body);
  }
}
