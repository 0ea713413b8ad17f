import { currentScope } from '../script/scopes.js';
import { Body, type BodyInit } from './body.js';
import { type ResponseHead, resolveIn } from './exchange.js';
import { HeadersImpl, type HeadersInit } from './headers.js';

interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: HeadersInit;
}

export type Head = Omit<ResponseHead, 'type'> & { type: ResponseHead['type'] | 'default' | 'error'; hidden?: number };

export const hasNullBody = (status: number): boolean => [0, 101, 103, 204, 205, 304].includes(status);

export class ResponseImpl extends Body {
  type: Head['type'] = 'default';
  url = '';
  redirected = false;
  status: number;
  statusText: string;
  declare headers: HeadersImpl;
  /** The host's number for what lies behind an opaque response. */
  declare hidden: number | undefined;

  constructor(body: BodyInit | null = null, { status = 200, statusText = '', headers }: ResponseInit = {}) {
    super();
    if (status < 200 || status > 599) throw new RangeError(`The status ${status} is outside the range 200 to 599.`);
    if (/[^\t -~\x80-\xff]/.test(statusText)) throw new TypeError('The status text is invalid.');
    this.status = status;
    this.statusText = statusText;
    this.headers = HeadersImpl.of([], 'response').fill(headers);
    if (body === null) return;
    if (hasNullBody(status)) throw new TypeError(`A response with the status ${status} cannot have a body.`);
    this.setBody(body);
  }

  static fromHead(head: Head): ResponseImpl {
    const url = head.url.split('#')[0];
    return Object.assign(new ResponseImpl(), head, { url, headers: HeadersImpl.of(head.headers, 'immutable') });
  }

  static error(): ResponseImpl {
    return ResponseImpl.fromHead({ ...new ResponseImpl().head(), type: 'error', status: 0 });
  }

  static redirect(url: string, status: number): ResponseImpl {
    const location = resolveIn(currentScope(), url);
    if (location === null) throw new TypeError(`'${url}' is not a valid URL.`);
    if (![301, 302, 303, 307, 308].includes(status)) throw new RangeError(`${status} is not a redirect status.`);
    return ResponseImpl.fromHead({ ...new ResponseImpl().head(), status, headers: [['location', location]] });
  }

  static json(data: unknown, init: ResponseInit): ResponseImpl {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('The data cannot be written as JSON.');
    const headers = HeadersImpl.construct(init.headers);
    if (!headers.has('content-type')) headers.append('content-type', 'application/json');
    return new ResponseImpl(text, { ...init, headers: headers.list });
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  clone(): ResponseImpl {
    this.checkUsable();
    const copy = ResponseImpl.fromHead(this.head());
    copy.headers.guard = this.headers.guard;
    copy.source = this.source?.tee() ?? null;
    return copy;
  }

  head(): Head {
    const { type, url, redirected, status, statusText, hidden } = this;
    return { type, url, redirected, status, statusText, hidden, headers: this.headers.list };
  }
}
