import { shorten } from '../plain-text.js';
import { matchSiblings } from './matching.js';
import { allNodes, flatText, type SemanticChild, type SemanticNode } from './node.js';
import { linesBelow, Printer, printedValue } from './print.js';

/** How one tree differs from an earlier one. Focus and boxes do not count. It is plain data. */
export interface TreeDiff {
  /** The roots of what is new. What has moved is both added and removed. */
  added: SemanticChild[];
  removed: SemanticChild[];
  /** Nodes whose own name, state or value differs. */
  changed: { before: SemanticNode; after: SemanticNode }[];
  /** The refs of controls that something has come to cover, and of those that it no longer does. */
  covered: string[];
  uncovered: string[];
  /** An outline of it: `+` added, `-` removed, `~` changed, `=` what they lie in or what is left. Empty if nothing differs. */
  text: string;
}

/** What has gone is of little use to a reader, so it is put briefly. */
const REMOVALS_SHOWN = 3;
const LONGEST_BRIEF = 80;
const REMAINDER_SHOWN = 10;
/** States that go on only in another form, or whose end is no news. */
const NOT_MISSED = new Set(
  'focused level hint header clickable overlay password language expanded collapsed'.split(' '),
);

const roleOf = (child: SemanticChild) => (typeof child === 'string' ? 'text' : child.role);
const isNode = (child: SemanticChild) => typeof child !== 'string';

/** The node with a mark for each state and for the value that it has lost. */
function withLosses(before: SemanticNode, after: SemanticNode): SemanticNode {
  const states = { ...after.states };
  for (const state in before.states) if (!(state in states || NOT_MISSED.has(state))) states[`not ${state}`] = true;
  const wasFilled = printedValue(before) || before.states.password === 'filled';
  const isFilled = printedValue(after) || after.children.length > 0 || after.states.password === 'filled';
  if (wasFilled && !isFilled) states.empty = true;
  return { ...after, states };
}

