import { refusal } from '../errors.js';
import { paginate } from '../paging.js';
import { oneLine, shorten, unmarked } from '../plain-text.js';
import { diffTrees, type TreeDiff } from './diff.js';
import { readLine } from './line.js';
import { allNodes, flatText, LONGEST_NAME, type SemanticChild, type SemanticNode } from './node.js';
import { printedValue, printTree } from './print.js';
import { onlyInteractive, toDepth } from './prune.js';

export interface SerializeOptions {
  /** Keeps only what can be acted on, with what tells identical controls apart. */
  interactive?: boolean;
  /** Keeps only the node with this ref or printed line, or the nodes with this role and name. */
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

/** A string means the whole text; failing that, the whole in any case; failing that, a part, or the start of one that ends in dots. */
function saying(nodes: SemanticNode[], text: string, textOf: (node: SemanticNode) => string): SemanticNode[] {
  const whole = nodes.filter((node) => textOf(node) === text);
  if (whole.length > 0 || text === '') return whole;
  const lower = text.toLowerCase();
  const start = lower.replace(/ ?(…|\.\.\.)$/, '');
  const tests = [
    (said: string) => said === lower,
    (said: string) => unmarked(said) === lower,
    (said: string) => said.includes(lower) || unmarked(said).includes(lower),
    (said: string) => start !== '' && said.startsWith(start),
  ];
  const found = tests.map((test) => nodes.filter((node) => test(textOf(node).toLowerCase())));
  return found.find((each) => each.length > 0) ?? [];
}

function withName(nodes: SemanticNode[], name: string | RegExp): SemanticNode[] {
  if (typeof name !== 'string')
    return nodes.filter((node) => node.name.search(name) >= 0 || unmarked(node.name).search(name) >= 0);
  return saying(nodes, shorten(oneLine(name), LONGEST_NAME), (node) => node.name);
}

const withValue = (nodes: SemanticNode[], value: string) =>
  saying(nodes, oneLine(value), (node) => oneLine(printedValue(node) ?? flatText(node.children)));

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

  /** The nodes that a printed line, or the start of one, could stand for. What may have changed since only narrows them. */
  findByLine(text: string): SemanticNode[] {
    const line = readLine(text);
    if (!line) return [];
    const { role, name, states, ref, value } = line;
    if (ref) return [this.findByRef(ref) ?? []].flat();
    const ofRole = role ? this.findByRole(role) : this.nodes();
    let found = name === undefined ? ofRole : withName(ofRole, name);
    const narrow = (fewer: SemanticNode[]) => {
      if (fewer.length > 0) found = fewer;
    };
    // An item or a row has no name, and is known by its text.
    const nameless = ofRole.filter((node) => !node.name);
    if (found.length === 0 && name && role) found = withValue(nameless, name);
    if (name !== undefined) narrow(value ? withValue(found, value) : []);
    else if (value) found = withValue(found, value);
    if (name === undefined && !line.mayBeSelector) narrow(found.filter((node) => !node.name));
    narrow(found.filter((node) => Object.entries(states).every(([state, is]) => node.states[state] === is)));
    return found;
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
      typeof scope === 'string'
        ? [this.findByRef(scope) ?? this.findByLine(scope)].flat()
        : this.findByRole(scope.role, scope.name);
    if (found.length === 0) {
      const what = typeof scope === 'string' ? scope : `${scope.role}${scope.name ? ` named ${scope.name}` : ''}`;
      throw refusal('NO_MATCH', `the tree has no ${what}`);
    }
    const inner = new Set(found.flatMap((node) => allNodes(node.children)));
    return found.filter((node) => !inner.has(node));
  }
}
