import {
  filterElements,
  findElement,
  isDisabled,
  isText,
  labeledControl,
  NONE,
  type NodeId,
  nextFlatSibling,
  optionLabel,
  optionsOf,
  State,
  selectedOptions,
} from '@lb/dom';
import { NAMED_BY_CONTENT, nameOf } from '../aria/name.js';
import { CONTROL_ROLES, isEditingHost, roleOf, words } from '../aria/role.js';
import { shownValue, statesOf } from '../aria/states.js';
import { InlineText, oneLine, shorten } from '../plain-text.js';
import { isInline, MAX_DEPTH, Reader } from '../reader.js';
import { refOf } from '../refs.js';
import type { PageSource, Style, ViewOptions } from '../source.js';
import { isDataTable } from '../tables.js';
import { coverOf, markCovers } from './covers.js';
import { liftWrappers } from './grouping.js';
import {
  createNode,
  flatText,
  LONGEST_NAME,
  type SemanticChild,
  type SemanticNode,
  WRAPPER,
  withoutText,
} from './node.js';
import { drawnText, editorAround, isWorkedUnseen } from './visibility.js';

/** Roles that add nothing to the text inside them. */
const LIFTED =
  words(`caption code definition deletion document emphasis generic insertion mark math none paragraph rowgroup
  separator strong subscript superscript term time`);
const TABLES = words('table grid treegrid');
const CELLS = words('cell gridcell columnheader rowheader');
/** Roles that are worth a line even with nothing inside. */
const SELF_SUFFICIENT = words('iframe image meter progressbar tooltip');

class TreeBuilder {
  readonly covers = new Map<SemanticNode, NodeId>();
  private out: SemanticChild[] = [];
  private readonly text = new InlineText();
  private depth = 0;
  private controls = 0;
  private inControl = false;
  private inDataTable = false;

  constructor(private reader: Reader) {}

  document(reader: Reader): SemanticChild[] {
    const outer = this.reader;
    const { dom, document, roots } = reader;
    // A modal dialog makes the rest of its document inert.
    const modal = dom.document(document).topLayer.findLast((element) => dom.hasState(element, State.Modal));
    this.reader = reader;
    const content = this.collect(() => {
      for (const root of modal && roots[0] === document ? [modal] : roots) {
        if (root === document) this.children(root, null);
        else this.element(root);
        this.flush();
      }
    });
    this.reader = outer;
    return content;
  }

  private flush(): void {
    const text = this.text.take();
    if (text) this.out.push(text);
  }

  private collect(fill: () => void): SemanticChild[] {
    this.flush();
    const outer = this.out;
    const inner: SemanticChild[] = [];
    this.out = inner;
    fill();
    this.flush();
    this.out = outer;
    return inner;
  }

  private children(parent: NodeId, style: Style | null): void {
    const { reader } = this;
    if (this.depth >= MAX_DEPTH) return;
    this.depth++;
    for (let child = reader.firstChild(parent); child; child = nextFlatSibling(reader.dom, child)) {
      if (reader.dom.isElement(child)) this.element(child);
      else if (isText(reader.dom, child)) this.text.add(reader.shownText(child, style), style);
    }
    this.depth--;
  }

  private element(element: NodeId): void {
    const { reader } = this;
    const { dom } = reader;
    const tag = dom.tag(element);
    if (dom.attribute(element, 'aria-hidden') === 'true' && tag !== 'body' && tag !== 'html') return;
    const style = reader.styleOf(element) ?? (tag === 'input' ? reader.layout.style(element) : null);
    if (!style || style.interactivity === 'inert' || dom.hasAttribute(element, 'inert')) return;
    const role = this.roleInContext(element);
    if (tag === 'br') this.flush();
    else if (!LIFTED.has(role) || isEditingHost(dom, element)) this.node(element, role, style);
    else if (this.isNaming(element)) this.out.push(...withoutText(this.collect(() => this.children(element, style))));
    else if (!this.inControl && this.isClickable(element)) this.clickable(element, style);
    else this.wrapper(element, style);
  }

