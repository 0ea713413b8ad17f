// https://drafts.css-houdini.org/css-typed-om/#numeric-typing

/** The powers of base types, or of units. */
export type Powers = Readonly<Record<string, number>>;

/** Each base type's absolute units, by their size in the first. */
const ABSOLUTE: Record<string, Record<string, number>> = {
  length: { px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6, pt: 4 / 3, pc: 16 },
  angle: { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 },
  time: { s: 1, ms: 0.001 },
  frequency: { hz: 1, khz: 1000 },
  resolution: { dppx: 1, x: 1, dpi: 1 / 96, dpcm: 2.54 / 96 },
  flex: { fr: 1 },
  percent: { percent: 1 },
};
const RELATIVE = /^(r?(em|ex|ch|ic|cap|lh)|([sld]?v|cq)(w|h|i|b|min|max))$/;

const absoluteTypeOf = (unit: string) => Object.keys(ABSOLUTE).find((type) => Object.hasOwn(ABSOLUTE[type], unit));

/** Undefined for what is no unit. */
export function typeOfUnit(unit: string): Powers | undefined {
  const type = RELATIVE.test(unit) ? 'length' : absoluteTypeOf(unit);
  return unit === 'number' ? {} : type === undefined ? undefined : { [type]: 1 };
}

export function canonicalUnit(unit: string): [unit: string, factor: number] {
  const units = ABSOLUTE[absoluteTypeOf(unit) ?? ''];
  return units ? [Object.keys(units)[0], units[unit]] : [unit, 1];
}

export function multiplyPowers(first: Powers, second: Powers, sign = 1): Powers {
  const names = [...new Set([...Object.keys(first), ...Object.keys(second)])].sort();
  const entries = names.map((name) => [name, (first[name] ?? 0) + sign * (second[name] ?? 0)]);
  return Object.fromEntries(entries.filter(([, power]) => power !== 0));
}

export const samePowers = (first: Powers, second: Powers): boolean =>
  Object.keys(multiplyPowers(first, second, -1)).length === 0;

/** A percentage goes with any one other type. */
export function addTypes(first: Powers, second: Powers): Powers {
  const isPlain = (type: Powers) => Object.values(type).join() === '1';
  if (samePowers(first, second)) return first;
  if (isPlain(first) && isPlain(second) && (first.percent || second.percent)) return first.percent ? second : first;
  throw new TypeError('The types of the values do not go together.');
}
