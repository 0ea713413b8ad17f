import { type ComputedStyle, overriddenStyle, type Styles } from '@lb/css';
import {
  bodyOf,
  childWithTag,
  type Dom,
  firstFlatChild,
  isEditingHost,
  isText,
  NONE,
  type NodeId,
  nextFlatSibling,
  selectOf,
} from '@lb/dom';
import type { GeneratedContent } from '../content/generated.js';
import { symbolWidth } from '../content/markers.js';
import { brokenImageContent, type Images } from '../replaced/images.js';
import { naturalOf } from '../replaced/natural.js';
import { overrideEdges } from '../sizing/edges.js';
import { foreignTransform } from '../svg/viewport.js';
import { collapsesAway, transformText } from '../text/transform.js';
import { adopt, wrap } from './anonymous.js';
import { Box, type Child, type Environment, Flag, type Kind, PSEUDO, TextBox } from './box.js';
import { flagsOf, kindOf } from './classify.js';
import {
  isDisplayed,
  isForeignObject,
  isListBox,
  isReplaced,
  MAX_DEPTH,
  onlyShownChild,
  skipsContents,
  UNRENDERED_IN_SVG,
} from './rendering.js';

const GROUP_LABEL = 'display:block;padding:0 2px 1px;min-height:1.2em';
const UNSIZED = 'display:inline-block;width:auto;height:auto;aspect-ratio:auto';

/** Makes the boxes of elements, reusing those of children that have one. */
export class BoxBuilder {
  /** By node. An element with `display: contents` has none. */
  readonly boxes: (Child | undefined)[];
  /** Boxes whose generated text depends on other elements, with that text. */
  readonly counting = new Map<Box, string>();
  /** Until it has met one, no change inside an `<svg>` matters to boxes. */
  hasForeignObjects = false;
  private readonly dom: Dom;

  constructor(
    private readonly environment: Environment,
    private readonly document: NodeId,
    private readonly styles: Styles,
    private readonly content: GeneratedContent,
    private readonly images: Images,
  ) {
    this.dom = environment.dom;
    this.boxes = new Array(this.dom.size);
  }

  /** Gives a box the children that its node has now. */
  fill(box: Box, depth: number): void {
    const { dom } = this;
    const children: Child[] = [];
    if (box.node === this.document) this.addChildren(box.node, box.style, box, children, 0);
    else if (dom.tag(box.node) === 'img') children.push(...brokenImageContent(dom, box));
    else if (box.kind === 'replaced') this.addForeignObjects(box.node, box, children, depth);
    else if (!skipsContents(box.style)) this.addContents(box.node, box.style, box, children, depth);
    // A copy has no spare room, and most boxes have only a child or two.
    if (children.length > 0 || box.children.length > 0) adopt(box, children.slice());
    // Anonymous boxes leave some white space out, and a table column has no content.
    for (const child of children) if (child.parent === null) this.release(child);
  }

  private addContents(element: NodeId, style: ComputedStyle, box: Box, children: Child[], depth: number): void {
    if (style.display === 'list-item') this.addMarker(element, style, box, children);
    this.addGenerated(element, 'before', children);
    if (depth < MAX_DEPTH) this.addChildren(element, style, box, children, depth);
    this.addGenerated(element, 'after', children);
  }

  private addChildren(parent: NodeId, style: ComputedStyle, box: Box, children: Child[], depth: number): void {
    const { dom } = this;
    const tag = dom.tag(parent);
    if (
      tag === 'select' ||
      (tag.startsWith('opt') && selectOf(dom, parent) && this.addLabel(parent, style, box, children))
    ) {
      for (let node = dom.firstChild(parent); node; node = dom.nextSibling(node))
        if (/^(option|optgroup|hr)$/.test(dom.tag(node))) this.addElement(node, box, children, depth + 1);
      return;
    }
    const summary = tag === 'details' ? childWithTag(dom, parent, 'summary') : NONE;
    if (summary) this.addElement(summary, box, children, depth + 1);
    if (onlyShownChild(dom, this.styles, parent) !== undefined) return;
    for (let node = firstFlatChild(dom, parent); node; node = nextFlatSibling(dom, node)) {
      if (dom.isElement(node)) {
        if (node !== summary) this.addElement(node, box, children, depth + 1);
      } else if (isText(dom, node)) this.addText(node, style, box, children);
    }
  }

