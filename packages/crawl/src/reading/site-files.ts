import { gunzipSync } from 'node:zlib';
import { LbError } from '@lb/core';
import { createRequest, headerValue, type Session } from '@lb/net';
import { LRUCache } from 'lru-cache';
import { isPassingStatus } from '../causes.js';
import type { BackOff } from './back-off.js';
import { parseRobots, type Robots } from './robots.js';

const LARGEST = { robots: 512 * 1024, sitemap: 50 * 2 ** 20 };
const ROBOTS_LIFE_MS = 3_600_000;
const REMEMBERED_SITES = 1000;

/** Fetches robots.txt and sitemaps. */
export class SiteFiles {
  private readonly known = new LRUCache<string, { robots: Promise<Robots>; until: number }>({ max: REMEMBERED_SITES });

  constructor(
    private readonly session: Session,
    private readonly timeout: number,
    private readonly backOff: BackOff,
  ) {}

  /** Throws if the server cannot say, since RFC 9309 then allows nothing. */
  robots(origin: string): Promise<Robots> {
    const kept = this.known.get(origin);
    if (kept && kept.until > Date.now()) return kept.robots;
    const robots = this.readRobots(origin);
    this.known.set(origin, { robots, until: Date.now() + ROBOTS_LIFE_MS });
    robots.catch(() => this.known.delete(origin));
    return robots;
  }

  /** Gives nothing if there is no such file. */
  async sitemap(url: string): Promise<string | undefined> {
    const bytes = await this.get(url, LARGEST.sitemap + 1);
    if (bytes && bytes.length > LARGEST.sitemap)
      throw new LbError('BODY_LIMIT', `${url} is larger than a sitemap may be`);
    const isZipped = bytes?.[0] === 0x1f && bytes[1] === 0x8b;
    return (
      bytes && new TextDecoder().decode(isZipped ? gunzipSync(bytes, { maxOutputLength: LARGEST.sitemap }) : bytes)
    );
  }

  private async readRobots(origin: string): Promise<Robots> {
    return parseRobots(origin, new TextDecoder().decode(await this.get(`${origin}/robots.txt`, LARGEST.robots)));
  }

  private async get(url: string, most: number): Promise<Buffer | undefined> {
    const turn = new AbortController();
    const timer = setTimeout(() => turn.abort(), this.timeout);
    try {
      const { head, body } = await this.session.fetch(createRequest(url, { cache: 'no-store' }), turn.signal);
      this.backOff.note({
        url,
        status: head.status,
        retryAfter: headerValue(head.headers, 'retry-after') ?? undefined,
      });
      if (isPassingStatus(head.status) || head.status >= 500)
        throw new LbError(`HTTP_${head.status}`, `${url} answered with status ${head.status}`);
      if (head.status >= 300) return undefined;
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of body) {
        chunks.push(chunk);
        size += chunk.length;
        if (size >= most) break;
      }
      return Buffer.concat(chunks).subarray(0, most);
    } catch (error) {
      throw turn.signal.aborted ? new LbError('TIMEOUT', `${url} did not answer in time`) : error;
    } finally {
      clearTimeout(timer);
      turn.abort();
    }
  }
}
