import { type NodeId, nextFlatSibling } from '@lb/dom';
import { oneLine } from '../plain-text.js';
import { MAX_DEPTH, type Reader } from '../reader.js';
import { textBelow } from '../views/text.js';

/** Visits the displayed elements below a node, frames and shadow trees included. `visit` says whether to go inside. */
function walkBelow(reader: Reader, parent: NodeId, visit: Visitor, depth = 0): void {
  if (depth >= MAX_DEPTH) return;
  for (let child = reader.firstChild(parent); child; child = nextFlatSibling(reader.dom, child))
    if (reader.dom.isElement(child)) walkFrom(reader, child, visit, depth + 1);
}

type Visitor = (reader: Reader, element: NodeId) => boolean;

function walkFrom(reader: Reader, element: NodeId, visit: Visitor, depth: number): void {
  if (!reader.styleOf(element) || !visit(reader, element)) return;
  const frame = reader.frame(element);
  walkBelow(frame ?? reader, frame?.document ?? element, visit, depth);
}

/** Reads each displayed element that passes a test. */
export function gather<T>(page: Reader, read: (reader: Reader, element: NodeId) => T | undefined): T[] {
  const found: T[] = [];
  const visit: Visitor = (reader, element) => {
    const value = read(reader, element);
    if (value !== undefined) found.push(value);
    return true;
  };
  for (const root of page.roots) (root === page.document ? walkBelow : walkFrom)(page, root, visit, 0);
  return found;
}

/** The displayed descendants that pass a test and lie in no other that does, nor in one that is `closed`. */
export function nearest(
  reader: Reader,
  parent: NodeId,
  test: (element: NodeId) => boolean,
  isClosed: (element: NodeId) => boolean = () => false,
): NodeId[] {
  const found: NodeId[] = [];
  walkBelow(reader, parent, (owner, element) => {
    if (owner !== reader) return false;
    if (!test(element)) return !isClosed(element);
    found.push(element);
    return false;
  });
  return found;
}

/** The text that an element shows, as one line, without that of the elements in `omitted`. */
export function lineOf(reader: Reader, element: NodeId, omitted: readonly NodeId[] = []): string {
  return oneLine(textBelow(reader, element, omitted));
}