  /** What an option or a group of them shows of itself in a list box. Returns whether that replaces its text. */
  private addLabel(element: NodeId, style: ComputedStyle, box: Box, children: Child[]): boolean {
    const { dom } = this;
    const label = dom.attribute(element, 'label') ?? '';
    const isGroup = dom.tag(element) === 'optgroup';
    const text = (dom.tag(dom.parent(element)) === 'optgroup' ? '\u00a0'.repeat(4) : '') + label;
    if (isGroup) children.push(wrap(box, [new TextBox(NONE, style, label)], GROUP_LABEL));
    else if (text) children.push(new TextBox(NONE, style, text));
    return isGroup || label !== '';
  }

  private addForeignObjects(parent: NodeId, svg: Box, children: Child[], depth: number): void {
    const { dom } = this;
    for (let node = dom.firstChild(parent); node && depth < MAX_DEPTH; node = dom.nextSibling(node)) {
      if (!isForeignObject(dom, node)) {
        const count = children.length;
        if (dom.firstChild(node) && !UNRENDERED_IN_SVG.test(dom.localName(node)))
          this.addForeignObjects(node, svg, children, depth + 1);
        if (children.length > count && this.styles.computed(node).display === 'none') children.length = count;
        continue;
      }
      this.hasForeignObjects = true;
      if (this.styles.computed(node).display !== 'contents') this.addElement(node, svg, children, depth + 1);
      (this.boxes[node] as Box | undefined)?.note({ drawing: foreignTransform(this.styles, svg, node) });
    }
  }

  private addText(node: NodeId, style: ComputedStyle, box: Box, children: Child[]): void {
    const data = this.dom.data(node);
    if (data === '' || (collapsesAway(data, style) && !followsInline(box, children))) return;
    const known = this.boxes[node];
    const text =
      known?.style === style
        ? known
        : new TextBox(node, style, style.textTransform === 'none' ? data : transformText(data, style));
    this.boxes[node] = text;
    children.push(text);
  }

  private addElement(element: NodeId, parent: Box, children: Child[], depth: number): void {
    const known = this.boxes[element];
    if (known !== undefined) {
      children.push(known);
      return;
    }
    const style = this.styles.computed(element);
    if (!isDisplayed(this.dom, element, style)) return;
    if (style.display === 'contents') {
      this.addContents(element, style, parent, children, depth);
      return;
    }
    const box = this.create(element, style, depth);
    this.boxes[element] = box;
    if (box.kind === 'replaced' ? this.dom.tag(element) === '' : box.kind !== 'break') this.fill(box, depth);
    children.push(box);
  }

  private create(element: NodeId, own: ComputedStyle, depth: number): Box {
    const { dom, environment } = this;
    const tag = dom.tag(element);
    const natural = isReplaced(dom, element) ? naturalOf(environment, element, own, this.images) : undefined;
    // Alternative text on a line is a block of its own size, whatever size the image was given.
    let style = tag === 'img' && !natural && own.display === 'inline' ? overriddenStyle(own, UNSIZED) : own;
    if ((natural || tag === 'button') && own.display.startsWith('table-')) {
      style = overriddenStyle(own, natural?.replaced ? 'display:block' : 'display:inline-block');
    }
    if (depth === 1) style = this.withPrincipalWritingMode(style);
    let kind: Kind = kindOf(style);
    let flags = flagsOf(style);
    if (natural) {
      kind = isListBox(dom, element) ? 'flow' : 'replaced';
      flags = (flags & Flag.InlineLevel) | Flag.Independent | Flag.ShrinksToFit | (kind === 'flow' ? Flag.ListBox : 0);
    } else if (tag === '' && isForeignObject(dom, element)) {
      kind = 'flow';
      flags = Flag.Independent;
    } else if (tag === 'br' || tag === 'wbr') {
      kind = 'break';
      flags = Flag.InlineLevel | (tag === 'wbr' ? Flag.SoftBreak : 0);
    } else if (tag === 'button' || tag === 'fieldset' || tag === 'legend') {
      const holdsItems = (kind === 'flex' || kind === 'grid') && tag !== 'fieldset';
      if (!holdsItems && !style.display.startsWith('table-')) kind = 'flow';
      flags |=
        Flag.Independent |
        (tag === 'fieldset' ? Flag.Fieldset : Flag.ShrinksToFit) |
        (tag === 'button' ? Flag.Button : 0);
    }
    if (tag === 'img') flags |= Flag.Independent;
    if (kind === 'flow' && isEditingHost(dom, element)) flags |= Flag.Marked;
    if (depth <= 2) flags |= this.viewportFlags(element, style, depth);
    if (environment.quirks && style.display === 'table-cell') flags |= Flag.Quirky;
    if (style.position !== 'static' && dom.document(element).topLayer.includes(element)) flags |= Flag.TopLayer;
    const box = new Box(environment, element, style, kind, flags);
    if (box.isScrollContainer) box.flags |= Flag.Independent;
    if (natural) box.note({ natural });
    if (natural?.bare) overrideEdges(box, undefined, false);
    return box;
  }

