import { cachedPerNode } from '../caches.js';
import type { Dom } from '../dom.js';
import { collapseWhitespace } from '../names.js';
import { NONE, type NodeId, State } from '../node.js';
import { following, followingSubtree, isText } from '../traversal.js';
import { ownCheckedness } from './checkedness.js';
import { isDisabled } from './controls.js';

const OPTION_BARRIERS = new Set(['select', 'datalist', 'hr', 'option']);

/** https://html.spec.whatwg.org/#concept-select-option-list */
export function optionsOf(dom: Dom, select: NodeId): NodeId[] {
  const options: NodeId[] = [];
  for (let node = dom.firstChild(select); node; ) {
    const tag = dom.tag(node);
    if (tag === 'option') options.push(node);
    node = OPTION_BARRIERS.has(tag) ? followingSubtree(dom, node, select) : following(dom, node, select);
  }
  return options;
}

/** The select whose list holds an option. */
export function selectOf(dom: Dom, option: NodeId): NodeId {
  let node = dom.parent(option);
  while (node && !OPTION_BARRIERS.has(dom.tag(node))) node = dom.parent(node);
  return dom.tag(node) === 'select' ? node : NONE;
}

/** How many rows a select shows. */
export function displaySize(dom: Dom, select: NodeId): number {
  const size = Number.parseInt(dom.attribute(select, 'size') ?? '', 10);
  if (size > 0) return size;
  return dom.hasAttribute(select, 'multiple') ? 4 : 1;
}

/** Whether a select is a button with a pop-up list, rather than a list box. */
export function isDropDown(dom: Dom, select: NodeId): boolean {
  return !dom.hasAttribute(select, 'multiple') && displaySize(dom, select) === 1;
}

/** The selected options after https://html.spec.whatwg.org/#selectedness-setting-algorithm. */
export const selectedOptions: (dom: Dom, select: NodeId) => readonly NodeId[] = cachedPerNode(
  (dom) => dom.version,
  (dom, select) => {
    const options = optionsOf(dom, select);
    const chosen = options.filter((option) => ownCheckedness(dom, option, 'selected'));
    if (dom.hasAttribute(select, 'multiple')) return chosen;
    if (chosen.length > 0 || !isDropDown(dom, select) || dom.hasState(select, State.NoSelection)) {
      return chosen.slice(-1);
    }
    const first = options.find((option) => !isDisabled(dom, option));
    return first ? [first] : [];
  },
);

export function isSelected(dom: Dom, option: NodeId): boolean {
  const select = selectOf(dom, option);
  return select ? selectedOptions(dom, select).includes(option) : ownCheckedness(dom, option, 'selected');
}

/** https://html.spec.whatwg.org/#dom-option-text */
export function optionText(dom: Dom, option: NodeId): string {
  let text = '';
  for (let node = option; node; ) {
    if (isText(dom, node)) text += dom.data(node);
    node = dom.localName(node) === 'script' ? followingSubtree(dom, node, option) : following(dom, node, option);
  }
  return collapseWhitespace(text);
}

/** What an option shows. */
export function optionLabel(dom: Dom, option: NodeId): string {
  return dom.attribute(option, 'label') || optionText(dom, option);
}

export function optionValue(dom: Dom, option: NodeId): string {
  return dom.attribute(option, 'value') ?? optionText(dom, option);
}
