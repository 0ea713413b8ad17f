import { anonymousStyle } from '@lb/css';
import { firstElementChild } from '@lb/dom';
import type { Rect } from '@lb/layout';
import { type Color, fill, type Item } from '../display-list.js';
import type { Context } from './context.js';
import { WHITE } from './looks.js';
import { allRound, inset } from './shapes.js';
import { labelOf, recordLine } from './text.js';

export interface Mark extends Rect {
  readonly label: string;
}

const INK: Color = [224, 0, 90, 1];
const TAG_HEIGHT = 13;

export function recordMarks(context: Context, marks: readonly Mark[]): Item[] {
  if (marks.length === 0) return [];
  const root = context.styles.computed(firstElementChild(context.dom, context.document));
  const style = anonymousStyle(root, 'all:initial;font:bold 11px monospace');
  return marks.flatMap(({ label, ...rect }) => {
    const y = rect.y > TAG_HEIGHT ? rect.y - TAG_HEIGHT - 1 : rect.y;
    const line = labelOf(label, style, rect.x, y + 10);
    return [
      { kind: 'shape', shape: inset(rect, allRound(-2)), hole: rect, ink: INK },
      fill({ x: rect.x - 2, y, width: line.edges[label.length] + 4, height: TAG_HEIGHT }, INK),
      ...recordLine(context, line, WHITE),
    ];
  });
}
