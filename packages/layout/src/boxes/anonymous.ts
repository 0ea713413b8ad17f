import { anonymousStyle } from '@lb/css';
import { isBlank } from '../text/transform.js';
import { markTurned } from '../writing/turning.js';
import { Box, type Child, Flag, ITEM, TextBox } from './box.js';
import { flagsOf, hasColumns, kindOf } from './classify.js';

const CONTAINER_PROPERTIES = 'flex-flow:inherit;grid:inherit;gap:inherit;place-items:inherit;place-content:inherit';

const displayOf = (child: Child) => (child instanceof Box ? child.style.display : 'inline');
const isCell = (child: Child) => displayOf(child) === 'table-cell';
const isRow = (child: Child) => displayOf(child) === 'table-row';
const isTablePart = (child: Child) => displayOf(child).startsWith('table-');
const isSpace = (child: Child) => child instanceof TextBox && isBlank(child.text);

export function wrap(parent: Box, children: readonly Child[], declarations: string): Box {
  const style = anonymousStyle(parent.style, declarations);
  const wrapper = new Box(parent.environment, parent.node, style, kindOf(style), flagsOf(style) | Flag.Anonymous);
  adopt(wrapper, children);
  return wrapper;
}

/** Wraps each run of the children that pass a test in one anonymous box. A run of white space alone is dropped. */
function wrapRuns(
  parent: Box,
  children: readonly Child[],
  declarations: string,
  belongs: (child: Child) => boolean,
): readonly Child[] {
  if (!children.some(belongs)) return children;
  const result: Child[] = [];
  for (let start = 0; start < children.length; ) {
    if (!belongs(children[start])) {
      result.push(children[start++]);
      continue;
    }
    let end = start + 1;
    for (let next = end; next < children.length && (belongs(children[next]) || isSpace(children[next])); next++) {
      if (belongs(children[next])) end = next + 1;
    }
    const run = children.slice(start, end);
    start = end;
    if (run.every(isSpace)) continue;
    result.push(wrap(parent, run, declarations));
  }
  return result;
}

/** A fieldset keeps its legend apart, so its other children are flex or grid items of a box inside it. */
function withFieldsetContent(fieldset: Box, children: readonly Child[]): readonly Child[] {
  const legend = children.filter((child) => fieldset.environment.dom.tag(child.node) === 'legend').slice(0, 1);
  const display = fieldset.style.display.replace('inline-', '');
  const content = wrap(
    fieldset,
    children.filter((child) => child !== legend[0]),
    `display:${display};height:100%;${CONTAINER_PROPERTIES}`,
  );
  return [...legend, content];
}

/** https://drafts.csswg.org/css-multicol/#spanning-columns, for spanners that are the container's own children. */
function withColumns(box: Box, children: readonly Child[]): readonly Child[] {
  const spans = (child: Child) =>
    child instanceof Box &&
    child.style.columnSpan === 'all' &&
    !child.is(Flag.InlineLevel) &&
    !child.traits.outOfFlow &&
    !child.traits.floating;
  box.set(Flag.Columns, !children.some(spans));
  if (box.is(Flag.Columns)) return wrapRuns(box, children, 'display:table', isTablePart);
  box.note({ columns: undefined });
  return wrapRuns(box, children, 'display:block;columns:inherit;column-gap:inherit', (child) => !spans(child));
}

/** https://drafts.csswg.org/css-tables/#fixup-algorithm, and the wrapping of text in flex and grid containers. */
function withWrappers(box: Box, children: readonly Child[]): readonly Child[] {
  if (box.is(Flag.Fieldset) && /(flex|grid)$/.test(box.style.display)) return withFieldsetContent(box, children);
  switch (box.kind) {
    case 'flex':
    case 'grid': {
      const isLoose = (child: Child) =>
        child instanceof TextBox || child.kind === 'break' || child.is(Flag.InlineLevel);
      const items = wrapRuns(box, children, 'display:block', isLoose) as readonly Box[];
      const order = ({ style, traits }: Box) => (traits.outOfFlow ? 0 : style.order);
      return items.some(order) ? items.toSorted((a, b) => order(a) - order(b)) : items;
    }
    case 'table':
      return wrapRuns(
        box,
        children,
        'display:table-row-group',
        (child) => !isTablePart(child) || isRow(child) || isCell(child),
      );
    case 'section':
      return wrapRuns(box, children, 'display:table-row', (child) => !isRow(child));
    case 'row':
      return wrapRuns(box, children, 'display:table-cell', (child) => !isCell(child));
    case 'replaced':
      return children;
    case 'column':
      return children.filter((child) => displayOf(child) === 'table-column');
    default:
      if (box.kind === 'flow' && hasColumns(box.style)) return withColumns(box, children);
      return wrapRuns(box, children, box.kind === 'inline' ? 'display:inline-table' : 'display:table', isTablePart);
  }
}

/** Makes these the children of a box, adding the anonymous boxes that its kind of layout needs. */
export function adopt(box: Box, children: readonly Child[]): void {
  box.children = withWrappers(box, children);
  box.flow = null;
  const holdsItems = box.kind === 'flex' || box.kind === 'grid';
  for (const child of box.children) {
    child.parent = box;
    if (child instanceof TextBox) continue;
    const wasIndependent = child.is(Flag.Independent);
    child.set(ITEM, holdsItems);
    if (child.style.writingMode !== 'horizontal-tb' || box.style.writingMode !== 'horizontal-tb')
      markTurned(child, box);
    if (wasIndependent !== child.is(Flag.Independent)) child.clearCaches();
    if (child.traits.outOfFlow || child.is(Flag.HoldsOutOfFlow)) box.flags |= Flag.HoldsOutOfFlow;
  }
}
