import { createHash } from 'node:crypto';
import type { Page } from '@lb/core';
import { tidy, withoutSessions, withoutTokens } from '../urls.js';
import { forbidsFollowing } from './robots.js';

/** A page's links, shown or not. */
export async function linksOf(page: Page, obeysRobots: boolean): Promise<string[]> {
  const { urls, robots } = await page.outlinks();
  if (obeysRobots && robots.some((content) => forbidsFollowing(content))) return [];
  const links = new Set(urls.flatMap((url) => tidy(url) ?? []));
  return [...new Set(withoutSessions([...links], new URL(page.url()).host))];
}

/** The same for pages that differ only in the tokens of their URLs and links. A page whose links have none has none. */
export async function likenessOf(page: Page, url: string, links: readonly string[]): Promise<string | undefined> {
  const [own, ...shapes] = [url, ...links].map(withoutTokens);
  if (own === url || shapes.every((shape, index) => shape === links[index])) return undefined;
  const essence = JSON.stringify([own, [...new Set(shapes)], await page.title(), await page.view('text')]);
  return createHash('sha256').update(essence).digest('base64').slice(0, 22);
}
