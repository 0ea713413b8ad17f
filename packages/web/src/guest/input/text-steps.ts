export type Unit = 'character' | 'word' | 'lineBoundary' | 'line' | 'document';

const CHARACTER = '(?:[^](?:[\\p{M}\\p{Emoji_Modifier}]|\\u200d[^])*)';
const PATTERNS = {
  character: [new RegExp(`${CHARACTER}$`, 'u'), new RegExp(`^${CHARACTER}`, 'u')],
  word: [/(?:[\p{L}\p{N}_]+|[^\p{L}\p{N}_\s]+|^)\s*$/u, /^\s*(?:[\p{L}\p{N}_]+|[^\p{L}\p{N}_\s]+|$)/u],
};
/** How far the patterns look. */
const REACH = { character: 32, word: 200 };

/** The offset that a caret comes to. A line is one that a line break ends, not one that wrapping makes. */
export function step(text: string, at: number, unit: Unit, direction: number): number {
  const isBack = direction < 0;
  if (unit === 'document') return isBack ? 0 : text.length;
  if (unit === 'character' || unit === 'word') {
    const near = isBack ? text.slice(Math.max(0, at - REACH[unit]), at) : text.slice(at, at + REACH[unit]);
    return at + direction * (PATTERNS[unit][isBack ? 0 : 1].exec(near)?.[0].length ?? 0);
  }
  const start = at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
  const end = `${text}\n`.indexOf('\n', at);
  if (unit === 'lineBoundary' || (isBack ? start === 0 : end === text.length)) return isBack ? start : end;
  const other = isBack ? step(text, start - 1, 'lineBoundary', -1) : end + 1;
  return Math.min(other + at - start, step(text, other, 'lineBoundary', 1));
}
