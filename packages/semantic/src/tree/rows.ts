import type { NodeId } from '@lb/dom';
import type { Reader } from '../reader.js';
import { CELLS, iconIn, type Row, textsOf } from '../tables/grid.js';
import { allNodes, flatText, type SemanticChild, type SemanticNode, WRAPPER, withoutText } from './node.js';

const unwrap = (child: SemanticChild): SemanticChild[] =>
  typeof child !== 'string' && child.role === WRAPPER ? child.children.flatMap(unwrap) : [child];

/** Writes a row's cells on its own line, and keeps only their controls below it. `known` has the texts of earlier rows' cells. */
export function compactRow(reader: Reader, node: SemanticNode, row: Row | undefined, known: Map<NodeId, string>): void {
  const parts = node.children.flatMap(unwrap);
  // A grid may have handles for resizing between its cells.
  const columns = parts.filter((part) => typeof part === 'string' || CELLS.has(part.role) || flatText([part]));
  const textOf = (part: SemanticChild) =>
    flatText([part]) ||
    (typeof part === 'string' || allNodes([part]).some(({ ref }) => ref) ? '' : iconIn(reader, part.element));
  const own = new Set(row?.cells);
  const isPlaced = row && columns.every((part) => typeof part !== 'string' && own.has(part.element));
  if (isPlaced) for (const cell of columns as SemanticNode[]) known.set(cell.element, textOf(cell));
  const texts = isPlaced ? textsOf(row, (cell) => known.get(cell) ?? '') : columns.map(textOf);
  if (isPlaced && new Set(row.slots).size === 1) texts.length = 1;
  if (texts.some(Boolean) && columns.length > 0)
    node.value = texts.map((text) => text.replaceAll('|', '\\|')).join(' | ');
  const hasOnlyHeadings = columns.every((cell) => typeof cell !== 'string' && cell.role === 'columnheader');
  if (row?.isHeader || hasOnlyHeadings) node.states.header = true;
  node.children = withoutText(parts);
}
