import type { Rect } from '../layout.js';

export function numbersIn(text: string | null): number[] {
  return text?.match(/[+-]?(\d*\.\d+|\d+\.?)(e[+-]?\d+)?/gi)?.map(Number) ?? [];
}

export function viewBoxOf(attribute: string | null): Rect | null {
  const [x, y, width, height] = numbersIn(attribute);
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** How many numbers each path command takes. */
const ARITIES = new Map(Object.entries({ m: 2, l: 2, t: 2, h: 1, v: 1, s: 4, q: 4, c: 6, a: 7 }));

/** The end and control points of a path, as x and y in turn. They enclose it, but for the bulge of an arc. */
export function pathPoints(data: string): number[] {
  const points: number[] = [];
  let [x, y, startX, startY] = [0, 0, 0, 0];
  for (const [, letter, rest] of data.matchAll(/([a-df-z])([^a-df-z]*)/gi)) {
    const command = letter.toLowerCase();
    const arity = ARITIES.get(command);
    if (!arity) [x, y] = [startX, startY];
    // The flags of an arc need no separator.
    const spaced =
      command === 'a'
        ? rest.replace(
            /((?:[\s,]*[+-]?(?:\d*\.\d+|\d+)(?![\d])){3})[\s,]*([01])[\s,]*([01])((?:[\s,]*[+-]?(?:\d*\.\d+|\d+)){2})/g,
            '$1 $2 $3 $4 ',
          )
        : rest;
    const numbers = numbersIn(spaced);
    for (let at = 0; arity && at + arity <= numbers.length; at += arity) {
      const [originX, originY] = letter === command ? [x, y] : [0, 0];
      if (command === 'h') x = originX + numbers[at];
      else if (command === 'v') y = originY + numbers[at];
      for (let i = command === 'a' ? 5 : 0; i + 1 < arity; i += 2) {
        [x, y] = [originX + numbers[at + i], originY + numbers[at + i + 1]];
        points.push(x, y);
      }
      if (arity === 1) points.push(x, y);
      if (command === 'm' && at === 0) [startX, startY] = [x, y];
    }
  }
  return points;
}
