import type { Page } from '@lb/core';
import { Parser } from 'htmlparser2';
import { normalize } from '../scope.js';

/** A page's links: those in its markup, shown or not, and those that it shows in frames and shadow trees. */
export async function linksOf(page: Page, obeysRobots: boolean): Promise<string[]> {
  const [markup, shown] = await Promise.all([page.content(), page.view('links')]);
  const written = shown
    .split('\n')
    .map((line) => line.split('\t')[0])
    .filter(Boolean);
  let base: string | undefined;
  let mayFollow = true;
  new Parser({
    onopentag(tag, { href, name, content }) {
      if (href !== undefined && (tag === 'a' || tag === 'area')) written.push(href);
      else if (href !== undefined && tag === 'base') base ??= URL.parse(href, page.url())?.href;
      else if (tag === 'meta' && /^(robots|lb)$/i.test(name) && /\b(nofollow|none)\b(?<!:\s*none)/i.test(content))
        mayFollow = !obeysRobots;
    },
  }).end(markup);
  return mayFollow ? [...new Set(written.flatMap((href) => normalize(href, base ?? page.url()) ?? []))] : [];
}

/** The pages and further sitemaps that a sitemap lists, in XML or as plain text. */
export function entriesOf(sitemap: string, url: string): { links: string[]; sitemaps: string[] } {
  const found = { links: [] as string[], sitemaps: [] as string[] };
  const open: string[] = [];
  let text = '';
  if (!sitemap.trimStart().startsWith('<')) found.links = sitemap.split(/\s+/).flatMap((line) => normalize(line) ?? []);
  else
    new Parser(
      {
        onopentag(tag) {
          open.push(tag.replace(/.*:/, ''));
          text = '';
        },
        ontext(part) {
          text += part;
        },
        onclosetag() {
          const listed = open.pop() === 'loc' && normalize(text.trim(), url);
          if (listed && open.length === 2) found[open[1] === 'sitemap' ? 'sitemaps' : 'links'].push(listed);
        },
      },
      { xmlMode: true },
    ).end(sitemap);
  return found;
}
