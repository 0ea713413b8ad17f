import type { Block, Declarations, Setting } from './block.js';

/** What a list of matched rules comes to, whatever the parent's style. Each list is in rising priority. */
export interface Winners {
  /** Those that the others' units and sides depend on. */
  readonly early: readonly Setting[];
  readonly late: readonly Setting[];
  /** Custom properties, in falling priority. */
  readonly variables: readonly ReadonlyMap<string, string>[];
}

/** Whether `revert` or `revert-layer`, declared in one block, passes over the declarations of another. */
export function isReverted(keyword: string, by: Block, block: Block): boolean {
  return keyword === 'revert' ? by.origin === 'default' || block.origin !== 'default' : block.layer === by.layer;
}

/**
 * A list of matched declarations, as a path from the root of a tree with the strongest last. Elements that match the
 * same rules get the same node, so one comparison tells whether they can share a style.
 */
export class RuleNode {
  private children: Map<Declarations, RuleNode> | undefined;
  private cascaded: Winners | undefined;

  constructor(
    readonly parent: RuleNode | null = null,
    readonly declarations: Declarations | null = null,
  ) {}

  with(declarations: Declarations): RuleNode {
    this.children ??= new Map();
    let child = this.children.get(declarations);
    if (child === undefined) {
      child = new RuleNode(this, declarations);
      this.children.set(declarations, child);
    }
    return child;
  }

  winners(quirks: boolean): Winners {
    this.cascaded ??= cascade(this, quirks);
    return this.cascaded;
  }
}

function cascade(strongest: RuleNode, quirks: boolean): Winners {
  const decided = new Map<string, Setting>();
  const early: Setting[] = [];
  const late: Setting[] = [];
  const variables: Map<string, string>[] = [];
  let lineHeight: Setting | undefined;
  for (let node = strongest; node.declarations; node = node.parent as RuleNode) {
    if (node.declarations.variables) variables.push(node.declarations.variables);
    const settings = node.declarations.settings(quirks);
    for (let i = settings.length - 1; i >= 0; i--) {
      const setting = settings[i];
      const stronger = decided.get(setting.name);
      if (stronger !== undefined) {
        const wide = stronger.specified?.wide;
        if (!wide?.startsWith('revert') || isReverted(wide, stronger.block, setting.block)) continue;
      }
      decided.set(setting.name, setting);
      if (setting.specified?.wide.startsWith('revert')) continue;
      const { field } = setting.targets[0];
      if (field === 'fontSize') early.push(setting);
      else if (field === 'direction' || field === 'writingMode' || field === 'fontFamily') early.unshift(setting);
      else if (field === 'lineHeight') lineHeight = setting;
      else late.push(setting);
    }
  }
  if (lineHeight) late.push(lineHeight);
  return { early, late: late.reverse(), variables };
}
