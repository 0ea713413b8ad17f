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
import { childrenInTree } from '../aria/ownership.js';
import { ariaOf, CONTROL_ROLES, isEditingHost, roleOf, words } from '../aria/role.js';
import { shownValue, statesOf } from '../aria/states.js';
import { languageOf } from '../inline/code.js';
import { formulaOf } from '../inline/formula.js';
import { isMarked, struck, writeMarked } from '../inline/marks.js';
import { hintOf } from '../inline/pictures.js';
import { InlineText, oneLine, shorten } from '../plain-text.js';
import { isInline, MAX_DEPTH, Reader } from '../reader.js';
import { refOf } from '../refs.js';
import type { PageSource, Style, ViewOptions } from '../source.js';
import { isDataTable } from '../tables/data-table.js';
import { CELLS, type Grid, gridOf, TABLES } from '../tables/grid.js';
import { bylineOf } from '../views/masthead.js';
import { Clicks } from './clicks.js';
import { coverOf, markCovers } from './covers.js';
import { liftWrappers } from './grouping.js';
import {
  allNodes,
  createNode,
  flatText,
  LONGEST_NAME,
  type SemanticChild,
  type SemanticNode,
  WRAPPER,
  withoutText,
} from './node.js';
import { compactRow } from './rows.js';
import { drawnText, editorAround, isWorkedUnseen, textWithUnseenTwin } from './visibility.js';

/** Roles that add nothing to the text inside them. */
const LIFTED =
  words(`caption code definition deletion document emphasis generic insertion mark math none paragraph rowgroup
  separator strong subscript superscript term time`);
