// What takes text, and how a person gets to it.
import {
  controlValue,
  type Dom,
  descendantText,
  flatParent,
  followingShadowIncluding,
  inputType,
  isContentEditable,
  isEditingHost,
  isTextField,
  NONE,
  type NodeId,
  State,
} from '@lb/dom';
import { standInOf } from '@lb/semantic';
import type { Targets } from './targets.js';

/** How far above a code editor's real input the editor is looked for. */
const LEVELS = 3;
const SLIVER_PX = 2;

export const isControl = (dom: Dom, element: NodeId): boolean =>
  isTextField(dom, element) || inputType(dom, element) === 'number';

/** The page does all the editing there, as with an `EditContext`. */
const isScripted = (dom: Dom, element: NodeId) =>
  dom.hasState(element, State.EditContext) ||
  (!isControl(dom, element) && !isContentEditable(dom, element) && dom.attribute(element, 'role') === 'textbox');

/** The fields in an element, through shadow trees. */
export function fieldsIn(dom: Dom, root: NodeId): NodeId[] {
  const fields: NodeId[] = [];
  for (let node = root; node; node = followingShadowIncluding(dom, node, root)) {
    if (!dom.isElement(node) || dom.attribute(node, 'aria-hidden') === 'true') continue;
    if (isControl(dom, node) || isEditingHost(dom, node) || isScripted(dom, node)) fields.push(node);
  }
  // One that only has the role may be a wrapper of the real one.
  return fields.length > 1 && fields[0] === root && isScripted(dom, root) ? fields.slice(1) : fields;
}

export const contentOf = (dom: Dom, element: NodeId): string =>
  isControl(dom, element) ? controlValue(dom, element) : descendantText(dom, element);

/** Whether a field only carries keys for an editor that draws its text by itself, whatever it holds. */
export function isRelay({ dom, source }: Targets, field: NodeId): boolean {
  if (isScripted(dom, field)) return true;
  const layout = dom.tag(field) === 'textarea' ? source.layoutOf?.(dom.owner(field)) : undefined;
  if (!layout) return false;
  const box = layout.hasGeometry ? layout.boundingRect(field) : null;
  return (box !== null && box.width <= SLIVER_PX) || layout.hiddenBy(field)?.element === field;
}

/** What a person sees of such an editor, and would click: the nearest element round the field that shows something else. */
export function faceOf(targets: Targets, field: NodeId): NodeId {
  const { dom, source } = targets;
  const layout = source.layoutOf?.(dom.owner(field));
  const drawing = standInOf(source, field);
  if (drawing) return drawing;
  let face = flatParent(dom, field);
  for (let level = 0; level < LEVELS && dom.isElement(face); level++, face = flatParent(dom, face)) {
    if (/^(form|body|html)$/.test(dom.tag(face)) || fieldsIn(dom, face).length > 1) break;
    const box = layout?.hasGeometry ? layout.boundingRect(face) : null;
    if (targets.isVisible(face) && (!box || Math.min(box.width, box.height) > SLIVER_PX)) return face;
  }
  return NONE;
}

export function secretOf({ dom }: Targets, field: NodeId): string | undefined {
  const isSecret =
    inputType(dom, field) === 'password' ||
    (dom.isElement(field) && /password/.test(dom.attribute(field, 'autocomplete') ?? ''));
  return isSecret ? dom.attribute(field, 'name') || dom.attribute(field, 'id') || 'password' : undefined;
}
