// https://drafts.csswg.org/css-easing/
import { parseTokens, splitAt, type Tokens } from '../syntax/tokens.js';

const NAMED = new Map(
  Object.entries({
    ease: 'cubic-bezier(.25, .1, .25, 1)',
    'ease-in': 'cubic-bezier(.42, 0, 1, 1)',
    'ease-out': 'cubic-bezier(0, 0, .58, 1)',
    'ease-in-out': 'cubic-bezier(.42, 0, .58, 1)',
    'step-start': 'steps(1, start)',
    'step-end': 'steps(1)',
  }),
);

function bezier([x1, y1, x2, y2]: readonly number[], x: number): number {
  if (x <= 0 || x >= 1) return x;
  const at = (first: number, second: number, t: number) => 3 * (1 - t) * t * ((1 - t) * first + t * second) + t ** 3;
  let t = 0.5;
  for (let step = 0.25; step > 1e-9; step /= 2) t += at(x1, x2, t) < x ? step : -step;
  return at(y1, y2, t);
}

function steps(count: number, position: string, x: number, isBefore: boolean): number {
  const jumps = count + Number(position === 'jump-both') - Number(position === 'jump-none');
  const step =
    Math.floor(x * count + 1e-9) +
    Number(/start|both/.test(position)) -
    Number(isBefore && Number.isInteger(x * count));
  return Math.max(0, Math.min(step, jumps)) / jumps;
}

/** Gives each place that is NaN one evenly between its neighbours. The first and last must be known. */
export function spreadEvenly(places: number[]): number[] {
  let known = 0;
  places.forEach((place, index) => {
    if (Number.isNaN(place)) return;
    for (let i = known + 1; i < index; i++)
      places[i] = places[known] + ((place - places[known]) * (i - known)) / (index - known);
    known = index;
  });
  return places;
}

function linear(stops: readonly Tokens[], x: number): number {
  let reached = -Infinity;
  const points = stops.flatMap((tokens, index) => {
    const output = tokens.find(({ type }) => type === 'number')?.number ?? 0;
    const given = tokens.filter(({ type }) => type === 'percentage').map(({ number }) => number / 100);
    const inputs = given.length > 0 ? given : [index === 0 ? 0 : index === stops.length - 1 ? 1 : Number.NaN];
    return inputs.map((input) => {
      if (input > reached) reached = input;
      return [Math.max(input, reached), output];
    });
  });
  const inputs = spreadEvenly(points.map(([input]) => input));
  const at = Math.max(
    0,
    inputs.slice(0, -1).findLastIndex((input) => input <= x),
  );
  const [from, to] = [points[at][1], points[at + 1]?.[1] ?? points[at][1]];
  return inputs[at + 1] > inputs[at] ? from + ((to - from) * (x - inputs[at])) / (inputs[at + 1] - inputs[at]) : to;
}

/** `isBefore` is for an animation that has yet to start. */
export function ease(easing: string, x: number, isBefore = false): number {
  const [token] = parseTokens(NAMED.get(easing) ?? easing);
  const parts = splitAt(token?.children ?? [], ',');
  if (token?.value === 'cubic-bezier')
    return bezier(
      parts.map(([part]) => part?.number),
      x,
    );
  if (token?.value === 'steps') return steps(parts[0][0]?.number, parts[1]?.[0]?.keyword ?? 'end', x, isBefore);
  return token?.type === 'function' ? linear(parts, x) : x;
}
