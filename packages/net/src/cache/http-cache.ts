import { type Chunks, type HeaderList, headerTokens, headerValue, withoutHeaders } from '../messages.js';
import type { TransportRequest, TransportResponse } from '../transports/transport.js';
import { Freshness } from './freshness.js';

export interface CacheEntry {
  response: TransportResponse & { body: Uint8Array[] };
  size: number;
  /** The request headers that the response varies on. */
  varied: [string, string | null][];
  freshness: Freshness;
}

const CAPACITY = 64 * 2 ** 20;
const LARGEST_ENTRY = CAPACITY / 4;
const ENTRY_OVERHEAD = 1024;
/** Most responses are never asked for again, so those that have not been yet get only this many places. */
const MOST_UNUSED = 1000;
const GROUNDS_FOR_REUSE = new Set(['cache-control', 'expires', 'etag', 'last-modified']);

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
  refresh(entry: CacheEntry, request: TransportRequest, received: HeaderList, delayMs: number): void {
    const updates = withoutHeaders(received, ['content-length', 'content-encoding', 'content-type', 'set-cookie']);
    const kept = withoutHeaders(entry.response.headers, ['age', ...updates.map(([name]) => name)]);
    entry.response = { ...entry.response, headers: [...kept, ...updates] };
    entry.freshness = new Freshness(request, entry.response, delayMs);
  }

  delete(key: string): void {
    this.size -= this.entries.get(key)?.size ?? 0;
    this.entries.delete(key);
    this.unused.delete(key);
  }

  /** Passes a response's body on, and keeps the response if it arrives whole and could be used again. */
  storing(key: string, request: TransportRequest, response: TransportResponse, delayMs: number): Chunks {
    this.delete(key);
    if (!response.headers.some(([name]) => GROUNDS_FOR_REUSE.has(name))) return response.body;
    const freshness = new Freshness(request, response, delayMs);
    const vary = headerTokens(response.headers, 'vary').map((name) => name.toLowerCase());
    const isUseful = !vary.includes('*') && (!freshness.isStale || validators(response).length > 0);
    if (!freshness.isStorable || !isUseful) return response.body;
    const varied = vary.map((name): [string, string | null] => [name, headerValue(request.headers, name)]);
    return this.keeping(key, response, { varied, freshness });
  }

  private async *keeping(key: string, response: TransportResponse, terms: Omit<CacheEntry, 'response' | 'size'>) {
    const body: Uint8Array[] = [];
    let size = ENTRY_OVERHEAD;
    for await (const chunk of response.body) {
      size += chunk.length;
      if (size <= LARGEST_ENTRY) body.push(chunk);
      yield chunk;
    }
    if (size > LARGEST_ENTRY) return;
    this.delete(key);
    // Joining the chunks lets go of the larger socket buffers that they are views of.
    this.entries.set(key, { response: { ...response, wire: undefined, body: [Buffer.concat(body)] }, size, ...terms });
    this.size += size;
    if (this.unused.add(key).size > MOST_UNUSED) this.delete(this.unused.values().next().value as string);
    while (this.size > CAPACITY) this.delete(this.entries.keys().next().value as string);
  }
}
