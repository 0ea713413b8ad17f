import { cachedPerNode } from '../caches.js';
import type { Dom } from '../dom.js';
import { type NodeId, State } from '../node.js';
import { filterElements, rootOf } from '../traversal.js';
import { formOwner, inputType } from './controls.js';

/** An input's or option's own flag, before the rules that let only one of a group be on. */
export function ownCheckedness(dom: Dom, element: NodeId, attribute: 'checked' | 'selected'): boolean {
  if (dom.hasState(element, State.CheckedSet)) return dom.hasState(element, State.Checked);
  return dom.hasAttribute(element, attribute);
}

export function setOwnCheckedness(dom: Dom, element: NodeId, on: boolean): void {
  dom.setState(element, State.CheckedSet, true);
  dom.setState(element, State.Checked, on);
}

const namedRadios = cachedPerNode(
  (dom) => dom.version,
  (dom, root) => {
    const byName = new Map<string | null, NodeId[]>();
    for (const radio of filterElements(dom, root, (element) => inputType(dom, element) === 'radio')) {
      const name = dom.attribute(radio, 'name');
      if (!byName.get(name)?.push(radio)) byName.set(name, [radio]);
    }
    return byName;
  },
);

/** https://html.spec.whatwg.org/#radio-button-group, in tree order. */
export function radioGroup(dom: Dom, radio: NodeId): NodeId[] {
  const name = dom.attribute(radio, 'name');
  const homonyms = name ? namedRadios(dom, rootOf(dom, radio)).get(name) : undefined;
  const form = formOwner(dom, radio);
  return homonyms?.filter((other) => formOwner(dom, other) === form) ?? [radio];
}

/** An input's checkedness. Of radio buttons that the markup checks, the last in a group wins. */
export function isChecked(dom: Dom, input: NodeId): boolean {
  if (!ownCheckedness(dom, input, 'checked')) return false;
  if (inputType(dom, input) !== 'radio') return true;
  const claimants = radioGroup(dom, input).filter((radio) => ownCheckedness(dom, radio, 'checked'));
  return input === (claimants.findLast((radio) => dom.hasState(radio, State.CheckedSet)) ?? claimants.at(-1));
}

/** Checks or unchecks an input, and unchecks the rest of a checked radio button's group. */
export function setChecked(dom: Dom, input: NodeId, on: boolean): void {
  const group = inputType(dom, input) === 'radio' && (on || isChecked(dom, input)) ? radioGroup(dom, input) : [];
  for (const other of group) if (ownCheckedness(dom, other, 'checked')) setOwnCheckedness(dom, other, false);
  setOwnCheckedness(dom, input, on);
}
