// Lists, headings, indents and alignment.
import { DeclarationBlock } from '@lb/css';
import { children, NONE, type NodeId } from '@lb/dom';
import { type Edit, moveChildren, pointAfter, siblingsFrom } from './edit.js';
import { paragraphAt } from './lines.js';
import { ShownText } from './shown-text.js';

export const FORMAT_BLOCKS =
  /^(address|article|aside|blockquote|dd|div|dl|dt|footer|h[1-6]|header|hgroup|main|nav|p|pre|section)$/;
const INDENT = 'margin: 0 0 0 40px; border: none; padding: 0px;';

const isList = ({ dom }: Edit, node: NodeId) => /^[uo]l$/.test(dom.tag(node));
const itemOf = (edit: Edit, node: NodeId) => edit.closest(node, (each) => edit.dom.tag(each) === 'li');

/** The block of each paragraph from one offset to another. One that shares its block with others is first given its own. */
function paragraphsBetween(edit: Edit, from: number, to: number): NodeId[] {
  const { dom } = edit;
  const blocks: NodeId[] = [];
  for (let at = from; at === from || at < to; ) {
    const shown = new ShownText(edit);
    const [start, end] = paragraphAt(shown.text, at);
    const runs = shown.runs.filter((run) => run.start >= start && run.start <= end);
    const block = runs[0]?.block ?? edit.blockOf(shown.pointAt(0).node);
    const isContainer = block === edit.root || /^t[dh]$/.test(dom.tag(block));
    at = end + 1;
    if (!isContainer && (dom.tag(block) === 'li' || new ShownText(edit, block).text.length === end - start)) {
      if (!blocks.includes(block)) blocks.push(block);
      continue;
    }
    const last = runs.at(-1);
    const endsWithBreak = last && dom.tag(last.node) === 'br';
    const after = edit.splitUpTo(block, endsWithBreak ? pointAfter(dom, last.node) : shown.pointAt(end));
    const line = siblingsFrom(dom, edit.splitUpTo(block, shown.pointAt(start, true)), (node) => node === after);
    const own = edit.create(edit.separator);
    if (line.length > 0) edit.wrap(line, own);
    else dom.insert(block, edit.create(edit.separator, edit.create('br')), after);
    if (endsWithBreak && end > start) dom.remove(last.node);
    blocks.push(line.length > 0 ? own : after ? dom.previousSibling(after) : dom.lastChild(block));
  }
  return blocks;
}

function eachParagraph(edit: Edit, work: (block: NodeId) => void): void {
  edit.keepingSelection((_shown, from, to) => {
    for (const block of paragraphsBetween(edit, from, to)) work(block);
  });
}

function retag(edit: Edit, element: NodeId, tag: string): NodeId {
  const other = edit.wrap([element], edit.create(tag));
  const style = edit.dom.attribute(element, 'style');
  if (style) edit.dom.setAttribute(other, 'style', style);
  edit.unwrap(element);
  return other;
}

/** Joins an element with its neighbours of the same kind. */
function join({ dom }: Edit, element: NodeId): void {
  const isAlike = (other: NodeId) =>
    dom.tag(other) === dom.tag(element) && dom.attribute(other, 'style') === dom.attribute(element, 'style');
  const [previous, next] = [dom.previousSibling(element), dom.nextSibling(element)];
  const into = isAlike(previous) ? previous : element;
  for (const other of [element, isAlike(next) ? next : NONE]) {
    if (other && other !== into) moveChildren(dom, other, into);
  }
}

/** Takes an item one level out of its list, and gives what it has become. */
export function leaveList(edit: Edit, item: NodeId, keepsBlock: boolean): NodeId {
  const { dom } = edit;
  const list = dom.parent(item);
  if (list === edit.root) return item;
  edit.unwrap(edit.isolate(item, list));
  const parent = dom.parent(item);
  if (isList(edit, parent)) return item;
  if (dom.tag(parent) === 'li' && parent !== edit.root) {
    edit.unwrap(edit.isolate(item, parent));
    return item;
  }
  if (keepsBlock) return retag(edit, item, edit.separator);
  if (dom.tag(dom.lastChild(item)) !== 'br' && dom.nextSibling(item) && edit.roleOf(dom.nextSibling(item)) !== 'block')
    dom.insert(item, edit.create('br'));
  if (dom.previousSibling(item) && /^(text|inline)$/.test(edit.roleOf(dom.previousSibling(item))))
    dom.insert(parent, edit.create('br'), item);
  edit.unwrap(item);
  return parent;
}

export function isInList(edit: Edit, tag: string): boolean {
  const { start, end } = edit.range;
  const shown = new ShownText(edit);
  return [start, end].every((point) => {
    const item = itemOf(edit, shown.pointAt(shown.offsetOf(point)).node);
    return item > 0 && edit.dom.tag(edit.dom.parent(item)) === tag;
  });
}

export function toggleList(edit: Edit, tag: 'ul' | 'ol'): void {
  const { dom } = edit;
  const leaves = isInList(edit, tag);
  eachParagraph(edit, (block) => {
    const item = itemOf(edit, block);
    const list = dom.parent(item);
    if (item && (leaves || list === edit.root)) leaveList(edit, item, false);
    else if (item) join(edit, retag(edit, edit.isolate(item, list), tag));
    else {
      const isBare = /^(p|div)$/.test(dom.tag(block));
      join(
        edit,
        edit.wrap([isBare ? retag(edit, block, 'li') : edit.wrap([block], edit.create('li'))], edit.create(tag)),
      );
    }
  });
}

export function formatBlock(edit: Edit, tag: string): void {
  eachParagraph(edit, (block) => {
    if (FORMAT_BLOCKS.test(edit.dom.tag(block))) retag(edit, block, tag);
    else edit.wrap(children(edit.dom, block), edit.create(tag));
  });
}

export function indent(edit: Edit): void {
  const { dom } = edit;
  eachParagraph(edit, (block) => {
    const item = itemOf(edit, block);
    const wrapper = edit.create(item ? dom.localName(dom.parent(item)) : 'blockquote');
    if (!item) dom.setAttribute(wrapper, 'style', INDENT);
    join(edit, edit.wrap([item || block], wrapper));
  });
}

export function outdent(edit: Edit): void {
  eachParagraph(edit, (block) => {
    const holder = edit.closest(block, (each) => /^(li|blockquote)$/.test(edit.dom.tag(each)));
    if (edit.dom.tag(holder) === 'li') leaveList(edit, holder, false);
    else if (holder === block) retag(edit, block, edit.separator);
    else if (holder) edit.unwrap(edit.isolate(block, holder));
  });
}

export function align(edit: Edit, value: string): void {
  eachParagraph(edit, (block) => {
    const style = DeclarationBlock.parse(edit.dom.attribute(block, 'style') ?? '', false);
    style.set('text-align', value, false);
    edit.dom.setAttribute(block, 'style', `${style}`);
  });
}