  private roleInContext(element: NodeId): string {
    const { dom } = this.reader;
    const ownRole = roleOf(dom, element);
    const tag = dom.tag(element);
    if ((tag === 'object' || tag === 'embed') && this.reader.frame(element)) return 'iframe';
    // As in Chromium, an anchor that listens for clicks is a link even without an address.
    const isScriptedLink = ownRole === 'generic' && tag === 'a' && this.isClickable(element);
    const role = isScriptedLink ? 'link' : ownRole;
    if (role === 'row' || CELLS.has(role)) return this.inDataTable ? role : 'generic';
    if (role === 'table' && tag === 'table' && !isDataTable(dom, element)) return 'generic';
    // A drawing with no name may still hold text and links.
    return role === 'image' && !tag && !nameOf(this.reader, element, false).name ? 'generic' : role;
  }

  /** Whether an element's text is already given as the name of another. */
  private isNaming(element: NodeId): boolean {
    const { dom } = this.reader;
    const tag = dom.tag(element);
    let named = NONE;
    if (tag === 'label') named = labeledControl(dom, element);
    else if (tag === 'legend' && dom.tag(dom.parent(element)) === 'fieldset') named = dom.parent(element);
    else if (tag === 'caption' && this.inDataTable) named = dom.parent(element);
    if (!named || ['aria-label', 'aria-labelledby', 'aria-hidden'].some((name) => dom.hasAttribute(named, name)))
      return false;
    if (nameOf(this.reader, element, true).name.length > LONGEST_NAME) return false;
    return this.reader.isShown(named) || isWorkedUnseen(this.reader, named);
  }

  private isClickable(element: NodeId): boolean {
    const { dom, source } = this.reader;
    const tag = dom.tag(element);
    if (tag === 'html' || tag === 'body') return false;
    return source.listensForClicks?.(element) || dom.hasAttribute(element, 'onclick');
  }

  private wrapper(element: NodeId, style: Style): void {
    if (isInline(style.display)) {
      const isBoxed = style.display.startsWith('inline-');
      if (isBoxed) this.text.space();
      this.children(element, style);
      if (isBoxed) this.text.space();
      return;
    }
    this.flush();
    const { controls, out } = this;
    const start = out.length;
    this.children(element, style);
    this.flush();
    if (this.controls > controls) out.push(createNode(WRAPPER, element, out.splice(start)));
  }

  /** An element that only a listener makes a control. One that holds controls or much text is probably delegating. */
  private clickable(element: NodeId, style: Style): void {
    const { controls } = this;
    const content = this.collect(() => this.children(element, style));
    const node = createNode(WRAPPER, element, content);
    this.out.push(node);
    if (this.controls === controls + 1 && isOneControl(content)) return;
    const isPlain = this.controls === controls && flatText(content).length <= LONGEST_NAME;
    if (!(isPlain || style.cursor === 'pointer') || !this.reader.isShown(element)) return;
    node.role = 'generic';
    this.name(node, isPlain);
    this.makeControl(node, true);
    node.states.clickable = true;
  }

  private node(element: NodeId, role: string, style: Style): void {
    const { reader, inControl, inDataTable, controls } = this;
    const { dom } = reader;
    const node = createNode(role, element, []);
    const isControl = CONTROL_ROLES.has(role) || isEditingHost(dom, element);
    const isOnView = style.display !== 'none' && reader.isShown(element);
    const isShown = isOnView || (isControl && isWorkedUnseen(reader, element));
    this.flush();
    const editor = role === 'textbox' ? editorAround(reader, element) : NONE;
    if (isControl && isShown) this.makeControl(node, isOnView && !editor);
    this.inControl ||= isControl;
    if (TABLES.has(role)) this.inDataTable = true;
    else if (CELLS.has(role)) this.inDataTable = false;
    node.children = this.content(element, style, isShown);
    this.inControl = inControl;
    this.inDataTable = inDataTable;
    if (!isShown && node.children.length === 0 && !CELLS.has(role)) return;
    this.out.push(node);
    if (!isShown && style.visibility !== 'visible') node.role = WRAPPER;
    if (node.role === WRAPPER) return;
    if (isControl && !isShown) this.makeControl(node, false);
    node.states = statesOf(dom, element, role);
    if (!isControl && !inControl && isOnView && this.isClickable(element)) {
      if (this.controls === controls || style.cursor === 'pointer') this.makeControl(node, true);
      if (node.ref) node.states.clickable = true;
    }
    if (CELLS.has(role)) return;
    if (role === 'row') compactRow(node);
    else this.name(node, NAMED_BY_CONTENT.has(role));
    node.value ||= (editor && drawnText(reader, editor)) || shownValue(dom, element) || undefined;
    node.url = role.endsWith('link') || role.startsWith('doc-') ? reader.target(element) : undefined;
    if (reader.options.geometry) node.box = reader.boxOf(element) ?? undefined;
    const saysSomething = role === 'heading' || (node.name && SELF_SUFFICIENT.has(role));
    if (!node.ref && !node.value && node.children.length === 0 && !saysSomething) this.out.pop();
    if (dom.tag(element) === 'img') this.imageMap(element);
  }

