// Bold, links, fonts and the like.
import { DeclarationBlock } from '@lb/css';
import { children, type NodeId, parentElement } from '@lb/dom';
import { type Edit, moveChildren } from './edit.js';
import { ShownText } from './shown-text.js';

interface Format {
  /** The tags that give it. The first is the one that is made. */
  readonly tags: readonly string[];
  readonly property: string;
  /** The value that it has when it is on. A format without one takes the caller's. */
  readonly on?: string;
  /** What turns it off where it is inherited. */
  readonly off?: string;
  /** The attribute of its tag that takes the caller's value. */
  readonly attribute?: string;
}

const SIZES = ['x-small', 'small', 'medium', 'large', 'x-large', 'xx-large', 'xxx-large'];

export const INLINE_FORMATS: ReadonlyMap<string, Format> = new Map(
  Object.entries({
    bold: { tags: ['b', 'strong'], property: 'font-weight', on: 'bold', off: 'normal' },
    italic: { tags: ['i', 'em'], property: 'font-style', on: 'italic', off: 'normal' },
    underline: { tags: ['u'], property: 'text-decoration-line', on: 'underline' },
    strikethrough: { tags: ['strike', 's'], property: 'text-decoration-line', on: 'line-through' },
    subscript: { tags: ['sub'], property: 'vertical-align', on: 'sub' },
    superscript: { tags: ['sup'], property: 'vertical-align', on: 'super' },
    forecolor: { tags: ['font'], property: 'color', attribute: 'color' },
    fontname: { tags: ['font'], property: 'font-family', attribute: 'face' },
    fontsize: { tags: ['font'], property: 'font-size', attribute: 'size' },
    backcolor: { tags: [], property: 'background-color' },
    hilitecolor: { tags: [], property: 'background-color' },
    createlink: { tags: ['a'], property: '', attribute: 'href' },
  }),
);

const STYLING =
  /^(b|strong|i|em|u|s|strike|sub|sup|font|span|big|small|tt|code|kbd|samp|var|cite|dfn|ins|del|abbr|acronym|q)$/;

const styleOf = ({ dom }: Edit, element: NodeId) =>
  DeclarationBlock.parse(dom.attribute(element, 'style') ?? '', false);

function hasFormat(edit: Edit, node: NodeId, { property, on = '', off }: Format): boolean {
  const { dom, layout } = edit;
  const element = dom.isElement(node) ? node : parentElement(dom, node);
  const value = (each: NodeId) => layout.resolvedValue(each, property);
  if (property === 'font-weight') return Number(value(element)) >= 600;
  if (off) return value(element) !== off;
  return value(element).includes(on) || !!edit.closest(element, (each) => value(each).includes(on));
}

function selectedLeaves(edit: Edit): NodeId[] {
  const shown = new ShownText(edit);
  const [from, to] = [shown.offsetOf(edit.range.start), shown.offsetOf(edit.range.end)];
  const runs = shown.runsBetween(from, to).filter(({ length }) => length > 0);
  return runs.length > 0 ? [...new Set(runs.map(({ node }) => node))] : [shown.pointAt(from).node];
}

/** Whether all, some or none of the selection has a format that is either on or off. */
export function inlineState(edit: Edit, format: Format): boolean | 'mixed' {
  const states = new Set(selectedLeaves(edit).map((node) => hasFormat(edit, node, format)));
  return states.size > 1 ? 'mixed' : states.has(true);
}

export function inlineValue(edit: Edit, format: Format): string {
  const { dom, layout } = edit;
  const [node] = selectedLeaves(edit);
  const element = dom.isElement(node) ? node : parentElement(dom, node);
  if (format.on) return `${inlineState(edit, format) === true}`;
  const painted = edit.closest(element, (each) => layout.resolvedValue(each, format.property) !== 'rgba(0, 0, 0, 0)');
  const value = layout.resolvedValue(format.tags.length === 0 ? painted || edit.root : element, format.property);
  if (format.property !== 'font-size') return value;
  return `${1 + [11.5, 14.5, 17, 21, 28, 40].filter((limit) => Number.parseFloat(value) > limit).length}`;
}

/** Splits text at the ends of the selection, and gives what is between them. */
function cutOut(edit: Edit, shown: ShownText, from: number, to: number): NodeId[] {
  edit.gapAt(shown.pointAt(to));
  edit.gapAt(shown.pointAt(from, true));
  const runs = new ShownText(edit).runsBetween(from, to).filter(({ length }) => length > 0);
  return [...new Set(runs.map(({ node }) => node))];
}

