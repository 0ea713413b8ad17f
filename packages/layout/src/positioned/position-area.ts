// https://drafts.csswg.org/css-anchor-position-1/#position-area

/** The first and last of the three tracks along an axis, of which the anchor is the middle one. */
export type Tracks = readonly [first: number, last: number];

const ACROSS = /left|right|x-|inline/;
const DOWN = /top|bottom|y-|block/;

function tracksOf(word: string, isReversed: boolean): Tracks {
  if (word === 'span-all') return [0, 2];
  if (word === 'center') return [1, 1];
  const isBefore = /left|top/.test(word) || (/start|end/.test(word) && word.endsWith('start') !== isReversed);
  const spans = word.startsWith('span');
  return isBefore ? [0, Number(spans)] : [2 - Number(spans), 2];
}

/** For a containing block with horizontal writing. */
export function areaTracks(words: readonly string[], rightToLeft: boolean): [across: Tracks, down: Tracks] {
  const [first, second = ACROSS.test(first) || DOWN.test(first) ? 'span-all' : first] = words.map((word) =>
    word.toLowerCase(),
  );
  const [across, down] = ACROSS.test(first) || DOWN.test(second) ? [first, second] : [second, first];
  return [tracksOf(across, rightToLeft), tracksOf(down, false)];
}
