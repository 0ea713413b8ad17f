// The values that an inspector holds on to.
import type { Presentation } from '../../bridge/inspection.js';
import type { World } from '../bindings/world.js';

interface Held {
  readonly value: unknown;
  readonly world: World;
  readonly owner: string;
  readonly group: string | undefined;
}

/** Why a request cannot be carried out, as opposed to what a script threw. */
export class Refusal {
  constructor(readonly message: string) {}
}

const held = new Map<string, Held>();
let lastId = 0;

export function hold(value: unknown, world: World, { owner, group }: Presentation): string {
  const handle = `${world.scope.id}${world.name === null ? '' : `:${world.name}`}.${++lastId}`;
  held.set(handle, { value, world, owner, group });
  return handle;
}

export function heldUnder(handle: string): Held {
  const found = held.get(handle);
  if (!found) throw new Refusal('Could not find object with given id');
  return found;
}

export function release(handle: string): void {
  held.delete(handle);
}

export function releaseAll(test: (each: Held) => boolean): void {
  for (const [handle, each] of held) if (test(each)) held.delete(handle);
}
