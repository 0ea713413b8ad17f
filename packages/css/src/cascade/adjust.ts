import type { Display } from '../properties/box-values.js';
import type { ComputedStyle, WritableStyle } from './computed-style.js';

function blockified(display: Display): Display {
  switch (display) {
    case 'inline-flex':
      return 'flex';
    case 'inline-grid':
      return 'grid';
    case 'inline-table':
      return 'table';
    case '-webkit-inline-box':
      return '-webkit-box';
    default:
      return display.startsWith('inline') || display.startsWith('table-') || /^(ruby|math)/.test(display)
        ? 'block'
        : display;
  }
}

/** Whether the children of an element with this style are flex or grid items. */
export function holdsItems(parent: ComputedStyle | null): boolean {
  let holder = parent;
  while (holder?.display === 'contents') holder = holder.source.parent;
  const display = holder?.display;
  return display === 'flex' || display === 'grid' || display === 'inline-flex' || display === 'inline-grid';
}

function physicalSide<T extends string>(side: T, style: ComputedStyle): T | 'left' | 'right' {
  if (!side.startsWith('inline')) return side;
  return (side === 'inline-start') === (style.direction === 'ltr') ? 'left' : 'right';
}

const isDrawn = (borderStyle: string) => borderStyle !== 'none' && borderStyle !== 'hidden';

/** The rules by which computed values depend on one another. */
export function adjust(style: WritableStyle, parent: ComputedStyle): void {
  const isRoot = parent.source.parent === null;
  const outOfFlow = style.position === 'absolute' || style.position === 'fixed';
  style.inlineOrigin = style.display.includes('inline');
  if (style.float !== 'none') style.float = outOfFlow ? 'none' : physicalSide(style.float, parent);
  if (style.clear !== 'none') style.clear = physicalSide(style.clear, parent);
  if (isRoot && style.display === 'contents') style.display = 'block';
  if (isRoot || outOfFlow || style.float !== 'none' || holdsItems(parent)) style.display = blockified(style.display);

  if (style.writingMode !== parent.writingMode) {
    if (/^table-(row|header|footer|column)/.test(style.display)) style.writingMode = parent.writingMode;
    else if (style.display === 'inline') style.display = 'inline-block';
  }

  const { overflowX, overflowY } = style;
  const scrolls = (overflow: string) => overflow !== 'visible' && overflow !== 'clip';
  if (scrolls(overflowX) !== scrolls(overflowY)) {
    style.overflowX = overflowX === 'visible' ? 'auto' : overflowX === 'clip' ? 'hidden' : overflowX;
    style.overflowY = overflowY === 'visible' ? 'auto' : overflowY === 'clip' ? 'hidden' : overflowY;
  }

  if (!isDrawn(style.borderTopStyle)) style.borderTopWidth = 0;
  if (!isDrawn(style.borderRightStyle)) style.borderRightWidth = 0;
  if (!isDrawn(style.borderBottomStyle)) style.borderBottomWidth = 0;
  if (!isDrawn(style.borderLeftStyle)) style.borderLeftWidth = 0;

  const { textAlign } = style;
  if (textAlign === '-internal-center') style.textAlign = parent.textAlign === 'start' ? 'center' : parent.textAlign;
  else if (textAlign === '-webkit-match-parent') style.textAlign = parent.textAlign;
  else if (textAlign[0] === '-' && style.display.endsWith('table')) style.textAlign = 'start';
}
