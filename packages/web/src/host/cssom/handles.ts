import type { Rule, Sheet } from '@lb/css';
import { perDom } from '@lb/dom';
import { fail, number, type Parameter } from '../bridge/op.js';
import type { Page } from '../page.js';

/** A sheet, or with `rule`, one of its rules. */
export interface Handle {
  readonly sheet: Sheet;
  readonly rule?: Rule;
  /** It came from another origin without CORS, so its rules are secret. */
  readonly isForeign: boolean;
}

const tableOf = perDom(() => ({ handles: [] as Handle[], ids: new Map<Sheet | Rule, number>() }));

/** Ids are negative, so that one operation can take an element or a rule. */
export function idOf({ dom }: Page, handle: Handle): number {
  const { handles, ids } = tableOf(dom);
  const key = handle.rule ?? handle.sheet;
  if (!ids.has(key)) ids.set(key, -handles.push(handle));
  return ids.get(key) as number;
}

export const handle: Parameter<number, Handle> = (value, page) =>
  tableOf(page.dom).handles[-1 - number(value, page)] ?? fail('TypeError', 'the host expected a sheet or rule');

export const ruleHandle: Parameter<number, Required<Handle>> = (value, page) => {
  const found = handle(value, page);
  return found.rule ? (found as Required<Handle>) : fail('TypeError', 'the host expected a rule');
};
