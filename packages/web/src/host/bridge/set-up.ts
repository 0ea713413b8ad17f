import type { Value } from '@lb/js';
import { idlOps } from './idl-ops.js';
import { operations } from './operations.js';

let names: string[] | undefined;

/** While the guest sets itself up there is no page, so only the operations that need none can be asked for. */
export function operateAtSetUp(index: number, args: Value[]): Value {
  names ??= Object.keys(operations());
  return Reflect.apply(idlOps[names[index] as keyof typeof idlOps].run, undefined, [undefined, ...args]);
}
