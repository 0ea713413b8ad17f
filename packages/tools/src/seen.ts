import { AccessibilityTree, type SemanticNode } from '@lb/semantic';

const MOST_DIALOGS = 3;

const dialogsOf = (tree: AccessibilityTree) => tree.nodes().filter(({ role }) => role.endsWith('dialog'));
const holds = (dialogs: readonly SemanticNode[], { element }: SemanticNode) =>
  dialogs.some((each) => each.element === element);

/** The outline that the model last saw of a document. A dialog hides the page, which need not be told again when it closes. */
export class Seen {
  tree = new AccessibilityTree([]);
  /** The open dialogs, the outermost first, each with the outline from before it. */
  private behind: { dialog: SemanticNode; tree: AccessibilityTree }[] = [];

  /** The model has been given a whole outline. */
  reset(tree: AccessibilityTree): void {
    const open = tree.url === this.tree.url ? dialogsOf(tree) : [];
    this.behind = this.behind.filter(({ dialog }) =>
      open.some(({ element, name }) => element === dialog.element && name === dialog.name),
    );
    this.tree = tree;
  }

  /** Moves on to a later outline, and says how it differs. */
  advance(tree: AccessibilityTree): string {
    const [before, open] = [this.tree, dialogsOf(tree)];
    const closed = this.behind.find(({ dialog }) => !holds(open, dialog));
    const earlier = dialogsOf(before);
    const opened = open.find((dialog) => !holds(earlier, dialog));
    if (closed) this.behind.length = this.behind.indexOf(closed);
    if (opened && this.behind.length < MOST_DIALOGS) this.behind.push({ dialog: opened, tree: closed?.tree ?? before });
    this.tree = tree;
    const { text } = before.diff(tree);
    if (!closed || opened) return text;
    const since = closed.tree.diff(tree).text;
    const gone = new AccessibilityTree([{ ...closed.dialog, states: {}, children: [] }]).serialize();
    const back = `${gone}\n= the page behind it is as it was${since && `, except:\n${since}`}`;
    return back.length < text.length ? back : text;
  }
}
