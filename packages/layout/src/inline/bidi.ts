import { Piece, pieces } from './pieces.js';

const NEUTRAL = -1;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** 1 for right to left, 0 for left to right. */
function directionOf(index: number): number {
  const code = pieces.codes[index];
  if (pieces.kinds[index] !== Piece.Text) return NEUTRAL;
  if ((code >= 0x590 && code <= 0x8ff) || (code >= 0xfb1d && code <= 0xfefc)) return 1;
  return LETTER_OR_DIGIT.test(String.fromCodePoint(code)) ? 0 : NEUTRAL;
}

/**
 * The pieces of a line from left to right. This is the Unicode bidirectional algorithm word by word and for one
 * level of embedding: what is neutral takes the direction of its neighbours where they agree.
 */
export function visualOrder(start: number, end: number, rightToLeft: boolean): number[] {
  const base = Number(rightToLeft);
  const order = Array.from({ length: end - start }, (_, offset) => start + offset);
  const opposes = order.map((index) => directionOf(index) === 1 - base);
  const isOwn = order.map((index) => directionOf(index) === base);
  for (let first = opposes.indexOf(true); first >= 0; ) {
    const stop = isOwn.indexOf(true, first);
    let last = opposes.lastIndexOf(true, stop < 0 ? order.length : stop);
    while (first > 0 && pieces.kinds[start + first - 1] === Piece.Open) first--;
    while (start + last + 1 < end && pieces.kinds[start + last + 1] === Piece.Close) last++;
    for (let [a, b] = [first, last]; a < b; a++, b--) [order[a], order[b]] = [order[b], order[a]];
    first = opposes.indexOf(true, last + 1);
  }
  return rightToLeft ? order.reverse() : order;
}
