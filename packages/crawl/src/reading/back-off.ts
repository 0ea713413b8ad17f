import type { RequestRecord } from '@lb/core';
import { LRUCache } from 'lru-cache';

const REMEMBERED = 10_000;

/** Remembers each server's `Retry-After`. */
export class BackOff {
  private readonly until = new LRUCache<string, number>({ max: REMEMBERED });

  note({ url, status = 0, retryAfter: asked }: Pick<RequestRecord, 'url' | 'status' | 'retryAfter'>): void {
    if (status < 400 || !asked) return;
    const time = /^\d+$/.test(asked) ? Date.now() + 1000 * Number(asked) : Date.parse(asked);
    if (time) this.until.set(new URL(url).host, time);
  }

  /** How much longer a host has asked to be left alone. */
  msOf(host: string): number {
    return Math.max(0, (this.until.get(host) ?? 0) - Date.now());
  }
}
