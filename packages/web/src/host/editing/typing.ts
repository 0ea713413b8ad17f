// Entering and deleting text, with the markup that Chromium leaves.
import { children, contains, descendantText, filterElements, isText, NONE, type NodeId } from '@lb/dom';
import { childAt, lengthOf, type Point } from '../dom/live-ranges.js';
import { parseInside } from '../dom/markup-ops.js';
import { replaceData } from '../dom/mutation.js';
import { processContents } from '../dom/range-contents.js';
import { leaveList } from './block-formats.js';
import { type Edit, moveChildren, pointAfter, pointBefore, siblingsFrom } from './edit.js';
import { paragraphAt } from './lines.js';
import { ShownText } from './shown-text.js';

const NO_BREAK = '\u00a0';

/** Keeps the spaces round a point from collapsing, by making every other one a no-break space. */
function balanceSpaces(edit: Edit, { node, offset }: Point, length = 0): void {
  const { dom, page, range } = edit;
  if (!isText(dom, node) || edit.whiteSpaceOf(node).keepsSpaces) return;
  const caret = { ...range.start };
  for (const { index, 0: run } of dom.data(node).matchAll(/[ \u00a0]+/g)) {
    if (index > offset + length || index + run.length < offset) continue;
    // As no-break spaces they all show, which tells what is beside them.
    replaceData(page, node, index, run.length, NO_BREAK.repeat(run.length));
    const { shown, at } = edit.around({ node, offset: index });
    const isOpen = (neighbour = '\n') => neighbour === '\n' || neighbour === ' ';
    const spaces = Array.from(run, (_, i): string => (run.length > 1 && i % 2 === 0 ? NO_BREAK : ' '));
    if (isOpen(shown.text[at - 1])) spaces[0] = NO_BREAK;
    if (isOpen(shown.text[at + run.length])) spaces[run.length - 1] = NO_BREAK;
    replaceData(page, node, index, run.length, spaces.join(''));
  }
  edit.select(caret);
}

/** As `balanceSpaces`, for the text on both sides of the caret. */
function balanceRound(edit: Edit): void {
  const { dom } = edit;
  const { node, offset } = edit.range.start;
  const isInText = isText(dom, node);
  const next = isInText ? (offset === lengthOf(dom, node) ? dom.nextSibling(node) : NONE) : childAt(dom, node, offset);
  const previous = isInText
    ? offset === 0
      ? dom.previousSibling(node)
      : NONE
    : offset > 0
      ? childAt(dom, node, offset - 1)
      : NONE;
  if (next) balanceSpaces(edit, { node: next, offset: 0 });
  balanceSpaces(edit, { node, offset });
  if (previous) balanceSpaces(edit, { node: previous, offset: lengthOf(dom, previous) });
}

/** A line with nothing on it needs a break of its own, or it would not be there. */
function keepLineOpen(edit: Edit): void {
  const { dom, range } = edit;
  const caret = { ...range.start };
  const block = edit.blockOf(caret.node);
  const { parent, before } =
    isText(dom, caret.node) && caret.offset < lengthOf(dom, caret.node)
      ? { parent: NONE, before: NONE }
      : edit.gapAt(caret);
  if (!parent) return;
  const lines = new ShownText(edit, block).text.split('\n').length;
  const hadRuns = new ShownText(edit, block).runs.length > 0;
  const placeholder = edit.create('br');
  dom.insert(parent, placeholder, before);
  const { shown, at } = edit.around(pointBefore(dom, placeholder));
  const [start, end] = paragraphAt(shown.text, at);
  const next = shown.runs[shown.runs.findIndex(({ node }) => node === placeholder) + 1];
  const isNeeded = start === end && next?.block !== block && (!hadRuns || shown.text.split('\n').length > lines);
  if (!isNeeded) dom.remove(placeholder);
  edit.select(caret);
}

