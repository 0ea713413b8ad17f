import { paginate } from '@lb/semantic';
import { badInput } from './tool.js';

/** Marks what came from a page. Nothing inside can pass for either mark. */
export function untrusted(text: string): string {
  return `<page untrusted>\n${text.replace(/<(?=\s*\/?\s*page\b)/gi, '‹')}\n</page>`;
}

/** A page's words as one short line. */
export function brief(text: string, length = 200): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ');
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}

/** Free text, set off so that none of its lines looks like one of a tree. */
export function quoted(text: string): string {
  return text
    .split(/[\n\r\f\v\u0085\u2028\u2029]+/)
    .map((line) => `> ${line}`)
    .join('\n');
}

/** One page of what came from a website, and how to get the next. */
export function pageOf(
  text: string,
  maxTokens: number,
  page = 1,
  next = (to: number) => `repeat the call with page: ${to}`,
): string {
  const pages = paginate(text, maxTokens);
  if (pages[page - 1] === undefined) throw badInput(`there is no page ${page}; they go from 1 to ${pages.length}`);
  const footer =
    pages.length === 1
      ? ''
      : `\nPart ${page} of ${pages.length}${page < pages.length ? `; for more, ${next(page + 1)}` : ''}.`;
  return untrusted(pages[page - 1]) + footer;
}
