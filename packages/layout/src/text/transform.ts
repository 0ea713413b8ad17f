import type { ComputedStyle } from '@lb/css';

export function transformText(text: string, { textTransform }: ComputedStyle): string {
  if (textTransform === 'uppercase') return text.toUpperCase();
  if (textTransform === 'lowercase') return text.toLowerCase();
  return textTransform === 'capitalize'
    ? text.replace(/(?<![\p{L}\p{N}'’_])\p{L}/gu, (letter) => letter.toUpperCase())
    : text;
}

/** Whether text is only white space that may collapse. */
export function isBlank(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code !== 32 && code !== 10 && code !== 9 && code !== 13) return false;
  }
  return true;
}

/** Whether text leaves nothing on a line by itself. */
export function collapsesAway(text: string, { whiteSpaceCollapse }: ComputedStyle): boolean {
  if (whiteSpaceCollapse === 'collapse') return isBlank(text);
  return text === '' || (whiteSpaceCollapse === 'preserve-breaks' && isBlank(text) && !text.includes('\n'));
}
