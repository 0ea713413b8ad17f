import type { UserAgentData } from './policy/client-hints.js';

export type HeaderList = [string, string][];
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** https://fetch.spec.whatwg.org/#concept-request, as plain data. */
export interface NetRequest {
  url: string;
  method: string;
  headers: HeaderList;
  body: Uint8Array | null;
  mode: 'navigate' | 'cors' | 'no-cors' | 'same-origin' | 'websocket';
  credentials: 'omit' | 'same-origin' | 'include';
  redirect: 'follow' | 'manual' | 'error';
  cache: 'default' | 'no-store' | 'reload' | 'no-cache' | 'force-cache' | 'only-if-cached';
  destination:
    | 'document'
    | 'iframe'
    | 'script'
    | 'style'
    | 'image'
    | 'font'
    | 'worker'
    | 'sharedworker'
    | 'serviceworker'
    | '';
  /** The URL of the requesting document; null when the user asked. */
  initiator: string | null;
  /** The initiator's serialized origin, which may be 'null'. */
  origin: string | null;
  topLevelUrl: string | null;
  referrer: string | null;
  referrerPolicy: string;
  /** The URLs that have redirected to this one, when the caller follows redirects itself. */
  earlierUrls?: string[];
  /** A redirect into the scope of a service worker is not followed, and is given as an `opaqueredirect`. */
  yieldsToWorkers?: boolean;
  /** Replaces what the session says of the browser, such as its user agent. CORS does not see these. */
  clientHeaders?: HeaderList;
  /** Replaces the client hints that the user agent implies. */
  userAgentData?: Partial<UserAgentData>;
}

/** An opaque response keeps its real status and headers: hiding them from a page is the caller's job. */
export interface ResponseHead {
  /** Without a user name and password, which the session keeps. */
  url: string;
  status: number;
  statusText: string;
  /** Names are in lower case, and `set-cookie` is left out. */
  headers: HeaderList;
  redirected: boolean;
  type: 'basic' | 'cors' | 'opaque' | 'opaqueredirect';
  /** For a redirect that was left to a service worker: what earlier ones had made of the request. */
  hop?: Pick<NetRequest, 'method' | 'earlierUrls'>;
}

export interface NetResponse {
  head: ResponseHead;
  /** The decoded bytes. Read them, or abort the request, to free its connection. */
  body: Chunks;
  /** Present for a WebSocket. What is sent, like each chunk of the body, is a frame's opcode followed by its payload. */
  send?(frame: Uint8Array): void;
}

/** A navigation by the user, unless `init` says otherwise. */
export function createRequest(url: string, init: Partial<NetRequest> = {}): NetRequest {
  return {
    url,
    method: 'GET',
    headers: [],
    body: null,
    mode: 'navigate',
    credentials: 'include',
    redirect: 'follow',
    cache: 'default',
    destination: 'document',
    initiator: null,
    origin: null,
    topLevelUrl: null,
    referrer: null,
    referrerPolicy: '',
    ...init,
  };
}

/** Every value under a lower-case name, joined by commas; null if there is none. */
export function headerValue(headers: HeaderList, name: string): string | null {
  let joined: string | null = null;
  for (const [key, value] of headers) {
    if (key.length === name.length && key.toLowerCase() === name)
      joined = joined === null ? value : `${joined}, ${value}`;
  }
  return joined;
}

export function headerTokens(headers: HeaderList, name: string): string[] {
  return headerValue(headers, name)?.match(/[^,\s]+/g) ?? [];
}

export function withoutHeaders(headers: HeaderList, names: readonly string[]): HeaderList {
  return headers.filter(([name]) => !names.includes(name.toLowerCase()));
}
