import { type SemanticChild, type SemanticNode, WRAPPER } from './node.js';

/** An item has a handful of controls. A block with more is a part of the page, and its controls go no higher. */
const CONTROLS_PER_ITEM = 12;

const keyOf = ({ role, name, states }: SemanticNode) => `${role} ${name || states.hint}`;

/**
 * Turns into a `group` each wrapper that holds a control which its siblings repeat, so that every "Add to cart" stays
 * with its item. Returns the controls that are still in no item.
 */
function markItems(children: readonly SemanticChild[], repeated: Set<string>): SemanticNode[] {
  const loose: SemanticNode[] = [];
  const blocks: [SemanticNode, SemanticNode[]][] = [];
  for (const child of children) {
    if (typeof child === 'string') continue;
    const inside = markItems(child.children, repeated);
    if (child.ref) loose.push(child);
    else if (child.role === WRAPPER && inside.length > 0) blocks.push([child, inside]);
  }
  if (blocks.length > 1) {
    const first = new Map<string, [SemanticNode, SemanticNode]>();
    for (const [block, controls] of blocks) {
      for (const control of controls) {
        const [otherBlock, other] = first.get(keyOf(control)) ?? [];
        // Links to one place are alike, and need no telling apart.
        if (!other) first.set(keyOf(control), [block, control]);
        else if (otherBlock !== block && (!control.url || control.url !== other.url)) repeated.add(keyOf(control));
      }
    }
  }
  for (const [block, controls] of blocks) {
    const isRepeated = (control: SemanticNode) => repeated.has(keyOf(control));
    const isItem = repeated.size > 0 && blocks.length > 1 && controls.some(isRepeated);
    if (isItem && (!controls.every(isRepeated) || hasContent(block))) block.role = 'group';
    else loose.push(...controls);
  }
  return loose.length > CONTROLS_PER_ITEM ? [] : loose;
}

function hasContent({ children }: SemanticNode): boolean {
  return children.some(
    (child) => typeof child === 'string' || (child.role === WRAPPER ? hasContent(child) : !child.ref),
  );
}

function lift(children: readonly SemanticChild[], into: SemanticChild[]): SemanticChild[] {
  for (const child of children) {
    if (typeof child === 'string') into.push(child);
    else if (child.role === WRAPPER) lift(child.children, into);
    else {
      if (child.children.length > 0) child.children = lift(child.children, []);
      const [only] = child.children;
      const isBare = (child.role === 'listitem' || child.role === 'group') && !child.name && !child.ref;
      into.push(isBare && child.children.length === 1 && typeof only !== 'string' ? only : child);
    }
  }
  return into;
}

/** Lifts away every wrapper but those that tell repeated controls apart. */
export function liftWrappers(children: readonly SemanticChild[]): SemanticChild[] {
  markItems(children, new Set());
  return lift(children, []);
}
