import { NetError } from '../errors.js';
import type { Transport, TransportRequest, TransportResponse } from './transport.js';

export interface MockResponse {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

type Route = string | MockResponse | ((request: TransportRequest) => MockResponse | Promise<MockResponse>);

/** Answers from a table of URLs. A string is an HTML page. */
export function mockTransport(routes: Record<string, Route>): Transport {
  const table = new Map(Object.entries(routes).map(([url, route]) => [URL.parse(url)?.href ?? url, route]));
  return {
    async send(request) {
      const route = table.get(request.url) ?? table.get(request.url.split('?')[0]);
      if (route === undefined) throw new NetError('NO_RESPONSE', `no mock answers ${request.url}`);
      const answer = typeof route === 'function' ? await route(request) : route;
      const { status = 200, headers = {}, body = '' } = typeof answer === 'string' ? { body: answer } : answer;
      const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
      return {
        status,
        statusText: '',
        headers: Object.entries({ 'content-type': 'text/html; charset=utf-8', ...Object.fromEntries(named) }),
        body: [Buffer.from(body)],
      };
    },
  };
}

export interface Exchange {
  request: TransportRequest;
  response: TransportResponse & { body: Uint8Array[] };
}

/** Passes requests on, and adds each exchange to `log` as its response starts. */
export function recordingTransport(inner: Transport, log: Exchange[]): Transport {
  return {
    async send(request, signal) {
      const response = await inner.send(request, signal);
      const chunks: Uint8Array[] = [];
      log.push({ request, response: { ...response, body: chunks } });
      async function* body() {
        for await (const chunk of response.body) {
          chunks.push(chunk);
          yield chunk;
        }
      }
      return { ...response, body: body() };
    },
    close: async () => inner.close?.(),
  };
}

/** Answers each request with the next recorded response for its method and URL. */
export function replayTransport(log: readonly Exchange[]): Transport {
  const unused = [...log];
  return {
    async send({ method, url }) {
      const index = unused.findIndex(({ request }) => request.method === method && request.url === url);
      if (index < 0) throw new NetError('NO_RESPONSE', `the recording holds no answer to ${method} ${url}`);
      return unused.splice(index, 1)[0].response;
    },
  };
}
