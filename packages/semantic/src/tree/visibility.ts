// Sites draw their own checkboxes, sliders, drop-downs and editors, and keep the real control out of sight.
import {
  descendantText,
  findElement,
  flatParent,
  followingShadowIncluding,
  inputType,
  isText,
  labelsOf,
  NONE,
  type NodeId,
} from '@lb/dom';
import { isEditingHost } from '../aria/role.js';
import { oneLine, printable } from '../plain-text.js';
import { isInline, Reader } from '../reader.js';
import type { PageSource } from '../source.js';
import { textBelow } from '../views/text.js';

/** How far above a control its drawing is looked for. */
const LEVELS = 3;
const SLIVER_PX = 2;
/** These leave a control able to take the focus. */
const OUT_OF_SIGHT = /^(opacity|clipped|zero-size|off-page)$/;

function hasArea({ layout }: Reader, element: NodeId): boolean {
  const box = layout.boundingRect(element);
  return !!box && box.width > SLIVER_PX && box.height > SLIVER_PX && box.x + box.width > 0;
}

/** The nearest element round a control that shows, and holds no other field. */
function drawingAround(reader: Reader, control: NodeId): NodeId {
  const { dom } = reader;
  const isOtherField = (each: NodeId) =>
    each !== control &&
    /^(input|select|textarea)$/.test(dom.tag(each)) &&
    dom.attribute(each, 'aria-hidden') !== 'true' &&
    reader.isShown(each);
  let around = flatParent(dom, control);
  for (let level = 0; level < LEVELS && dom.isElement(around); level++, around = flatParent(dom, around)) {
    if (/^(form|body|html)$/.test(dom.tag(around)) || findElement(dom, around, isOtherField)) break;
    if (reader.isShown(around) && hasArea(reader, around)) return around;
  }
  return NONE;
}

/** The editor or terminal that draws its own text, and takes its keys through a field that is unseen or a mere sliver. */
export function editorAround(reader: Reader, field: NodeId): NodeId {
  const { dom, layout, source } = reader;
  const isScripted = dom.attribute(field, 'role') === 'textbox' && !dom.firstChild(field) && !isEditingHost(dom, field);
  if (!layout.hasGeometry || !(isScripted || dom.tag(field) === 'textarea')) return NONE;
  const hidden = layout.hiddenBy(field);
  if (hidden ? !OUT_OF_SIGHT.test(hidden.reason) : hasArea(reader, field)) return NONE;
  // A trap for robots is hidden in the same ways, but has nothing round it that takes the pointer.
  const drawing = dom.attribute(field, 'tabindex') === '-1' ? NONE : drawingAround(reader, field);
  const offersCaret = (each: NodeId) => each !== field && layout.style(each).cursor === 'text' && reader.isShown(each);
  const isEditor =
    drawing &&
    (dom.hasAttribute(field, 'aria-multiline') ||
      source.listensForClicks?.(drawing) ||
      findElement(dom, drawing, offersCaret));
  return isEditor ? drawing : NONE;
}

/** The lines that an editor shows but hides from screen readers. It reuses their elements, so their places give their order. */
export function drawnText(reader: Reader, editor: NodeId): string {
  const { dom, layout } = reader;
  const lines = new Map<NodeId, string>();
  for (let node = editor; node; node = followingShadowIncluding(dom, node, editor)) {
    let line = flatParent(dom, node);
    if (!isText(dom, node) || layout.style(line).cursor !== 'text' || !reader.isShown(line)) continue;
    let muted = line;
    while (muted !== editor && dom.attribute(muted, 'aria-hidden') !== 'true') muted = flatParent(dom, muted);
    if (muted === editor) continue;
    while (line !== muted && isInline(layout.style(line).display)) line = flatParent(dom, line);
    lines.set(line, (lines.get(line) ?? '') + dom.data(node));
  }
  const placed = [...lines].map(([line, text]) => ({ y: layout.boundingRect(line)?.y ?? 0, text }));
  const texts = placed.sort((a, b) => a.y - b.y).map(({ text }) => printable(text).replaceAll('\u00a0', ' ').trimEnd());
  return texts.join('\n').trimEnd();
}

/**
 * Shops show a price under `aria-hidden`, and say it to screen readers in a twin that is out of sight. The tree would
 * drop both, so this gives what is shown. Empty for any other muted element.
 */
export function textWithUnseenTwin(reader: Reader, muted: NodeId): string {
  const { dom, layout } = reader;
  const beside = (step: (node: NodeId) => NodeId) => {
    const next = step(muted);
    return isText(dom, next) && !dom.data(next).trim() ? step(next) : next;
  };
  const isTwin = (other: NodeId) =>
    dom.isElement(other) &&
    isText(dom, dom.firstChild(other)) &&
    OUT_OF_SIGHT.test(layout.hiddenBy(dom.firstChild(other))?.reason ?? '') &&
    /\d/.test(descendantText(dom, other));
  if (!dom.firstChild(muted) || !reader.styleOf(muted)) return '';
  const hasTwin =
    isTwin(beside((node) => dom.previousSibling(node))) || isTwin(beside((node) => dom.nextSibling(node)));
  return hasTwin ? ` ${oneLine(textBelow(reader, muted, []))} ` : '';
}

function standIn(reader: Reader, control: NodeId): NodeId {
  const { dom, layout } = reader;
  const [tag, type] = [dom.tag(control), inputType(dom, control)];
  if (tag !== 'input' && tag !== 'select') return editorAround(reader, control);
  if (reader.isShown(control)) return NONE;
  const isToggle = /^(checkbox|radio|file)$/.test(type);
  const hidden = layout.hasGeometry ? layout.hiddenBy(control) : null;
  if (isToggle || tag === 'select') {
    const isTransparent = hidden?.reason === 'opacity' && hidden.element === control;
    const liesOnDrawing = isTransparent && hasArea(reader, control) && reader.isShown(flatParent(dom, control));
    if (liesOnDrawing && reader.isInViewport(control)) return control;
    return (isToggle && labelsOf(dom, control).find((label) => reader.isShown(label))) || NONE;
  }
  // A plain field that is out of sight is more likely a trap for robots.
  const isDrawn = type === 'range' || dom.attribute(control, 'role') === 'combobox';
  return isDrawn && hidden && OUT_OF_SIGHT.test(hidden.reason) ? drawingAround(reader, control) : NONE;
}

/** Whether a person can work a control that is itself hidden. */
export const isWorkedUnseen = (reader: Reader, control: NodeId): boolean => standIn(reader, control) !== NONE;

/** What a person sees and points at to work a hidden control: its label, a slider's thumb, an editor's text. `NONE` if nothing. */
export function standInOf(source: PageSource, control: NodeId): NodeId {
  return standIn(new Reader(source, {}, source.dom.owner(control)), control);
}

/** Whether an element is hidden only until it is scrolled to. */
export function willFadeIn(source: PageSource, element: NodeId): boolean {
  const reader = new Reader(source, {}, source.dom.owner(element));
  return reader.layout.hiddenBy(element) !== null && reader.isShown(element);
}
