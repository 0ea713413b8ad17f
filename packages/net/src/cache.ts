import { type HeaderList, headerTokens, headerValue, withoutHeaders } from './messages.js';
import type { TransportRequest, TransportResponse } from './transports/transport.js';

export interface CacheEntry {
  response: TransportResponse & { body: Uint8Array[] };
  size: number;
  /** The request headers that the response varies on. */
  varied: [string, string | null][];
  freshUntil: number;
}

const CAPACITY = 64 * 2 ** 20;
const LARGEST_ENTRY = CAPACITY / 4;
const ENTRY_OVERHEAD = 1024;
/** Most responses are never asked for again, so those that have not been yet get only this many places. */
const MOST_UNUSED = 1000;
const CACHEABLE = new Set([200, 203, 204, 300, 301, 308, 404, 410]);

function directives(headers: HeaderList): string[] {
  return headerTokens(headers, 'cache-control').map((directive) => directive.toLowerCase());
}

/** https://www.rfc-editor.org/rfc/rfc9111#section-4.2 */
function freshUntil({ status, headers }: TransportResponse): number {
  const now = Date.now();
  const control = directives(headers);
  if (control.includes('no-cache') || headerValue(headers, 'pragma') === 'no-cache') return 0;
  const time = (name: string) => Date.parse(headerValue(headers, name) ?? '');
  const date = time('date') || now;
  const maxAge = control.find((directive) => directive.startsWith('max-age='));
  let lifetime = status === 200 ? (date - time('last-modified')) / 10 : 0;
  if (maxAge) lifetime = Number(maxAge.slice(8)) * 1000;
  else if (headerValue(headers, 'expires') !== null) lifetime = time('expires') - date;
  else if (status === 301 || status === 308) lifetime = Number.POSITIVE_INFINITY;
  return lifetime > 0 ? now + lifetime - (Number(headerValue(headers, 'age')) || 0) * 1000 : 0;
}

/** The headers that ask the server whether a stored response still holds. */
export function validators({ headers }: TransportResponse): HeaderList {
  const pairs = [
    ['if-none-match', headerValue(headers, 'etag')],
    ['if-modified-since', headerValue(headers, 'last-modified')],
  ];
  return pairs.filter((pair): pair is [string, string] => pair[1] !== null);
}

/** A private HTTP cache of decoded bodies, in memory. The entry used longest ago goes first. */
export class HttpCache {
  private readonly entries = new Map<string, CacheEntry>();
  private readonly unused = new Set<string>();
  private size = 0;

  find(key: string, request: TransportRequest): CacheEntry | undefined {
    const entry = this.entries.get(key);
    if (!entry?.varied.every(([name, value]) => headerValue(request.headers, name) === value)) return undefined;
    this.unused.delete(key);
    this.entries.delete(key);
    this.entries.set(key, entry);
    return entry;
  }

  /** Applies a 304 response. */
  refresh(entry: CacheEntry, received: HeaderList): void {
    const updates = withoutHeaders(received, ['content-length', 'content-encoding', 'content-type', 'set-cookie']);
    const kept = withoutHeaders(entry.response.headers, ['age', ...updates.map(([name]) => name)]);
    entry.response = { ...entry.response, headers: [...kept, ...updates] };
    entry.freshUntil = freshUntil(entry.response);
  }

  delete(key: string): void {
    this.size -= this.entries.get(key)?.size ?? 0;
    this.entries.delete(key);
    this.unused.delete(key);
  }

  /** Passes a response's body on, and keeps the response if it arrives whole and could be used again. */
  async *storing(key: string, request: TransportRequest, response: TransportResponse): AsyncGenerator<Uint8Array> {
    const vary = headerTokens(response.headers, 'vary').map((name) => name.toLowerCase());
    const until = freshUntil(response);
    const allowed = CACHEABLE.has(response.status) && !directives(response.headers).includes('no-store');
    let keeps = allowed && !vary.includes('*') && (until > Date.now() || validators(response).length > 0);
    const body: Uint8Array[] = [];
    let size = ENTRY_OVERHEAD;
    this.delete(key);
    for await (const chunk of response.body) {
      size += chunk.length;
      keeps &&= size <= LARGEST_ENTRY;
      if (keeps) body.push(chunk);
      yield chunk;
    }
    if (!keeps) return;
    const varied = vary.map((name): [string, string | null] => [name, headerValue(request.headers, name)]);
    this.delete(key);
    // Joining the chunks lets go of the larger socket buffers that they are views of.
    this.entries.set(key, { response: { ...response, body: [Buffer.concat(body)] }, size, varied, freshUntil: until });
    this.size += size;
    if (this.unused.add(key).size > MOST_UNUSED) this.delete(this.unused.values().next().value as string);
    while (this.size > CAPACITY) this.delete(this.entries.keys().next().value as string);
  }
}