/** Brings the first paragraph of a block up to the caret. */
function mergeUp(edit: Edit, last: NodeId, from: Point): void {
  const { dom } = edit;
  const caret = { ...edit.range.start };
  const first = edit.blockOf(caret.node);
  const head = edit.splitUpTo(last, from);
  const line = siblingsFrom(dom, head, (node) => /^(block|break)$/.test(edit.roleOf(node)));
  const lineBreak = line.length > 0 ? dom.nextSibling(line[line.length - 1]) : head;
  if (lineBreak && edit.roleOf(lineBreak) === 'break') dom.remove(lineBreak);
  const before = edit.splitUpTo(first, caret);
  if (before !== line[0]) for (const node of line) dom.insert(first, node, before);
  if (new ShownText(edit, last).runs.length === 0 && !contains(dom, last, first)) {
    for (const child of children(dom, last)) dom.remove(child);
    edit.prune(last, edit.root);
  }
  edit.select(caret);
}

export function deleteSelection(edit: Edit): void {
  const { dom, page, range } = edit;
  if (edit.isCollapsed) return;
  const whole = new ShownText(edit);
  const [from, to] = [whole.offsetOf(range.start), whole.offsetOf(range.end)];
  const [start, end] = [whole.pointAt(from, true), whole.pointAt(to)];
  edit.select(from === to ? whole.pointAt(from) : start);
  if (from === to) return;
  const [first, last] = [edit.blockOf(start.node), edit.blockOf(end.node)];
  const tail = { start: { ...end }, end: { ...end } };
  const tailId = page.ranges.add(tail);
  processContents(page, { start, end }, 'delete');
  const isCell = (block: NodeId) => edit.closest(block, (each) => /^t[dh]$/.test(dom.tag(each)));
  if (first !== last && isCell(first) === isCell(last)) mergeUp(edit, last, tail.start);
  for (const { node } of [{ ...tail.start }, end, start])
    if (contains(dom, edit.root, node)) edit.prune(node, edit.blockOf(node));
  page.ranges.ranges.delete(tailId);
  balanceRound(edit);
  keepLineOpen(edit);
  const { shown, at } = edit.around(range.start);
  edit.select(shown.pointAt(at));
}

/** Removes the break that held an empty line open, now that the line has content and nothing follows it. */
function dropPlaceholder(edit: Edit): void {
  const { dom, range } = edit;
  const { shown, at } = edit.around(range.start);
  const index = shown.runs.findIndex(({ start, length }) => start === at && length === 0);
  const run = shown.runs[index];
  if (!run || shown.runs[index + 1]?.block === run.block) return;
  if (isText(dom, run.node)) replaceData(edit.page, run.node, run.from, 1, '');
  else dom.remove(run.node);
}

/** Where typing goes: into the text before the caret, unless that would lengthen a link. */
function placeForText(edit: Edit): Point {
  const { dom, range } = edit;
  const { shown, at } = edit.around(range.start);
  if (shown.runs.length === 0) return range.start;
  const point = shown.pointAt(at, !edit.isCollapsed);
  const link =
    edit.isCollapsed && edit.closest(point.node, (each) => dom.tag(each) === 'a' && dom.hasAttribute(each, 'href'));
  const isAtEnd = link && descendantText(dom, link) !== '' && shown.offsetOf(pointAfter(dom, link)) === at;
  return isAtEnd && edit.roleOf(link) === 'inline' ? pointAfter(dom, link) : point;
}

