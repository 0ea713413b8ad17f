import { shorten } from '../plain-text.js';
import { allNodes, flatText, type SemanticChild, type SemanticNode } from './node.js';

const LONGEST_LABEL = 80;

const keyOf = ({ role, name, states, url }: SemanticNode) => `${role} ${name || states.hint} ${url}`;

/** The controls alone. A dialog stays around its controls, and so does an item that tells identical ones apart. */
export function onlyInteractive(tree: readonly SemanticChild[]): SemanticChild[] {
  const counts = new Map<string, number>();
  for (const node of allNodes(tree)) if (node.ref) counts.set(keyOf(node), (counts.get(keyOf(node)) ?? 0) + 1);
  const isAmbiguous = (node: SemanticNode) => !node.url && (counts.get(keyOf(node)) ?? 0) > 1;
  const prune = (children: readonly SemanticChild[], parent?: SemanticNode): SemanticNode[] =>
    children.flatMap((child) => {
      if (typeof child === 'string') return [];
      if (child.role === 'option' && parent?.ref) return [child];
      const inside = prune(child.children, child);
      if (child.ref) {
        const value = child.value ?? (inside.length === 0 ? flatText(child.children) : undefined);
        return [{ ...child, value, children: inside }];
      }
      if (child.role.endsWith('dialog') && inside.length > 0) return [{ ...child, children: inside }];
      if (!inside.some(isAmbiguous)) return inside;
      const label = child.value ?? flatText(child.children.filter((each) => typeof each === 'string' || !each.ref));
      return [{ ...child, value: shorten(label, LONGEST_LABEL), children: inside }];
    });
  return prune(tree);
}

/** The first levels of a tree. A node that loses its children says how many it had. */
export function toDepth(tree: readonly SemanticChild[], depth: number): SemanticChild[] {
  return tree.map((child) => {
    if (typeof child === 'string' || child.children.every((each) => typeof each === 'string')) return child;
    if (depth > 1) return { ...child, children: toDepth(child.children, depth - 1) };
    return { ...child, states: { ...child.states, children: String(child.children.length) }, children: [] };
  });
}
