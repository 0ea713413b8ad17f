import type { Protocol } from './types.js';

/** The lines of a text that hold what is sought. */
export function searchIn(
  text: string,
  wish: { query: string; caseSensitive?: boolean; isRegex?: boolean },
): Protocol.Debugger.SearchMatch[] {
  const source = wish.isRegex ? wish.query : wish.query.replace(/[^\w\s]/g, '\\$&');
  const pattern = new RegExp(source, wish.caseSensitive ? '' : 'i');
  return text
    .split('\n')
    .flatMap((lineContent, lineNumber) => (pattern.test(lineContent) ? { lineNumber, lineContent } : []));
}
