import { finalKeyframe } from '../rules/definitions.js';
import { splitAt, type Token } from '../syntax/tokens.js';
import { type Declarations, hintBlock } from './block.js';
import { sharedStyle } from './compute.js';
import type { ComputedStyle } from './computed-style.js';
import { declaredTokens } from './declared.js';
import type { RuleNode } from './rule-tree.js';

const isImportant = (declarations: Declarations) => declarations === declarations.block.important;
const isAnimated = ({ block }: Declarations) => block.layer === 'animation';

/** The style's rules, plus the last keyframe of each animation that ends and then keeps its effect. */
export function rulesAfterAnimations(style: ComputedStyle): RuleNode {
  const { rules, environment } = style.source;
  const stronger: Declarations[] = [];
  let node = rules;
  for (
    ;
    node.declarations && (isImportant(node.declarations) || isAnimated(node.declarations));
    node = node.parent as RuleNode
  )
    stronger.unshift(node.declarations);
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
    for (const { normal } of finalKeyframe(environment.keyframes(name), direction.endsWith('reverse') !== turnedBack)) {
      if (normal) node = node.with(normal);
    }
  });
  return stronger.reduce((path, declarations) => path.with(declarations), node);
}

/** A style without what animations have put into it, and with some declarations that beat all its own. */
export function unanimatedStyle(style: ComputedStyle, declarations = ''): ComputedStyle {
  const { rules, parent, environment } = style.source;
  const all: Declarations[] = [];
  for (let node = rules; node.declarations; node = node.parent as RuleNode) all.unshift(node.declarations);
  if (!parent || (declarations === '' && !all.some(isAnimated))) return style;
  const kept = [...all.filter((each) => !isAnimated(each)), hintBlock(`${declarations};animation-name:none`).normal];
  return sharedStyle(
    parent,
    kept.reduce((path, each) => (each ? path.with(each) : path), environment.rootRules),
  );
}
