import type { ResponseHead } from '@lb/net';
import type { ScriptRequest } from '../../host/network/fetch-ops.js';
import { type Bytes, bodyForHost } from '../file/held-bytes.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { keepCallback, releaseCallback } from '../script/callbacks.js';

export type { ResponseHead, ScriptRequest };

export interface Receiver {
  head?(head: ResponseHead): void;
  data?(chunk: ArrayBuffer): void;
  end?(): void;
  error?(code: string): void;
}

export const DEFAULT_REQUEST: Readonly<Omit<ScriptRequest, 'url'>> = {
  method: 'GET',
  headers: [],
  mode: 'cors',
  credentials: 'same-origin',
  redirect: 'follow',
  cache: 'default',
  referrerPolicy: '',
};

export const resolveIn = (scope: GlobalScope, url: string): string | null =>
  host.parseUrl(url, host.scopeBaseUrl(scope.id));

export function listen(scope: GlobalScope, receiver: Receiver): number {
  const callback = keepCallback(
    scope.step((kind: keyof Receiver, value: string & ArrayBuffer) => {
      if (kind === 'end' || kind === 'error') releaseCallback(callback);
      if (kind === 'head') receiver.head?.(JSON.parse(value));
      else receiver[kind]?.(value);
    }),
    scope.id,
  );
  return callback;
}

/** Sends a request, and gives the function that aborts it. */
export function exchange(
  scope: GlobalScope,
  request: ScriptRequest,
  body: Bytes | null,
  receiver: Receiver,
): () => void {
  const callback = listen(scope, receiver);
  const id = host.startFetch(scope.id, callback, JSON.stringify(request), ...bodyForHost(body));
  return () => {
    host.abortFetch(id);
    releaseCallback(callback);
  };
}

/** Throws a `NetworkError` in place of calling `error`. */
export function exchangeSync(scope: GlobalScope, request: ScriptRequest, body: Bytes | null, receiver: Receiver): void {
  const callback = listen(scope, receiver);
  try {
    host.fetchSync(scope.id, callback, JSON.stringify(request), ...bodyForHost(body));
  } finally {
    releaseCallback(callback);
  }
}
