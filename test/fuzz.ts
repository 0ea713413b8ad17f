import fc from 'fast-check';

/** `LB_FUZZ=20` makes each fuzz test twenty times as long, and `LB_FUZZ_SEED` gives it other inputs. */
export const scale = Number(process.env.LB_FUZZ ?? 1);
export const seed = Number(process.env.LB_FUZZ_SEED ?? 1);
export const timeout = 60_000 * scale;

/** Parameters for `fc.assert`. */
export const runs = (count) => ({ seed, numRuns: count * scale });

/** Seeded choices, for a test whose next input depends on the last answer. */
export function dice(round = 0) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: seed * 1000 + round, numRuns: 20_011 });
  let at = 0;
  const below = (limit) => (numbers[at % numbers.length] + Math.floor(at++ / numbers.length) * 7919) % limit;
  return { below, pick: (list) => list[below(list.length)] };
}

/** Text made of these pieces in any order, with a stray character now and then. */
export const soupOf = (pieces) =>
  fc
    .array(
      fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary', maxLength: 2 })),
      {
        size: 'medium',
        maxLength: 14,
      },
    )
    .map((parts) => parts.join(''));

/** A copy that is cut short, has lost a stretch, or has a few other bytes. */
export function damage(bytes, { below }) {
  const [copy, at] = [Buffer.from(bytes), below(bytes.length)];
  const kind = below(4);
  if (kind === 0) return copy.subarray(0, at);
  if (kind === 1) return Buffer.concat([copy.subarray(0, at), copy.subarray(at + 1 + below(40))]);
  for (let left = kind === 2 ? 1 : 8; left > 0; left--) copy[below(copy.length)] ^= 1 + below(255);
  return copy;
}

/** A copy of a JSON value in which one member is missing or of another kind. */
export function reshape(value, { pick }) {
  const copy = structuredClone(value);
  const places = [];
  for (const parents = [copy]; parents.length > 0; ) {
    const parent = parents.pop();
    for (const [key, child] of Object.entries(parent)) {
      places.push([parent, key]);
      if (child && typeof child === 'object') parents.push(child);
    }
  }
  const [parent, key] = pick(places);
  parent[key] = pick([undefined, null, true, -1, 1e300, '', 'x', [], [null], {}]);
  return copy;
}