/** Takes text with no line break. */
export function insertText(edit: Edit, text: string): void {
  const { dom, page, range } = edit;
  const { shown, at } = edit.around(range.start);
  const [lineStart, lineEnd] = paragraphAt(shown.text, at);
  const replaces = !edit.isCollapsed;
  let point = placeForText(edit);
  if (isText(dom, point.node)) replaceData(page, point.node, point.offset, 0, text);
  else {
    const { parent, before } = edit.gapAt(point);
    const isBeforeText = isText(dom, before);
    const node = isBeforeText ? before : dom.createText(dom.owner(parent), text);
    if (isBeforeText) replaceData(page, node, 0, 0, text);
    else dom.insert(parent, node, before);
    point = { node, offset: 0 };
  }
  const caret = { node: point.node, offset: point.offset + text.length };
  if (replaces) {
    // Entered first, it takes the style of what it replaces. A mark stands in, since spaces at the end would not show.
    replaceData(page, point.node, point.offset, text.length, '|'.repeat(text.length));
    const isPast = range.end.node === caret.node && range.end.offset < caret.offset;
    edit.select(caret, isPast ? caret : range.end);
    deleteSelection(edit);
    replaceData(page, point.node, point.offset, text.length, text);
  }
  edit.select(caret);
  balanceSpaces(edit, point, text.length);
  if (lineStart === lineEnd) dropPlaceholder(edit);
}

export function insertLineBreak(edit: Edit): void {
  const { dom } = edit;
  deleteSelection(edit);
  const { shown, at } = edit.around(edit.range.start);
  const point = shown.runs.length > 0 ? shown.pointAt(at) : edit.range.start;
  const { keepsBreaks } = edit.whiteSpaceOf(point.node);
  const newBreak = () => (keepsBreaks ? dom.createText(dom.owner(edit.root), '\n') : edit.create('br'));
  const isFollowed = shown.runs.some(
    ({ start, length, block }) =>
      block === edit.blockOf(point.node) && (length > 0 ? start + length > at && start <= at : start === at),
  );
  const { parent, before } = edit.gapAt(point);
  const lineBreak = newBreak();
  dom.insert(parent, lineBreak, before);
  if (!isFollowed) dom.insert(parent, newBreak(), before);
  const next = dom.nextSibling(lineBreak);
  edit.select(isText(dom, next) ? { node: next, offset: 0 } : pointAfter(dom, lineBreak));
  balanceSpaces(edit, edit.range.start);
}

function splitBlock(edit: Edit): void {
  const { dom, range } = edit;
  const { shown, at } = edit.around(range.start);
  const caret = shown.runs.length > 0 ? shown.pointAt(at) : { ...range.start };
  const block = edit.blockOf(caret.node);
  const isContainer = block === edit.root || /^t[dh]$/.test(dom.tag(block));
  const [lineStart, lineEnd] = paragraphAt(shown.text, at);
  const styles: NodeId[] = [];
  for (let each = dom.parent(caret.node); isText(dom, caret.node) && each !== block; each = dom.parent(each))
    styles.push(each);
  const head = edit.splitUpTo(block, caret);
  if (isContainer && lineStart === at && lineEnd > at) {
    dom.insert(block, edit.create(edit.separator, edit.create('br')), head);
    edit.select(caret.node === block ? pointBefore(dom, head) : caret);
    return;
  }
  const tail = siblingsFrom(dom, head, (node) => isContainer && edit.roleOf(node) === 'block');
  const isPlain = isContainer || (/^h\d$/.test(dom.tag(block)) && at === shown.text.length);
  const next = isPlain ? edit.create(edit.separator) : edit.shellOf(block);
  if (isContainer) dom.insert(block, next, head);
  else dom.insert(dom.parent(block), next, dom.nextSibling(block));
  for (const node of tail) dom.insert(next, node);
  if (new ShownText(edit, next).runs.length === 0) {
    for (const child of children(dom, next)) dom.remove(child);
    const kept = styles.filter((element) => dom.tag(element) !== 'a');
    dom.insert(
      next,
      kept.reduce((inner, element) => edit.create(dom.localName(element), inner), edit.create('br')),
    );
  }
  if (lineStart === at) {
    const placeholder = edit.create('br');
    if (isContainer) dom.insert(block, lineStart === 0 ? edit.create(edit.separator, placeholder) : placeholder, next);
    else dom.insert(block, placeholder);
  } else {
    edit.select(caret);
    balanceSpaces(edit, caret);
  }
  const leading = edit.splitUpTo(next, { node: next, offset: 0 });
  if (isText(dom, leading)) balanceSpaces(edit, { node: leading, offset: 0 });
  edit.select(new ShownText(edit, next).pointAt(0));
}

