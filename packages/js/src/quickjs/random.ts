// `Math.random`, since the engine's own cannot be seeded. Recordings rely on these very numbers.
import type { Pointer } from './api.js';
import type { Machine } from './machine.js';

const MULTIPLIER = 0x2545f4914f6cdd1dn;

export function seedRandom({ api, bytes }: Machine, context: Pointer, seed: number): void {
  bytes.writeDoubleLE(seed + 1, api.JS_GetContextOpaque(context));
}

/** Marsaglia's xorshift64*, whose state is what a context's opaque pointer leads to. */
export function drawRandom({ api, values }: Machine, context: Pointer): number {
  const at = api.JS_GetContextOpaque(context) >> 3;
  let state = BigInt.asUintN(64, values[at]);
  state ^= state >> 12n;
  state = BigInt.asUintN(64, state ^ (state << 25n));
  state ^= state >> 27n;
  values[at] = state;
  return Number(BigInt.asUintN(64, state * MULTIPLIER) >> 12n) / 2 ** 52;
}
