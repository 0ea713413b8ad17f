import { type HeaderList, NetError, type Transport } from '@lb/net';
import type { Har, HarEntry } from '../api/har.js';
import { faultOf, LbError } from '../errors.js';

/** A HAR holds bodies as they were once decoded. */
const OUTDATED = /^(:|content-encoding$|content-length$|transfer-encoding$)/;

export const isHar = (bytes: Buffer): boolean => /^\uFEFF?\s*\{/.test(bytes.toString('utf8', 0, 100));

/** Answers each request with the next entry for its method and URL, and when those run out, with the last again. */
export function harTransport(bytes: Buffer, file: string): { transport: Transport; startedAt: number } {
  const queues = new Map<string, HarEntry['response'][]>();
  let startedAt: number;
  try {
    const { entries } = (JSON.parse(bytes.toString().replace(/^\uFEFF/, '')) as Har).log;
    startedAt = Date.parse(entries[0]?.startedDateTime) || 0;
    for (const { request, response } of entries) {
      const key = `${request.method} ${request.url.split('#')[0]}`;
      if (!Array.isArray(response.headers)) throw new Error(`the response to ${key} has no headers`);
      // What a browser's cache confirmed is the entry before.
      if (response.status !== 304 && !queues.get(key)?.push(response)) queues.set(key, [response]);
    }
  } catch (error) {
    throw new LbError('BAD_RECORDING', `${file} is not a whole HAR file: ${faultOf(error).message}`);
  }
  const send: Transport['send'] = async ({ method, url }) => {
    const queue = queues.get(`${method} ${url}`) ?? [];
    const response = queue.length > 1 ? queue.shift() : queue[0];
    if (!response) throw new NetError('NO_RESPONSE', `${file} holds no answer to ${method} ${url}`);
    const { status, statusText = '', content, _error } = response;
    if (!(status > 0)) throw new NetError('CONNECTION_FAILED', _error ?? 'the request failed when it was recorded');
    const headers = response.headers.map(({ name, value }) => [name.toLowerCase(), value]) as HeaderList;
    const body = Buffer.from(content?.text ?? '', content?.encoding === 'base64' ? 'base64' : 'utf8');
    return { status, statusText, headers: headers.filter(([name]) => !OUTDATED.test(name)), body: [body] };
  };
  return { transport: { send }, startedAt };
}
