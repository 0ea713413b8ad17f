// What lb keeps for a context, behind its opaque pointer: the state of `Math.random`, then a prototype for each kind.
import { HANDLE_KINDS } from '../realm.js';
import type { JSValue, Pointer } from './api.js';
import type { Machine } from './machine.js';

const BYTES = 8 * (1 + HANDLE_KINDS);
const MULTIPLIER = 0x2545f4914f6cdd1dn;

export function addContextState(machine: Machine, context: Pointer): void {
  const state = machine.heap.allocate(BYTES);
  if (!state) throw machine.outOfMemory();
  machine.bytes.fill(0, state, state + BYTES);
  machine.api.JS_SetContextOpaque(context, state);
  seedRandom(machine, context, 0);
}

/** Scripts may still hold functions of a context that the guest has let go of. Those share the state of another. */
export function dropContextState({ api, heap }: Machine, context: Pointer, heir: Pointer): void {
  heap.free(api.JS_GetContextOpaque(context));
  api.JS_SetContextOpaque(context, api.JS_GetContextOpaque(heir));
}

export function hasOwnState({ api }: Machine, context: Pointer, heir: Pointer): boolean {
  return api.JS_GetContextOpaque(context) !== api.JS_GetContextOpaque(heir);
}

export function seedRandom({ api, bytes }: Machine, context: Pointer, seed: number): void {
  bytes.writeDoubleLE(seed + 1, api.JS_GetContextOpaque(context));
}

/** Marsaglia's xorshift64*, as the engine's own, which cannot be seeded. Recordings rely on these very numbers. */
export function drawRandom({ api, values }: Machine, context: Pointer): number {
  const at = api.JS_GetContextOpaque(context) >> 3;
  let state = BigInt.asUintN(64, values[at]);
  state ^= state >> 12n;
  state = BigInt.asUintN(64, state ^ (state << 25n));
  state ^= state >> 27n;
  values[at] = state;
  return Number(BigInt.asUintN(64, state * MULTIPLIER) >> 12n) / 2 ** 52;
}

const placeOf = ({ api }: Machine, context: Pointer, kind: number) =>
  (api.JS_GetContextOpaque(context) >> 3) + 1 + kind;

/** The guest holds the prototype for as long as it holds the context. */
export function setPrototype(machine: Machine, context: Pointer, kind: number, prototype: JSValue): void {
  if (kind >= 0 && kind < HANDLE_KINDS) machine.values[placeOf(machine, context, kind)] = prototype;
}

/** 0 if there is none. */
export function prototypeOf(machine: Machine, context: Pointer, kind: number): JSValue {
  return kind >= 0 && kind < HANDLE_KINDS ? machine.values[placeOf(machine, context, kind)] : 0n;
}
