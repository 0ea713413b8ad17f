// Editable content and fields are given to the guest as text with offsets. An edit is one operation, so no observer
// runs in the middle of it.
import { children, contains, type NodeId, rootOf } from '@lb/dom';
import { serializeChildren } from '@lb/html';
import type { Layout } from '@lb/layout';
import { type Change, type EditOutcome, type EditRequest, UNITS } from '../../bridge/editing.js';
import { boolean, element, fail, node, number, oneOf, op, type Parameter, string } from '../bridge/op.js';
import { pointInFrame } from '../cssom/coordinates.js';
import { layoutOfNode, measuredLayout, packRects } from '../cssom/geometry-ops.js';
import { cloneNode } from '../dom/clone.js';
import { lengthOf, type Range } from '../dom/live-ranges.js';
import { commonAncestor, processContents } from '../dom/range-contents.js';
import { range } from '../dom/range-ops.js';
import type { Page } from '../page.js';
import { queryCommand, runCommand } from './commands.js';
import { Edit } from './edit.js';
import { FieldText } from './field-text.js';
import { recordChanges, revert } from './history.js';
import { offsetAtPoint, type PlacedText, step, wordAt } from './lines.js';
import { rangeRects } from './range-rects.js';
import { ShownText } from './shown-text.js';
import { editingHostOf, Structure } from './structure.js';

function layoutFor(page: Page, id: NodeId): Layout {
  return layoutOfNode(page, id) ?? fail('InvalidStateError', 'The node is not in a window.');
}

const shown: Parameter<NodeId, ShownText> = (value, page) => {
  const root = node(value, page);
  return new ShownText(new Structure(page.dom, layoutFor(page, root), root));
};

const placed: Parameter<NodeId, PlacedText> = (value, page) => {
  const root = node(value, page);
  return /^(input|textarea)$/.test(page.dom.tag(root))
    ? new FieldText(page.dom, layoutFor(page, root), root)
    : shown(value, page);
};

const blockAround = (page: Page, id: NodeId) =>
  new Structure(page.dom, layoutFor(page, id), rootOf(page.dom, id)).blockOf(id);

/** The markup of a range, inside the inline elements that are round it. */
function copiedMarkup(page: Page, selected: Range): string {
  const { dom } = page;
  const ancestor = commonAncestor(dom, selected);
  const [block, copy] = [blockAround(page, ancestor), processContents(page, selected, 'clone')];
  for (let each = ancestor; each !== block; each = dom.parent(each)) {
    if (!dom.isElement(each)) continue;
    const shell = cloneNode(page, each, dom.owner(each), false);
    for (const child of children(dom, copy)) dom.insert(shell, child);
    dom.insert(copy, shell);
  }
  return serializeChildren(dom, copy);
}

/** Does work on a live copy of a range, cut down to what is inside the root. */
function editing<T>(page: Page, root: NodeId, { start, end }: Range, separator: string, work: (edit: Edit) => T): T {
  const { dom, ranges } = page;
  const live = {
    start: contains(dom, root, start.node) ? { ...start } : { node: root, offset: 0 },
    end: contains(dom, root, end.node) ? { ...end } : { node: root, offset: lengthOf(dom, root) },
  };
  const id = ranges.add(live);
  try {
    return work(new Edit(page, layoutFor(page, root), root, live, separator));
  } finally {
    ranges.ranges.delete(id);
  }
}

export const editingOps = {
  editingHost: op([node], ({ dom }, id) => editingHostOf(dom, id)),
  /** The block whose text a press on an element that is not editable selects from. */
  blockAround: op([element], blockAround),
  shownText: op([shown], (_page, { text }) => text),
  shownOffset: op([shown, node, number], (_page, text, container, offset) =>
    text.offsetOf({ node: container, offset }),
  ),
  shownPoints: op([shown, number, number], (_page, text, anchor, focus) =>
    JSON.stringify([text.pointAt(anchor, anchor < focus), text.pointAt(focus, focus < anchor)]),
  ),
  /** The text of a range as it is copied. */
  copiedText: op([range], (page, selected) => {
    const text = shown(blockAround(page, commonAncestor(page.dom, selected)), page);
    return text.copy(text.offsetOf(selected.start), text.offsetOf(selected.end));
  }),
  copiedMarkup: op([range], copiedMarkup),

  stepInText: op(
    [string, number, oneOf(...UNITS), boolean],
    (_page, text, at, ...way) => step({ text, segments: () => [] }, { at }, ...way).at,
  ),
  stepCaret: op([placed, string, oneOf(...UNITS), boolean], (_page, text, caret, ...way) =>
    JSON.stringify(step(text, JSON.parse(caret), ...way)),
  ),
  /** For a point of the top viewport, or with `isLocal`, of the root's own. */
  offsetAtPoint: op([node, number, number, boolean], (page, root, x, y, isLocal) => {
    const [left, top] = isLocal ? [x, y] : pointInFrame(page, page.windowOf(root)?.frame ?? page.topFrame, x, y);
    const text = placed(root, page);
    const word = wordAt(text.text, offsetAtPoint(text, left, top, true));
    return JSON.stringify({ offset: offsetAtPoint(text, left, top, false), word });
  }),
  rangeRects: op([range], (page, it) => {
    const layout = measuredLayout(page, it.start.node);
    return packRects(layout ? rangeRects(page, layout, it) : []);
  }),

  edit: op([element, range, string], (page, root, selected, json) => {
    const request = JSON.parse(json) as EditRequest;
    return editing(page, root, selected, request.separator === 'p' ? 'p' : 'div', (edit) => {
      let isDone = false;
      const changes = recordChanges(page.dom, () => {
        isDone = runCommand(edit, request);
      });
      return JSON.stringify({ isDone, changes, ...edit.range } satisfies EditOutcome);
    });
  }),
  queryEdit: op([element, range, string], (page, root, selected, command) =>
    editing(page, root, selected, 'div', (edit) => JSON.stringify(queryCommand(edit, command))),
  ),
  /** Gives the changes that would bring them back. */
  revertEdit: op([string], (page, json) =>
    JSON.stringify(recordChanges(page.dom, () => revert(page, JSON.parse(json) as Change[]))),
  ),
};
