import type { Rule, Sheet } from '@lb/css';
import { fail, number, type Parameter } from '../bridge/op.js';
import type { Page } from '../page.js';

/** A sheet, or with `rule`, one of its rules. */
export interface Handle {
  readonly sheet: Sheet;
  readonly rule?: Rule;
  /** It came from another origin without CORS, so its rules are secret. */
  readonly isForeign: boolean;
}

/** The sheets and rules that scripts have been given. */
export interface Handles {
  readonly handles: Handle[];
  readonly ids: Map<Sheet | Rule, number>;
}

/** Ids are negative, so that one operation can take an element or a rule. */
export function idOf(page: Page, handle: Handle): number {
  page.cssom ??= { handles: [], ids: new Map() };
  const { handles, ids } = page.cssom;
  const key = handle.rule ?? handle.sheet;
  if (!ids.has(key)) ids.set(key, -handles.push(handle));
  return ids.get(key) as number;
}

export const handle: Parameter<number, Handle> = (value, page) =>
  page.cssom?.handles[-1 - number(value, page)] ?? fail('TypeError', 'the host expected a sheet or rule');

export const ruleHandle: Parameter<number, Required<Handle>> = (value, page) => {
  const found = handle(value, page);
  return found.rule ? (found as Required<Handle>) : fail('TypeError', 'the host expected a rule');
};