  /** https://drafts.csswg.org/css-writing-modes/#principal-flow */
  private withPrincipalWritingMode(root: ComputedStyle): ComputedStyle {
    const body = bodyOf(this.dom, this.document);
    const { writingMode } = body ? this.styles.computed(body) : root;
    return writingMode === root.writingMode ? root : overriddenStyle(root, `writing-mode:${writingMode}`);
  }

  /** The root element and the body stand in for the viewport in several ways. */
  private viewportFlags(element: NodeId, style: ComputedStyle, depth: number): number {
    const { dom, environment } = this;
    const fills = environment.quirks ? Flag.FillsViewport : 0;
    if (depth === 1) return Flag.Independent | Flag.LendsOverflow | fills;
    if (element !== bodyOf(dom, this.document)) return 0;
    const root = this.styles.computed(dom.parent(element));
    const lends =
      root.overflowX === 'visible' && root.overflowY === 'visible' && root.contain === 0 && style.contain === 0;
    return (lends ? Flag.LendsOverflow : 0) | fills | (environment.quirks ? Flag.Quirky : 0);
  }

  private addGenerated(element: NodeId, pseudo: 'before' | 'after', children: Child[]): void {
    const style = this.styles.generated(element, pseudo);
    if (!style) return;
    const text = this.content.text(element, pseudo);
    const contents: Child[] = text === '' ? [] : [new TextBox(NONE, style, transformText(text, style))];
    if (style.display === 'contents') {
      children.push(...contents);
      return;
    }
    const flags = flagsOf(style) | (pseudo === 'before' ? Flag.Before : Flag.After);
    const box = new Box(this.environment, element, style, kindOf(style), flags);
    if (box.isScrollContainer) box.flags |= Flag.Independent;
    const image = this.images.generated(box);
    adopt(box, image ? [image, ...contents] : contents);
    if (this.content.counts(style)) this.counting.set(box, text);
    children.push(box);
  }

  private addMarker(element: NodeId, style: ComputedStyle, item: Box, children: Child[]): void {
    if (style.listStyleType === 'none') return;
    if (style.listStylePosition === 'outside') {
      item.flags |= Flag.Marked;
      return;
    }
    const text = this.content.text(element, 'marker');
    const markerStyle = this.styles.computed(element, 'marker');
    const marker = new Box(this.environment, element, markerStyle, 'inline', Flag.InlineLevel | Flag.Marker);
    adopt(marker, [new TextBox(NONE, markerStyle, text, symbolWidth(style))]);
    this.counting.set(marker, text);
    children.push(marker);
  }

  /** Forgets the boxes of a subtree that is no longer shown, apart from those that have moved elsewhere. */
  release(child: Child): void {
    if (this.boxes[child.node] === child) this.boxes[child.node] = undefined;
    child.parent = null;
    if (child instanceof TextBox) return;
    if (child.is(PSEUDO)) this.counting.delete(child);
    for (const inner of child.children) if (inner.parent === child) this.release(inner);
  }
}

/** Whether white space here could stand between two things on a line. */
function followsInline(box: Box, children: readonly Child[]): boolean {
  for (let i = children.length - 1; i >= 0; i--) {
    const child = children[i];
    if (child instanceof TextBox || child.is(Flag.InlineLevel)) return true;
    if (!child.traits.outOfFlow && !child.traits.floating) return false;
    // One space is all that a long row of floats could need.
    if (i < children.length - 8) return false;
  }
  return box.kind === 'inline';
}
