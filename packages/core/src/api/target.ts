import { readLine } from '@lb/semantic';
import type { Locator, RoleTarget } from '../engine/commands.js';
import { LbError } from '../model/errors.js';

/** A ref such as `e7` or `@e7`, a line of the tree, a CSS selector, a role and name, an element handle, or a node of the tree that has a ref. */
export type Target = string | RoleTarget | { readonly ref?: string };

export function locatorOf(target: Target): Locator {
  if (typeof target === 'string') return readLine(target)?.ref ?? target;
  const { ref, role, name, nth } = Object(target) as RoleTarget & { ref?: string };
  if (typeof ref === 'string') return ref;
  const isName = name === undefined || typeof name === 'string' || name instanceof RegExp;
  if (typeof role !== 'string' || !isName || !(nth === undefined || (Number.isInteger(nth) && nth >= 0))) {
    throw new LbError(
      'BAD_TARGET',
      'a target is a ref, a line of the tree, a selector, { role, name, nth } or an element',
    );
  }
  return { role, ...(name !== undefined && { name }), ...(nth !== undefined && { nth }) };
}