/** Roles that are often no more than an icon. */
const ICONIC = words('button generic link menuitem tab');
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
  private grid: Grid | undefined;
  /** What the cells so far have said, for the rows that they span. */
  private readonly cellTexts = new Map<NodeId, string>();
  private readonly clicks: Clicks;

  constructor(private reader: Reader) {
    this.clicks = new Clicks(reader.source);
  }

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
    if (style && isMarked(reader, parent, style))
      writeMarked(reader, this.text, parent, style, () => this.eachChild(parent, style));
    else this.eachChild(parent, style);
    this.depth--;
  }

  private eachChild(parent: NodeId, style: Style | null): void {
    const { reader } = this;
    if (reader.mayHaveOwners) for (const child of childrenInTree(reader, parent)) this.child(child, style);
    else
      for (let child = reader.firstChild(parent); child; child = nextFlatSibling(reader.dom, child))
        this.child(child, style);
  }

  private child(node: NodeId, style: Style | null): void {
    const { reader } = this;
    if (reader.dom.isElement(node)) this.element(node);
    else if (isText(reader.dom, node)) this.text.add(reader.shownText(node, style), style);
  }

  private element(element: NodeId): void {
    const { reader } = this;
    const { dom } = reader;
    const tag = dom.tag(element);
    const isMuted = ariaOf(dom, element, 'aria-hidden') === 'true' && tag !== 'body' && tag !== 'html';
    if (isMuted && !this.inControl) this.text.add(textWithUnseenTwin(reader, element));
    if (isMuted) return;
    const style = reader.styleOf(element) ?? (tag === 'input' ? reader.layout.style(element) : null);
    if (!style || style.interactivity === 'inert' || dom.hasAttribute(element, 'inert')) return;
    const role = this.roleInContext(element);
    const formula = CONTROL_ROLES.has(role) ? undefined : formulaOf(reader, element);
    const language = tag === 'pre' && !this.inControl && languageOf(dom, element);
    if (tag === 'br') this.flush();
    else if (formula !== undefined) this.text.add(formula.startsWith('$$') ? ` ${formula} ` : formula);
    else if (!LIFTED.has(role) || isEditingHost(dom, element)) this.node(element, role, style);
    else if (this.isNaming(element)) this.out.push(...withoutText(this.collect(() => this.children(element, style))));
    else if (!this.inControl && this.isClickable(element)) this.clickable(element, style);
    else if (language) this.code(element, style, language);
    else this.wrapper(element, style);
  }

  private code(element: NodeId, style: Style, language: string): void {
    const node = createNode(
      'code',
      element,
      this.collect(() => this.children(element, style)),
    );
    node.states.language = language;
    if (node.children.length > 0) this.out.push(node);
  }

  private roleInContext(element: NodeId): string {
    const { dom } = this.reader;
    const ownRole = roleOf(dom, element);
    const tag = dom.tag(element);
    if ((tag === 'object' || tag === 'embed') && this.reader.frame(element)) return 'iframe';
    // As in Chromium, an anchor that listens for clicks is a link even without an address.
    const isScriptedLink = ownRole === 'generic' && tag === 'a' && this.clicks.isHeardBy(element);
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
    return this.clicks.isHeardBy(element) || this.clicks.isDelegated(this.reader, element);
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
    if (!this.clicks.isHeardBy(element) && holdsOwnTarget(content)) return;
    node.role = 'generic';
    this.name(node, isPlain);
    this.makeControl(node, true);
    node.states.clickable = true;
    this.hint(node);
  }

  private node(element: NodeId, role: string, style: Style): void {
    const { reader, inControl, inDataTable, controls, grid } = this;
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
    if (TABLES.has(role)) this.grid = gridOf(reader, element);
    node.children = this.content(element, style, isShown);
    this.grid = grid;
    this.inControl = inControl;
    this.inDataTable = inDataTable;
    if (!isShown && node.children.length === 0 && !CELLS.has(role)) return;
    this.out.push(node);
    if (!isShown && style.visibility !== 'visible') node.role = WRAPPER;
    if (node.role === WRAPPER) return;
    if (isControl && !isShown) this.makeControl(node, false);
    node.states = statesOf(dom, element, role);
    if (!isControl && !inControl && isOnView && this.isClickable(element)) {
      const isTarget = this.clicks.isHeardBy(element) ? style.cursor === 'pointer' : !holdsOwnTarget(node.children);
      if (this.controls === controls || isTarget) this.makeControl(node, true);
      if (node.ref) node.states.clickable = true;
    }
    if (CELLS.has(role)) return;
    if (role === 'row') compactRow(reader, node, grid?.get(element), this.cellTexts);
    else this.name(node, NAMED_BY_CONTENT.has(role));
    node.value ||= (editor && drawnText(reader, editor)) || shownValue(dom, element) || undefined;
    node.url = role.endsWith('link') || role.startsWith('doc-') ? reader.target(element) : undefined;
    if (node.ref) this.hint(node);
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
    node.name = shorten(fromContent && this.text.isStruck ? struck(name) : name, LONGEST_NAME);
    const repeatsName = fromContent || (node.children.length === 1 && node.children[0] === name);
    if (repeatsName && name.length <= LONGEST_NAME) node.children = withoutText(node.children);
  }

  private hint(node: SemanticNode): void {
    const isMute =
      !node.name && !node.value && (ICONIC.has(node.role) || node.states.clickable) && !flatText(node.children);
    const hint = isMute && hintOf(this.reader, node.element, true);
    if (hint) node.states.hint = hint;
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

/** A card that only shows the pointer's hand is most likely there for the link in it, or for its one control. */
function holdsOwnTarget(content: readonly SemanticChild[]): boolean {
  const controls = allNodes(content).filter(({ ref }) => ref);
  return (
    controls.some(({ role, states }) => role === 'link' || states.clickable) ||
    (controls.length > 0 && !hasOwnText(content))
  );
}

const hasOwnText = (content: readonly SemanticChild[]): boolean =>
  content.some(
    (child) =>
      typeof child === 'string' || (!child.ref && (!!child.name || !!child.value || hasOwnText(child.children))),
  );

/** What is on a page and what can be acted on, with hidden things left out and wrappers lifted away. */
export function semanticTree(source: PageSource, options: ViewOptions = {}): SemanticChild[] {
  const reader = new Reader(source, options);
  const builder = new TreeBuilder(reader);
  const tree = liftWrappers(builder.document(reader));
  markCovers(reader, tree, builder.covers);
  const { masthead = {} } = options;
  const title = masthead.title && { ...createNode('heading', NONE, [], masthead.title), states: { level: '1' } };
  return [title || [], bylineOf(masthead) || [], tree].flat();
}
