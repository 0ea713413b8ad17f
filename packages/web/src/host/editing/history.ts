import { contains, type Dom, type DomObserver, isText, type NodeId } from '@lb/dom';
import type { Change } from '../../bridge/editing.js';
import { replaceData } from '../dom/mutation.js';
import type { Page } from '../page.js';

/** Does work, and gives the changes that it made to the tree. */
export function recordChanges(dom: Dom, work: () => void): Change[] {
  const changes: Change[] = [];
  const recorder: DomObserver = {
    inserted: (node) => changes.push({ kind: 'inserted', node }),
    removed: (node, parent, _previous, next) => changes.push({ kind: 'removed', node, parent, next }),
    dataChanged: (node, old) => changes.push({ kind: 'data', node, old }),
    attributeChanged: (node, { qualified: name }, old) => changes.push({ kind: 'attribute', node, name, old }),
  };
  dom.observe(recorder);
  try {
    work();
  } finally {
    dom.unobserve(recorder);
  }
  return changes;
}

/** Takes changes back. The page may have moved their nodes since, so each is done only as far as it still can be. */
export function revert(page: Page, changes: readonly Change[]): void {
  const { dom } = page;
  for (const change of changes.toReversed()) {
    const { node } = change;
    if (!dom.has(node)) continue;
    if (change.kind === 'inserted') dom.remove(node);
    else if (change.kind === 'data') {
      if (isText(dom, node)) replaceData(page, node, 0, Infinity, `${change.old}`);
    } else if (change.kind === 'attribute') {
      if (!dom.isElement(node)) continue;
      if (change.old === null) dom.removeAttribute(node, change.name);
      else dom.setAttribute(node, change.name, `${change.old}`);
    } else if (canHold(dom, change.parent, node)) {
      const isStill = dom.has(change.next) && change.next !== node && dom.parent(change.next) === change.parent;
      dom.insert(change.parent, node, isStill ? change.next : undefined);
    }
  }
}

function canHold(dom: Dom, parent: NodeId, node: NodeId): boolean {
  const isContent = dom.isElement(node) || isText(dom, node);
  return isContent && dom.isElement(parent) && dom.owner(parent) === dom.owner(node) && !contains(dom, node, parent);
}
