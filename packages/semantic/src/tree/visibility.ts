import { inputType, labelsOf, type NodeId } from '@lb/dom';
import type { Reader } from '../reader.js';

/**
 * Whether a person can work a control that is itself hidden. Sites draw their own checkboxes, file pickers and
 * drop-downs, and leave the real one behind a label or transparent on top of the drawing.
 */
export function isWorkedUnseen(reader: Reader, control: NodeId): boolean {
  const { dom, layout } = reader;
  const isToggle = /^(checkbox|radio|file)$/.test(inputType(dom, control));
  if (isToggle && labelsOf(dom, control).some((label) => reader.isShown(label))) return true;
  if (!layout.hasGeometry || !(isToggle || dom.tag(control) === 'select')) return false;
  const hidden = layout.hiddenBy(control);
  if (hidden?.reason !== 'opacity' || hidden.element !== control || !reader.isShown(dom.parent(control))) return false;
  const box = layout.boundingRect(control);
  return !!box && box.width > 2 && box.height > 2 && box.x + box.width > 0 && reader.isInViewport(control);
}
