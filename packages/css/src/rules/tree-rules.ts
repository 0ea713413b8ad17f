import type { Dom, NodeId } from '@lb/dom';
import { DEFAULT_SHEET, QUIRKS_SHEET } from '../cascade/default-sheet.js';
import type { DocumentSheets, SheetOrigin } from '../sheets/document-sheets.js';
import { Sheet } from '../sheets/sheet.js';
import type { Viewport } from '../values/units.js';
import { type ActiveSheet, indexFor } from './build-index.js';
import { type Additions, asIndexed, grow, type Indexed } from './growth.js';
import type { RuleIndex } from './rule-index.js';

/** The rules of a document or shadow root. */
export interface TreeRules extends Indexed {
  readonly owners: readonly NodeId[];
}

const DEFAULT_SHEETS = [new Sheet(DEFAULT_SHEET), new Sheet(QUIRKS_SHEET)];

export function defaultRules(quirks: boolean): RuleIndex {
  const sheets = DEFAULT_SHEETS.slice(0, quirks ? 2 : 1).map((sheet, ordinal): ActiveSheet => {
    const { id, rules } = sheet.snapshot();
    return { key: `${id}`, stem: id, ordinal, rules, imports: new Map() };
  });
  return indexFor(sheets, 'default', { width: 0, height: 0 }, quirks);
}

/** Finds and keeps the rules of each tree of a document. */
export class Trees {
  readonly known = new Map<NodeId, TreeRules>();
  /** Every index that a tree has had, for asking whom a change may reach. */
  readonly indexes = new Set<RuleIndex>();

  constructor(
    private readonly dom: Dom,
    private readonly sheets: DocumentSheets,
    private readonly viewport: Viewport,
    private readonly quirks: boolean,
  ) {}

  of(root: NodeId): TreeRules {
    return this.known.get(root) ?? this.read(root, this.sheets.ownersIn(root)).tree;
  }

  /** Reads a tree's sheets again. Tells what has been added if that is all, or else whether its rules are others now. */
  refresh(root: NodeId, ownersMoved: boolean): Additions | boolean {
    const old = this.known.get(root);
    if (!old || !this.dom.isConnected(root)) {
      this.known.delete(root);
      return false;
    }
    // Shadow roots are many, and gain more from sharing one index.
    const growing = this.dom.shadowHost(root) ? undefined : old;
    const { tree, additions } = this.read(root, ownersMoved ? this.sheets.ownersIn(root) : old.owners, growing);
    if (tree.index === old.index) return additions ?? false;
    if (![...this.known.values()].some(({ index }) => index === old.index)) this.indexes.delete(old.index);
    return additions ?? true;
  }

  private read(root: NodeId, owners: readonly NodeId[], old?: Indexed): { tree: TreeRules; additions?: Additions } {
    const { viewport } = this;
    const origins: SheetOrigin[] = [];
    const active = this.sheets.active(root, owners, viewport, origins);
    const { additions, ...indexed } = (old && grow(old, active, origins, viewport)) ?? {
      index: indexFor(active, 'author', viewport, this.quirks),
      sheets: active.map(asIndexed),
      origins,
    };
    const tree = { ...indexed, owners };
    this.known.set(root, tree);
    this.indexes.add(tree.index);
    return { tree, additions };
  }
}
