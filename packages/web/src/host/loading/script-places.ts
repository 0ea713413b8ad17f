import type { DocumentLoad } from './document-loader.js';

/** A minified page would give each of its scripts a page's worth of spaces. */
const WIDEST = 2000;

/**
 * An inline script after as much blank space as it has before it in its document, so that its lines and columns are the
 * document's. Only a driver's page keeps its markup for that. A script that is not in the markup stays as it is.
 */
export function inPlace({ markup }: DocumentLoad, source: string): string {
  const at = markup ? markup.text.indexOf(`>${source}</`, markup.searched) + 1 : 0;
  if (!markup || at === 0) return source;
  for (
    let end = markup.text.indexOf('\n', markup.searched);
    end >= 0 && end < at;
    end = markup.text.indexOf('\n', end + 1)
  )
    markup.lines++;
  markup.searched = at;
  const column = at - markup.text.lastIndexOf('\n', at - 1) - 1;
  return '\n'.repeat(markup.lines) + ' '.repeat(source.startsWith('\n') || column > WIDEST ? 0 : column) + source;
}