  private content(element: NodeId, style: Style, isShown: boolean): SemanticChild[] {
    const frame = this.reader.frame(element);
    if (frame) return this.document(frame);
    if (this.reader.dom.tag(element) === 'select') return isShown ? this.options(element) : [];
    return this.collect(() => this.children(element, style));
  }

  private name(node: SemanticNode, byContent: boolean): void {
    const { name, fromContent } = nameOf(this.reader, node.element, byContent);
    node.name = shorten(name, LONGEST_NAME);
    const repeatsName = fromContent || (node.children.length === 1 && node.children[0] === name);
    if (repeatsName && name.length <= LONGEST_NAME) node.children = withoutText(node.children);
  }

  private makeControl(node: SemanticNode, mayBeCovered: boolean): void {
    const { reader } = this;
    this.controls++;
    node.ref = refOf(reader.dom, node.element);
    if (reader.options.geometry) node.box = reader.boxOf(node.element) ?? undefined;
    const cover = mayBeCovered && coverOf(reader, node.element);
    if (cover) this.covers.set(node, cover);
  }

  private options(select: NodeId): SemanticNode[] {
    const { dom } = this.reader;
    const selected = new Set(selectedOptions(dom, select));
    const listed = optionsOf(dom, select).filter(
      (option) => selected.has(option) || !dom.hasAttribute(option, 'hidden'),
    );
    return listed.map((option) => {
      const node = createNode('option', option, [], oneLine(optionLabel(dom, option)));
      if (selected.has(option)) node.states.selected = true;
      if (isDisabled(dom, option)) node.states.disabled = true;
      return node;
    });
  }

  private imageMap(image: NodeId): void {
    const { dom } = this.reader;
    const name = dom.attribute(image, 'usemap')?.replace(/^#/, '');
    const isMap = (map: NodeId) =>
      dom.tag(map) === 'map' && (dom.attribute(map, 'name') ?? dom.attribute(map, 'id')) === name;
    const map = name ? findElement(dom, dom.owner(image), isMap) : NONE;
    for (const area of filterElements(dom, map, (each) => dom.tag(each) === 'area' && roleOf(dom, each) === 'link')) {
      const link = createNode('link', area, [], nameOf(this.reader, area, false).name);
      link.url = this.reader.target(area);
      this.makeControl(link, false);
      this.out.push(link);
    }
  }
}

/** A listener round a control and nothing else, as on a custom element, is part of that control. */
function isOneControl([only, other]: readonly SemanticChild[]): boolean {
  if (other !== undefined || typeof only !== 'object') return false;
  return only.role === WRAPPER ? isOneControl(only.children) : !!only.ref;
}

/** Writes a row's cells on its own line, and keeps only their controls below it. */
function compactRow(row: SemanticNode): void {
  const unwrap = (child: SemanticChild): SemanticChild[] =>
    typeof child !== 'string' && child.role === WRAPPER ? child.children.flatMap(unwrap) : [child];
  const cells = row.children.flatMap(unwrap);
  // A grid may have handles for resizing between its cells.
  const columns = cells.filter((cell) => typeof cell === 'string' || CELLS.has(cell.role) || flatText([cell]));
  const texts = columns.map((cell) => flatText([cell]).replaceAll('|', '\\|'));
  if (texts.some(Boolean)) row.value = texts.join(' | ');
  if (columns.every((cell) => typeof cell !== 'string' && cell.role === 'columnheader')) row.states.header = true;
  row.children = withoutText(cells);
}

/** What is on a page and what can be acted on, with hidden things left out and wrappers lifted away. */
export function semanticTree(source: PageSource, options: ViewOptions = {}): SemanticChild[] {
  const reader = new Reader(source, options);
  const builder = new TreeBuilder(reader);
  const tree = liftWrappers(builder.document(reader));
  markCovers(reader, tree, builder.covers);
  return tree;
}
