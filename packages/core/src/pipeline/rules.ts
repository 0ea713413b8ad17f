import { LbError } from '../model/errors.js';
import { installRules } from './in-page.js';

/** What an element does when it is worked. Each effect names its elements by a selector. */
export interface Rule {
  /** The default is `click`. */
  on?: 'click' | 'hover' | 'input' | 'change' | 'submit';
  selector: string;
  show?: string;
  hide?: string;
  toggle?: string;
  /** A null attribute is removed. */
  set?: { selector: string; text?: string; value?: string; attributes?: Record<string, string | null> };
}

export function checkRules(rules: readonly Rule[]): void {
  if (!Array.isArray(rules)) throw new LbError('BAD_PLUGIN', 'rules must be a list');
  for (const [index, rule] of rules.entries()) {
    const { on = 'click', selector, show, hide, toggle, set, ...unknown } = Object(rule) as Rule;
    const refuse = (why: string) => new LbError('BAD_PLUGIN', `rule ${index + 1} ${why}`);
    if (Object.keys(unknown).length > 0) throw refuse(`has the unknown field '${Object.keys(unknown)[0]}'`);
    if (!/^(click|hover|input|change|submit)$/.test(on)) throw refuse(`cannot be on '${on}'`);
    if (!(show ?? hide ?? toggle ?? set)) throw refuse('needs one of show, hide, toggle and set');
    if (set && set.text === undefined && set.value === undefined && !set.attributes)
      throw refuse('needs text, value or attributes in its set');
    for (const each of [selector ?? '', show, hide, toggle, set && (set.selector ?? '')])
      if (each !== undefined && (typeof each !== 'string' || each === ''))
        throw refuse('needs selectors that are text');
  }
}

/** It runs as an evaluation does, so the page's own scripts can stay off. */
export const scriptOfRules = (rules: readonly Rule[]): string => `(${installRules})(${JSON.stringify(rules)})`;