export function insertParagraph(edit: Edit): void {
  deleteSelection(edit);
  const block = edit.blockOf(edit.range.start.node);
  const isEmptyItem = block !== edit.root && edit.dom.tag(block) === 'li' && new ShownText(edit, block).text === '';
  if (isEmptyItem) edit.select({ node: leaveList(edit, block, true), offset: 0 });
  else splitBlock(edit);
}

/** Puts nodes at the caret. Blocks among them split the caret's paragraph. */
export function insertNodes(edit: Edit, nodes: readonly NodeId[]): void {
  const { dom, range } = edit;
  deleteSelection(edit);
  if (nodes.length === 0) return;
  const { shown, at } = edit.around(range.start);
  const [lineStart, lineEnd] = paragraphAt(shown.text, at);
  const isBlock = (node: NodeId) => /^(p|div|h\d|[uod]l|table|blockquote|pre|hr)$/.test(dom.tag(node));
  const block = edit.blockOf(range.start.node);
  const splits = nodes.some(isBlock) && block !== edit.root && /^(p|div|h\d)$/.test(dom.tag(block));
  const outer = dom.parent(block);
  const { parent, before } = splits
    ? { parent: outer, before: edit.splitUpTo(outer, range.start) }
    : edit.gapAt(placeForText(edit));
  for (const node of nodes) dom.insert(parent, node, before);
  const [first, last] = [nodes[0], nodes[nodes.length - 1]];
  const inside = /^(block|inline)$/.test(edit.roleOf(last)) && new ShownText(edit, last);
  const end = inside
    ? inside.pointAt(inside.text.length)
    : isText(dom, last)
      ? { node: last, offset: lengthOf(dom, last) }
      : pointAfter(dom, last);
  // The halves of the paragraph join the first and the last of those that have come between them.
  const isParagraph = (node: NodeId) => splits && /^(p|div)$/.test(dom.tag(node));
  if (splits && shown.text === '') dom.remove(block);
  else {
    if (isParagraph(last) && at < shown.text.length) moveChildren(dom, before, last);
    if (isParagraph(first) && at > 0) moveChildren(dom, first, block);
  }
  edit.select(contains(dom, edit.root, end.node) ? end : { node: block, offset: lengthOf(dom, block) });
  if (lineStart !== lineEnd || splits) return;
  if (edit.roleOf(last) !== 'block') dropPlaceholder(edit);
  else if (dom.tag(before) === 'br' && !dom.nextSibling(before)) dom.remove(before);
}

/** What is pasted may come from any page, so it loses all that could run. */
export function insertHtml(edit: Edit, markup: string, isPasted: boolean): void {
  const { dom } = edit;
  const fragment = parseInside(edit.page, edit.create('div'), markup, false);
  for (const element of isPasted ? filterElements(dom, fragment, () => true) : []) {
    if (/^(script|style|meta|link|base|title|iframe|frame|object|embed)$/.test(dom.localName(element)))
      dom.remove(element);
    for (const { name, value } of [...dom.attributes(element)]) {
      if (/^on/.test(name.local) || /^\s*javascript:/i.test(value.replace(/[\t\n\r]/g, '')))
        dom.removeAttribute(element, name.local, name.namespace);
    }
  }
  const nodes = children(dom, fragment).filter((node) => dom.isElement(node) || isText(dom, node));
  const isOneParagraph =
    nodes.length === 1 && /^(p|div)$/.test(dom.tag(nodes[0])) && edit.around(edit.range.start).shown.text !== '';
  insertNodes(edit, isOneParagraph ? children(dom, nodes[0]) : nodes);
}
