import { children, type Dom, findElement, type NodeId } from '@lb/dom';

const OF_A_PAGE = new Set(['table', 'h1', 'h2', 'main', 'nav']);

function rowsOf(dom: Dom, table: NodeId): NodeId[] {
  return children(dom, table)
    .flatMap((child) => (/^t(head|body|foot)$/.test(dom.tag(child)) ? children(dom, child) : child))
    .filter((child) => dom.tag(child) === 'tr');
}

function cellsOf(dom: Dom, row: NodeId): NodeId[] {
  return children(dom, row).filter((child) => dom.tag(child) === 'td' || dom.tag(child) === 'th');
}

/** Whether a `<table>` holds data, rather than laying out the page. */
export function isDataTable(dom: Dom, table: NodeId): boolean {
  const role = dom.attribute(table, 'role');
  if (role) return /^(table|grid|treegrid)$/.test(role);
  const rows = rowsOf(dom, table);
  const leading = rows.slice(0, 5).map((row) => cellsOf(dom, row));
  if (!leading.some((cells) => cells.length > 1)) return false;
  if (findElement(dom, table, (element) => OF_A_PAGE.has(dom.tag(element)))) return false;
  return rows.length > 1 || leading[0].some((cell) => dom.tag(cell) === 'th');
}