/** Takes what `strip` finds off the inline elements round the leaves. It says whether the element itself must go. */
function takeOff(
  edit: Edit,
  leaves: readonly NodeId[],
  has: (element: NodeId) => boolean,
  strip: (element: NodeId) => boolean,
): void {
  const { dom } = edit;
  for (const leaf of leaves) {
    for (;;) {
      const holder = edit.closest(dom.parent(leaf), (each) => edit.roleOf(each) === 'inline' && has(each));
      if (!holder) break;
      const part = edit.isolate(leaf, holder);
      if (strip(part) || (/^(span|font)$/.test(dom.tag(part)) && dom.attributes(part).length === 0)) edit.unwrap(part);
    }
  }
}

function removeFormat(edit: Edit, leaves: readonly NodeId[], { tags, property, on = '', attribute }: Format): void {
  const { dom } = edit;
  const isTag = (each: NodeId) => tags.includes(dom.tag(each)) && (!attribute || dom.hasAttribute(each, attribute));
  const isStyled = (each: NodeId) => {
    const value = styleOf(edit, each).get(property);
    return value !== '' && (property !== 'text-decoration-line' || value.includes(on));
  };
  takeOff(
    edit,
    leaves,
    (each) => isTag(each) || isStyled(each),
    (element) => {
      const style = styleOf(edit, element);
      if (isStyled(element)) style.remove(property);
      if (`${style}` === '') dom.removeAttribute(element, 'style');
      else dom.setAttribute(element, 'style', `${style}`);
      if (dom.tag(element) !== 'font' || !attribute) return isTag(element);
      dom.removeAttribute(element, attribute);
      return false;
    },
  );
}

/** Wraps the leaves, as far out as whole inline elements allow, joining wrappers that end up side by side. */
function putOn(edit: Edit, leaves: readonly NodeId[], create: () => NodeId): void {
  const { dom } = edit;
  const covered = new Set(leaves);
  const isCovered = (node: NodeId): boolean =>
    covered.has(node) ||
    (edit.roleOf(node) === 'inline' && dom.firstChild(node) > 0 && children(dom, node).every(isCovered));
  const tops = leaves.map((leaf) => {
    let top = leaf;
    while (dom.parent(top) !== edit.root && isCovered(dom.parent(top)) && dom.tag(dom.parent(top)) !== 'a')
      top = dom.parent(top);
    return top;
  });
  const markupOf = (node: NodeId) =>
    dom.isElement(node) &&
    `${dom.tag(node)} ${dom.attributes(node).map(({ name, value }) => `${name.qualified}=${value}`)}`;
  for (const top of new Set(tops)) {
    let wrapper = edit.wrap([top], create());
    if (dom.tag(top) === dom.tag(wrapper) && /^(font|span)$/.test(dom.tag(top))) {
      for (const { name, value } of dom.attributes(wrapper)) {
        const old = name.local === 'style' ? dom.attribute(top, 'style') : null;
        dom.setAttribute(top, name, old ? `${DeclarationBlock.parse(`${old};${value}`, false)}` : value);
      }
      edit.unwrap(wrapper);
      wrapper = top;
    }
    const join = (left: NodeId, right: NodeId) => {
      if (markupOf(left) !== markupOf(right)) return;
      moveChildren(dom, right, left);
      wrapper = left;
    };
    join(dom.previousSibling(wrapper), wrapper);
    join(wrapper, dom.nextSibling(wrapper));
  }
}

export function applyInline(edit: Edit, format: Format, value: string, usesCss: boolean): void {
  const { dom } = edit;
  const { tags, property, on, off, attribute } = format;
  const turnsOff = on !== undefined && inlineState(edit, format) === true;
  const span = (text: string) => () => {
    const [element, style] = [edit.create('span'), DeclarationBlock.parse('', false)];
    style.set(property, text, false);
    dom.setAttribute(element, 'style', `${style}`);
    return element;
  };
  const tag = () => {
    const element = edit.create(tags[0]);
    if (attribute) dom.setAttribute(element, attribute, value);
    return element;
  };
  edit.keepingSelection((shown, from, to) => {
    const leaves = cutOut(edit, shown, from, to);
    if (turnsOff || on === undefined) removeFormat(edit, leaves, format);
    const pending = on === undefined ? leaves : leaves.filter((leaf) => hasFormat(edit, leaf, format) === turnsOff);
    const css = on ?? (property === 'font-size' ? (SIZES[Number(value) - 1] ?? value) : value);
    if (!turnsOff) putOn(edit, pending, tags.length === 0 || (usesCss && property) ? span(css) : tag);
    else if (off) putOn(edit, pending, span(off));
  });
}

export function unlink(edit: Edit): void {
  edit.keepingSelection((shown, from, to) =>
    removeFormat(edit, cutOut(edit, shown, from, to), INLINE_FORMATS.get('createlink') as Format),
  );
}

export function removeAllFormats(edit: Edit): void {
  const isStyling = (element: NodeId) => STYLING.test(edit.dom.tag(element));
  edit.keepingSelection((shown, from, to) => takeOff(edit, cutOut(edit, shown, from, to), isStyling, () => true));
}
