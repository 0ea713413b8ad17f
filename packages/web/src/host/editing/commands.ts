// https://w3c.github.io/editing/docs/execCommand/, for the commands that change editable content.
import type { EditRequest } from '../../bridge/editing.js';
import { align, FORMAT_BLOCKS, formatBlock, indent, isInList, outdent, toggleList } from './block-formats.js';
import type { Edit } from './edit.js';
import { applyInline, INLINE_FORMATS, inlineState, inlineValue, removeAllFormats, unlink } from './inline-formats.js';
import { deleteSelection, insertHtml, insertLineBreak, insertNodes, insertParagraph, insertText } from './typing.js';

const ALIGNMENTS = new Map(
  Object.entries({ justifyleft: 'left', justifycenter: 'center', justifyright: 'right', justifyfull: 'justify' }),
);
const LISTS = new Map(Object.entries({ insertorderedlist: 'ol', insertunorderedlist: 'ul' } as const));

function insertLines(edit: Edit, text: string, { formats = [], usesCss, isPlain }: EditRequest): void {
  if (text === '') deleteSelection(edit);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (index > 0) (isPlain ? insertLineBreak : insertParagraph)(edit);
    if (line === '') continue;
    insertText(edit, line);
    if (formats.length === 0) continue;
    edit.range.start.offset -= line.length;
    for (const [name, value] of formats) {
      const format = INLINE_FORMATS.get(name);
      if (format) applyInline(edit, format, value, usesCss);
    }
    edit.select(edit.range.end);
  }
}

function insertElement(edit: Edit, tag: string, attribute: string, value: string, text?: string): void {
  const element = edit.create(tag);
  if (value) edit.dom.setAttribute(element, attribute, value);
  if (text) edit.dom.insert(element, edit.dom.createText(edit.dom.owner(element), text));
  insertNodes(edit, [element]);
}

/** False if the command does not take that value. */
export function runCommand(edit: Edit, request: EditRequest): boolean {
  const { command, value, usesCss, isPlain } = request;
  const [format, alignment, list] = [INLINE_FORMATS.get(command), ALIGNMENTS.get(command), LISTS.get(command)];
  const tag = value.replace(/^<(.*)>$/, '$1').toLowerCase();
  if (command === 'inserttext') insertLines(edit, value, request);
  else if (command === 'delete') deleteSelection(edit);
  else if (command === 'insertlinebreak' || (command === 'insertparagraph' && isPlain)) insertLineBreak(edit);
  else if (command === 'insertparagraph') insertParagraph(edit);
  else if (isPlain || (command === 'createlink' && value === '')) return false;
  else if (command === 'inserthtml' || command === 'pastehtml') insertHtml(edit, value, command === 'pastehtml');
  else if (command === 'insertimage') insertElement(edit, 'img', 'src', value);
  else if (command === 'inserthorizontalrule') insertElement(edit, 'hr', 'id', value);
  else if (command === 'createlink' && edit.isCollapsed) insertElement(edit, 'a', 'href', value, value);
  else if (format) applyInline(edit, format, value, usesCss);
  else if (alignment) align(edit, alignment);
  else if (list) toggleList(edit, list);
  else if (command === 'formatblock' && FORMAT_BLOCKS.test(tag)) formatBlock(edit, tag);
  else if (command === 'unlink') unlink(edit);
  else if (command === 'removeformat') removeAllFormats(edit);
  else if (command === 'indent') indent(edit);
  else if (command === 'outdent') outdent(edit);
  else return false;
  return true;
}

export function queryCommand(edit: Edit, command: string): { state: boolean | 'mixed'; value: string } {
  const [format, alignment, list] = [INLINE_FORMATS.get(command), ALIGNMENTS.get(command), LISTS.get(command)];
  const { shown, at } = edit.around(edit.range.start);
  const block = edit.blockOf(shown.pointAt(at, true).node);
  if (format?.property)
    return { state: format.on !== undefined && inlineState(edit, format), value: inlineValue(edit, format) };
  if (command === 'formatblock') {
    const found = edit.closest(block, (each) => FORMAT_BLOCKS.test(edit.dom.tag(each)));
    return { state: false, value: found ? edit.dom.tag(found) : '' };
  }
  if (!alignment && !list) return { state: false, value: '' };
  const state = list
    ? isInList(edit, list)
    : edit.layout
        .style(block)
        .textAlign.replace('start', 'left')
        .endsWith(alignment as string);
  return { state, value: `${state}` };
}
