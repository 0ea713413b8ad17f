import { refusal } from '../errors.js';
import { paginate } from '../paging.js';
import { oneLine } from '../plain-text.js';
import { diffTrees, type TreeDiff } from './diff.js';
import { allNodes, type SemanticChild, type SemanticNode } from './node.js';
import { printTree } from './print.js';
import { onlyInteractive, toDepth } from './prune.js';

export interface SerializeOptions {
  /** Keeps only what can be acted on, with what tells identical controls apart. */
  interactive?: boolean;
  /** Keeps only the node with this ref, or the nodes with this role and name. */
  scope?: string | { role: string; name?: string | RegExp };
  /** How many levels to keep. */
  depth?: number;
  /** The budget for one page of output. A last line then says how many pages there are. */
  maxTokens?: number;
  /** Counts from 1. */
  page?: number;
}

/** What the line that ends a page may cost. */
const FOOTER_TOKENS = 20;

function checkWhole(name: string, value: number | undefined, least: number): void {
  if (value !== undefined && !(Number.isInteger(value) && value >= least))
    throw refusal('BAD_OPTION', `${name} must be a whole number of at least ${least}, not ${value}`);
}

/** A string means the whole name; failing that, the whole in any case; failing that, a part of it. */
function withName(nodes: SemanticNode[], name: string | RegExp): SemanticNode[] {
  if (typeof name !== 'string') return nodes.filter((node) => node.name.search(name) >= 0);
  const wanted = oneLine(name);
  const lower = wanted.toLowerCase();
  const whole = nodes.filter((node) => node.name === wanted);
  if (whole.length > 0 || wanted === '') return whole;
  const anyCase = nodes.filter((node) => node.name.toLowerCase() === lower);
  return anyCase.length > 0 ? anyCase : nodes.filter((node) => node.name.toLowerCase().includes(lower));
}

/** A semantic tree as it stood when it was read. It holds only plain data, and needs no page. */
export class AccessibilityTree {
  constructor(
    readonly children: readonly SemanticChild[],
    readonly url = '',
  ) {}

  serialize({ interactive, scope, depth, maxTokens, page = 1 }: SerializeOptions = {}): string {
    checkWhole('depth', depth, 1);
    checkWhole('maxTokens', maxTokens, 32);
    checkWhole('page', page, 1);
    let tree = scope === undefined ? this.children : this.scoped(scope);
    if (interactive) tree = onlyInteractive(tree);
    if (depth !== undefined) tree = toDepth(tree, depth);
    const text = printTree(tree, this.url);
    const pages = maxTokens === undefined ? [text] : paginate(text, maxTokens - FOOTER_TOKENS);
    if (page > pages.length) throw refusal('BAD_OPTION', `there is no page ${page}; the last is ${pages.length}`);
    if (pages.length === 1) return text;
    const next = page < pages.length ? `; ask for page ${page + 1}` : '';
    return `${pages[page - 1]}\n[page ${page} of ${pages.length}${next}]`;
  }

  /** Every node, in order. */
  nodes(): SemanticNode[] {
    return allNodes(this.children);
  }

  findByRole(role: string, name?: string | RegExp): SemanticNode[] {
    const nodes = this.nodes().filter((node) => node.role === role);
    return name === undefined ? nodes : withName(nodes, name);
  }

  findByName(name: string | RegExp): SemanticNode[] {
    return withName(this.nodes(), name);
  }

  /** Takes `e7` or `@e7`. */
  findByRef(ref: string): SemanticNode | undefined {
    const bare = ref.replace(/^@/, '');
    return this.nodes().find((node) => node.ref === bare);
  }

  /** What changed on the way from this tree to a later one. */
  diff(later: AccessibilityTree): TreeDiff {
    return diffTrees(this.children, later.children, later.url);
  }

  toString(): string {
    return this.serialize();
  }

  private scoped(scope: NonNullable<SerializeOptions['scope']>): SemanticNode[] {
    const found =
      typeof scope === 'string' ? [this.findByRef(scope) ?? []].flat() : this.findByRole(scope.role, scope.name);
    if (found.length === 0) {
      const what = typeof scope === 'string' ? scope : `${scope.role}${scope.name ? ` named ${scope.name}` : ''}`;
      throw refusal('NO_MATCH', `the tree has no ${what}`);
    }
    const inner = new Set(found.flatMap((node) => allNodes(node.children)));
    return found.filter((node) => !inner.has(node));
  }
}