/** The role of the items that a filter has thinned out: more have gone than are named, or no fewer than are left. */
function thinnedRole(gone: readonly SemanticChild[], kept: readonly SemanticChild[]): string | undefined {
  const counts = new Map<string, number>();
  for (const child of gone) counts.set(roleOf(child), (counts.get(roleOf(child)) ?? 0) + 1);
  const [role, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  const left = kept.filter((child) => roleOf(child) === role).length;
  const isItem = /^(option|listitem|row|group|article|treeitem|menuitem)$/.test(role);
  return count > REMOVALS_SHOWN || (isItem && count > 1 && count >= left) ? role : undefined;
}

class Differ {
  readonly diff: TreeDiff = { added: [], removed: [], changed: [], covered: [], uncovered: [], text: '' };

  /** The earlier tree's nodes that have lines below them, by their elements. */
  private readonly earlier = new Map<string, SemanticNode>();
  private readonly later = new Map<string, SemanticNode>();

  constructor(
    readonly printer: Printer,
    before: readonly SemanticChild[],
    after: readonly SemanticChild[],
  ) {
    for (const [tree, index] of [
      [before, this.earlier],
      [after, this.later],
    ] as const)
      for (const node of allNodes(tree))
        if (linesBelow(node).length > 0) index.set(`${node.role} ${node.element}`, node);
  }

  siblings(before: readonly SemanticChild[], after: readonly SemanticChild[], indent: string): void {
    const { printer } = this;
    const pairs = matchSiblings(before, after);
    const kept = new Set(pairs.values());
    const gone = before.filter((_, index) => !kept.has(index));
    for (const child of gone) this.diff.removed.push(child);
    const lost = gone.filter((child) => !this.hasTwin(child, this.later));
    this.remove(lost, indent);
    const thinned = thinnedRole(
      lost,
      after.filter((_, index) => pairs.has(index)),
    );
    let left = 0;
    for (const [index, child] of after.entries()) {
      const earlier = before[pairs.get(index) ?? -1] as SemanticChild | undefined;
      const { length } = printer.lines;
      if (earlier === undefined) {
        this.diff.added.push(child);
        this.add(child, indent);
      } else if (isNode(child)) this.node(earlier as SemanticNode, child, indent);
      const isUnsaid = printer.lines.length === length && roleOf(child) === thinned;
      if (isUnsaid && ++left <= REMAINDER_SHOWN) printer.lines.push(`${indent}= ${this.brief(child)}`);
    }
    if (left > REMAINDER_SHOWN) printer.lines.push(`${indent}= and ${left - REMAINDER_SHOWN} more`);
  }

  /** What has only moved gets one line. */
  private add(child: SemanticChild, indent: string): void {
    const { printer } = this;
    const hasMoved = this.hasTwin(child, this.earlier);
    printer.lines.push(
      hasMoved ? `${indent}~ ${this.brief(child, { moved: true })}` : `${indent}+ ${printer.describe(child)}`,
    );
    if (!hasMoved) for (const each of linesBelow(child)) this.add(each, `${indent}  `);
  }

  /** Whether the other tree has the same element, with the same lines below it. */
  private hasTwin(child: SemanticChild, others: ReadonlyMap<string, SemanticNode>): boolean {
    const twin = isNode(child) && others.get(`${child.role} ${child.element}`);
    return !!twin && this.isSame(child, twin);
  }

  private isSame(one: SemanticChild, other: SemanticChild): boolean {
    if (!isNode(one) || !isNode(other)) return one === other;
    const [ours, theirs] = [linesBelow(one), linesBelow(other)];
    const isAlike = ours.length === theirs.length && this.essence(one) === this.essence(other);
    return isAlike && ours.every((child, index) => this.isSame(child, theirs[index]));
  }

  /** One short line for a whole subtree. */
  private brief(child: SemanticChild, marks: SemanticNode['states'] = {}): string {
    if (!isNode(child)) return this.printer.describe(shorten(child, LONGEST_BRIEF));
    const value = child.value ?? (child.name ? printedValue(child) : flatText(child.children));
    const [name, states] = [shorten(child.name, LONGEST_BRIEF), { ...child.states, ...marks }];
    return this.essence({
      ...child,
      name,
      states,
      url: undefined,
      value: value && shorten(value, LONGEST_BRIEF),
      children: [],
    });
  }

  private node(before: SemanticNode, after: SemanticNode, indent: string): void {
    const { printer, diff } = this;
    const isChanged = this.essence(before) !== this.essence(after);
    if (isChanged) diff.changed.push({ before, after });
    if (after.ref && !before.coveredBy !== !after.coveredBy)
      (after.coveredBy ? diff.covered : diff.uncovered).push(after.ref);
    const length = printer.lines.push(
      `${indent}${isChanged ? '~' : '='} ${printer.describe(isChanged ? withLosses(before, after) : after)}`,
    );
    this.siblings(linesBelow(before), linesBelow(after), `${indent}  `);
    if (!isChanged && printer.lines.length === length) printer.lines.pop();
  }

  private essence(node: SemanticNode): string {
    const { focused: _, ...states } = node.states;
    return this.printer.describe({ ...node, states, coveredBy: undefined, box: undefined });
  }

  private remove(gone: readonly SemanticChild[], indent: string): void {
    const { printer } = this;
    const shown = gone.length > REMOVALS_SHOWN ? gone.slice(0, 1) : gone;
    for (const child of shown) printer.lines.push(`${indent}- ${this.brief(child)}`);
    if (gone.length > shown.length) printer.lines.push(`${indent}- and ${gone.length - shown.length} more`);
  }
}

export function diffTrees(before: readonly SemanticChild[], after: readonly SemanticChild[], pageUrl = ''): TreeDiff {
  const differ = new Differ(new Printer(pageUrl), before, after);
  const { diff, printer } = differ;
  differ.siblings(before, after, '');
  const controls = ({ length }: string[]) => (length === 1 ? '1 control is' : `${length} controls are`);
  if (diff.covered.length > 0) {
    const refs = new Set(diff.covered);
    const covers = new Set(allNodes(after).flatMap(({ ref = '', coveredBy }) => (refs.has(ref) ? coveredBy : [])));
    printer.lines.push(`~ ${controls(diff.covered)} now covered by ${[...covers].join(', ')}`);
  }
  if (diff.uncovered.length > 0) printer.lines.push(`~ ${controls(diff.uncovered)} no longer covered`);
  return { ...diff, text: printer.lines.join('\n') };
}
