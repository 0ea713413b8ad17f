import { Containment } from '@lb/css';
import { columnWidths } from '../block/columns.js';
import { flowWidths } from '../block/flow-widths.js';
import { type Box, Flag } from '../boxes/box.js';
import { flexWidths } from '../flex/flex-widths.js';
import { gridWidths } from '../grid/grid.js';
import { tableWidths } from '../table/table.js';
import { turnedWidths } from '../writing/turning.js';

/** The min-content and max-content widths of a content box. */
export interface Widths {
  min: number;
  max: number;
}

export function contentWidths(box: Box): Widths {
  if (box.traits.containment & Containment.InlineSize && box.kind !== 'table') {
    return { min: box.style.containIntrinsicWidth, max: box.style.containIntrinsicWidth };
  }
  switch (box.kind) {
    case 'flex':
      return flexWidths(box);
    case 'grid':
      return gridWidths(box);
    case 'table':
      return tableWidths(box);
    case 'replaced': {
      const { width = 0, heightAt } = box.details.natural ?? {};
      return { min: heightAt ? 0 : width, max: width };
    }
    default:
      return box.is(Flag.Columns) ? columnWidths(box) : flowWidths(box);
  }
}

function measureWidths(box: Box): void {
  box.environment.work.laidOut++;
  const { min, max } = box.is(Flag.Turned) ? turnedWidths(box) : contentWidths(box);
  box.minContent = Math.max(0, Math.ceil(min * 64 - 1e-3) / 64);
  box.maxContent = Math.max(box.minContent, Math.ceil(max * 64 - 1e-3) / 64);
}

export function minContentOf(box: Box): number {
  if (box.minContent < 0) measureWidths(box);
  return box.minContent;
}

export function maxContentOf(box: Box): number {
  if (box.maxContent < 0) measureWidths(box);
  return box.maxContent;
}
