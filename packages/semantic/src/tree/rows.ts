import type { NodeId } from '@lb/dom';
import type { Reader } from '../reader.js';
import { CELLS, iconIn, type Row, textsOf } from '../tables/grid.js';
import { allNodes, flatText, type SemanticChild, type SemanticNode, WRAPPER, withoutText } from './node.js';

function unwrap(children: readonly SemanticChild[], into: SemanticChild[]): SemanticChild[] {
  for (const child of children) {
    if (typeof child !== 'string' && child.role === WRAPPER) unwrap(child.children, into);
    else into.push(child);
  }
  return into;
}

/** A grid may have handles for resizing between its cells. */
const isColumn = (part: SemanticChild) => typeof part === 'string' || CELLS.has(part.role) || flatText([part]) !== '';
const isHeading = (part: SemanticChild) => typeof part !== 'string' && part.role === 'columnheader';
const escaped = (text: string) => (text.includes('|') ? text.replaceAll('|', '\\|') : text);

function textOf(reader: Reader, part: SemanticChild): string {
  const text = flatText([part]);
  return text || typeof part === 'string' || allNodes([part]).some(({ ref }) => ref)
    ? text
    : iconIn(reader, part.element);
}

/** The texts in their columns. `known` has those of earlier rows' cells, which may reach into this row. */
function placed(row: Row, columns: readonly SemanticChild[], texts: string[], known: Map<NodeId, string>): string[] {
  const elements = columns.map((part) => (typeof part === 'string' ? undefined : part.element));
  const isInOrder = elements.length === row.cells.length && elements.every((each, x) => each === row.cells[x]);
  const own = isInOrder ? undefined : new Set<NodeId | undefined>(row.cells);
  if (own && !elements.every((each) => own.has(each))) return texts;
  for (let x = 0; x < elements.length; x++) known.set(elements[x] as NodeId, texts[x]);
  if (isInOrder && row.slots === row.cells && texts.length > 0) return texts;
  const spread = textsOf(row, (cell) => known.get(cell) ?? '');
  return new Set(row.slots).size === 1 ? spread.slice(0, 1) : spread;
}

/** Writes a row's cells on its own line, and keeps only their controls below it. */
export function compactRow(reader: Reader, node: SemanticNode, row: Row | undefined, known: Map<NodeId, string>): void {
  const parts = unwrap(node.children, []);
  const columns = parts.filter(isColumn);
  const own = columns.map((part) => textOf(reader, part));
  const texts = row ? placed(row, columns, own, known) : own;
  if (texts.some(Boolean) && columns.length > 0) node.value = texts.map(escaped).join(' | ');
  if (row?.isHeader || columns.every(isHeading)) node.states.header = true;
  node.children = withoutText(parts);
}
