import { type ComputedStyle, Containment, type Display } from '@lb/css';
import { Flag, type Kind } from './box.js';
import { traitsOf } from './traits.js';

const ATOMIC = Flag.InlineLevel | Flag.Independent;

const BOXES: Record<Exclude<Display, 'none' | 'contents'>, readonly [Kind, number]> = {
  block: ['flow', 0],
  'list-item': ['flow', 0],
  'flow-root': ['flow', Flag.Independent],
  inline: ['inline', Flag.InlineLevel],
  ruby: ['inline', Flag.InlineLevel],
  'ruby-text': ['inline', Flag.InlineLevel],
  math: ['flow', ATOMIC],
  'inline-block': ['flow', ATOMIC],
  flex: ['flex', Flag.Independent],
  'inline-flex': ['flex', ATOMIC],
  '-webkit-box': ['flex', Flag.Independent],
  '-webkit-inline-box': ['flex', ATOMIC],
  grid: ['grid', Flag.Independent],
  'inline-grid': ['grid', ATOMIC],
  table: ['table', Flag.Independent | Flag.ShrinksToFit],
  'inline-table': ['table', ATOMIC],
  'table-caption': ['flow', Flag.Independent],
  'table-cell': ['flow', Flag.Independent],
  'table-row': ['row', Flag.Independent],
  'table-row-group': ['section', Flag.Independent],
  'table-header-group': ['section', Flag.Independent],
  'table-footer-group': ['section', Flag.Independent],
  'table-column': ['column', Flag.Independent],
  'table-column-group': ['column', Flag.Independent],
};

export function hasColumns({ columnCount, columnWidth }: ComputedStyle): boolean {
  return columnCount !== 'auto' || columnWidth !== 'auto';
}

export function kindOf(style: ComputedStyle): Kind {
  const { display } = style;
  if (display === 'block') return 'flow';
  // The old flexible box is used upright only for clamping lines, where it is a block.
  return display[0] === '-' && style.webkitBoxOrient === 'vertical' ? 'flow' : BOXES[display as 'block'][0];
}

/** The flags that follow from style alone, other than by `overflow`, which may be the viewport's. */
export function flagsOf(style: ComputedStyle): number {
  const { outOfFlow, floating, containment } = traitsOf(style);
  const independent =
    outOfFlow ||
    floating ||
    (containment & ~Containment.Style) !== 0 ||
    hasColumns(style) ||
    style.alignContent !== 'normal';
  return (
    (style.display === 'block' ? 0 : BOXES[style.display as 'block'][1]) |
    (independent ? Flag.Independent : 0) |
    (hasColumns(style) ? Flag.Columns : 0)
  );
}
