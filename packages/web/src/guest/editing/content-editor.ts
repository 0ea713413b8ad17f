import type { BoundaryPoint, Caret, Change, EditOutcome, EditRequest, Unit } from '../../bridge/editing.js';
import type { DocumentImpl } from '../dom/document.js';
import type { ElementImpl } from '../dom/element.js';
import type { NodeImpl } from '../dom/node.js';
import { nodeOf } from '../dom/node-table.js';
import { StaticRangeImpl } from '../dom/range.js';
import { host } from '../host.js';
import { asOneStep } from '../script/stack.js';
import { type SelectionImpl, selectionOf } from '../selection/selection.js';
import { type Editor, fireInput, type InputDetails, type Offsets } from './editor.js';
import { historyOf, type Reversal } from './undo.js';

type Ends = [anchor: NodeImpl, anchorOffset: number, focus: NodeImpl, focusOffset: number];

const INLINE =
  /^(bold|italic|underline|strikethrough|subscript|superscript|forecolor|backcolor|hilitecolor|fontname|fontsize)$/;

/** What `execCommand` has been told for a document. */
interface EditingMode {
  separator: string;
  usesCss: boolean;
  /** Formats that were asked for with nothing selected, and the caret at which they hold. */
  formats: Map<string, string>;
  formatsAt: string;
}

export const modeOf = (document: DocumentImpl): EditingMode =>
  document.sameObject('editing mode', () => ({ separator: 'div', usesCss: false, formats: new Map(), formatsAt: '' }));

const endsOf = (a: BoundaryPoint, b: BoundaryPoint): Ends => [nodeOf(a.node), a.offset, nodeOf(b.node), b.offset];

/** The content of an editing host, or to select from, of any element. The host reads and changes it. */
export class ContentEditor implements Editor {
  private readonly live: SelectionImpl;

  constructor(
    readonly element: ElementImpl,
    readonly isReadOnly = false,
  ) {
    this.live = selectionOf(element.nodeDocument) as SelectionImpl;
  }

  get text(): string {
    return host.shownText(this.element.nodeId);
  }

  get selection(): Offsets {
    const { anchorNode, anchorOffset, focusNode, focusOffset, isCollapsed } = this.live;
    if (!anchorNode || !focusNode || host.root(anchorNode.nodeId) !== host.root(this.element.nodeId))
      return { anchor: 0, focus: 0 };
    const anchor = this.offsetOf(anchorNode, anchorOffset);
    return { anchor, focus: isCollapsed ? anchor : this.offsetOf(focusNode, focusOffset) };
  }

  offsetOf(node: NodeImpl, offset: number): number {
    return host.shownOffset(this.element.nodeId, node.nodeId, offset);
  }

  pointsAt(anchor: number, focus: number): Ends {
    return endsOf(
      ...(JSON.parse(host.shownPoints(this.element.nodeId, anchor, focus)) as [BoundaryPoint, BoundaryPoint]),
    );
  }

  select(anchor: number, focus: number): void {
    this.live.setBaseAndExtent(...this.pointsAt(anchor, focus));
  }

  step(caret: Caret, unit: Unit, isBack: boolean): Caret {
    return JSON.parse(host.stepCaret(this.element.nodeId, JSON.stringify(caret), unit, isBack));
  }

  targetRanges(offsets?: Offsets): StaticRangeImpl[] {
    const { range } = this.live;
    if (!offsets && !range) return [];
    const [startContainer, startOffset, endContainer, endOffset] =
      offsets || !range
        ? this.pointsAt(
            Math.min(offsets?.anchor ?? 0, offsets?.focus ?? 0),
            Math.max(offsets?.anchor ?? 0, offsets?.focus ?? 0),
          )
        : [range.startContainer, range.startOffset, range.endContainer, range.endOffset];
    return [new StaticRangeImpl({ startContainer, startOffset, endContainer, endOffset })];
  }

  /** The formats that typing here would add or take away. */
  get pendingFormats(): Map<string, string> {
    const mode = modeOf(this.element.nodeDocument);
    if (mode.formatsAt !== this.place) mode.formats.clear();
    mode.formatsAt = this.place;
    return mode.formats;
  }

  apply(command: string, value: string, details: InputDetails): boolean {
    const { element, live } = this;
    if (!element.contains(live.anchorNode) && !element.contains(live.focusNode)) this.select(0, 0);
    const { separator, usesCss } = modeOf(element.nodeDocument);
    const isPlain = element.attribute('contenteditable')?.toLowerCase() === 'plaintext-only';
    const formats = this.pendingFormats;
    if (INLINE.test(command) && live.isCollapsed && !isPlain) {
      if (value === '' && formats.has(command)) formats.delete(command);
      else formats.set(command, value);
      return true;
    }
    const request: EditRequest = { command, value, formats: [...formats], separator, usesCss, isPlain };
    const [before, ends] = [this.place, this.ends];
    // An observer must find the caret where the edit leaves it.
    const { isDone, changes, start, end } = JSON.parse(
      asOneStep(() => host.edit(element.nodeId, live.getRangeAt(0).rangeId, JSON.stringify(request))),
    ) as EditOutcome;
    if (!isDone) return false;
    this.restore(endsOf(start, end));
    if (changes.length === 0) return true;
    historyOf(element.nodeDocument).add(element, details.inputType, before, this.place, this.reversalOf(changes, ends));
    fireInput(element, details);
    return true;
  }

  private get ends(): Ends {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = this.live;
    return [anchorNode ?? this.element, anchorOffset, focusNode ?? this.element, focusOffset];
  }

  private get place(): string {
    return `${this.ends.map((each) => (typeof each === 'number' ? each : each.nodeId))}`;
  }

  /** Custom elements may have changed the content since these were its ends. */
  private restore([anchor, anchorOffset, focus, focusOffset]: Ends): void {
    const within = (node: NodeImpl, offset: number) => Math.min(offset, host.nodeLength(node.nodeId));
    this.live.setBaseAndExtent(anchor, within(anchor, anchorOffset), focus, within(focus, focusOffset));
  }

  private reversalOf(changes: readonly Change[], ends: Ends): Reversal {
    // The changes name nodes by id, which must not be freed meanwhile.
    const held = changes.flatMap((change) =>
      change.kind === 'removed' ? [change.node, change.parent, change.next || change.node] : change.node,
    );
    const step = { nodes: held.map((id) => nodeOf(id)), json: JSON.stringify(changes) };
    return () => {
      const now = this.ends;
      const reverted = JSON.parse(asOneStep(() => host.revertEdit(step.json))) as Change[];
      this.restore(ends);
      return this.reversalOf(reverted, now);
    };
  }
}
