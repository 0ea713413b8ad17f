import { splitAt, type Token } from '../syntax/tokens.js';
import type { ComputedStyle } from './computed-style.js';
import { declaredTokens } from './declared.js';
import type { RuleNode } from './rule-tree.js';

/** The style's rules, plus the last keyframe of each animation that ends and then keeps its effect. */
export function rulesAfterAnimations(style: ComputedStyle): RuleNode {
  const { rules, environment } = style.source;
  const important: RuleNode[] = [];
  let node = rules;
  for (; node.declarations && node.declarations === node.declarations.block.important; node = node.parent as RuleNode) {
    important.unshift(node);
  }
  style.animationName.forEach((name, index) => {
    const own = (property: string): Token | undefined => {
      const values = splitAt(declaredTokens(style, `animation-${property}`), ',');
      return values[index % values.length][0];
    };
    const count = own('iteration-count');
    const direction = own('direction')?.keyword ?? '';
    const fills = /^(forwards|both)$/.test(own('fill-mode')?.keyword ?? '');
    const followsTime = (own('timeline')?.keyword ?? 'auto') === 'auto' && own('play-state')?.keyword !== 'paused';
    if (!fills || !followsTime || count?.keyword === 'infinite') return;
    const turnedBack = direction.startsWith('alternate') && (count?.number ?? 1) % 2 === 0;
    for (const { normal } of environment.finalKeyframe(name, direction.endsWith('reverse') !== turnedBack)) {
      if (normal) node = node.with(normal);
    }
  });
  return important.reduce((path, { declarations }) => (declarations ? path.with(declarations) : path), node);
}
