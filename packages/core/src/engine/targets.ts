// Finds the element that an action means, and says why if it cannot be acted on.
import { parseSelector, querySelectorAll } from '@lb/css';
import {
  type Dom,
  findElement,
  flatParent,
  followingShadowIncluding,
  isDisabled,
  labeledControl,
  labelsOf,
  NONE,
  type NodeId,
  State,
} from '@lb/dom';
import {
  type AccessibilityTree,
  elementOfRef,
  elementsWithText,
  type PageSource,
  readLine,
  refOf,
  roleOf,
  type SemanticNode,
  standInOf,
} from '@lb/semantic';
import { LbError } from '../model/errors.js';
import type { Locator, RoleTarget } from './commands.js';
import { compileSelector } from './selecting.js';

const CANDIDATES_SHOWN = 5;

export const isRef = (text: string): boolean => /^@?e\d+$/.test(text);

export function describeLocator(locator: Locator): string {
  if (typeof locator === 'string') return isRef(locator) ? locator.replace('@', '') : `'${locator}'`;
  const { role, name } = locator;
  return name === undefined ? role : `${role} ${typeof name === 'string' ? JSON.stringify(name) : name}`;
}

/** A page as it stands, and the questions that an action asks of it. It lasts for one read. */
export class Targets {
  readonly dom: Dom;
  private nodes: Map<NodeId, SemanticNode> | undefined;
  private built: AccessibilityTree | undefined;
  /** Every document and shadow root, with the frame element that each document is in. */
  private walked: Map<NodeId, NodeId> | undefined;

  constructor(
    readonly source: PageSource,
    private readonly build: () => AccessibilityTree,
  ) {
    this.dom = source.dom;
  }

  get tree(): AccessibilityTree {
    this.built ??= this.build();
    return this.built;
  }

  find(locator: Locator): NodeId {
    if (typeof locator === 'string' && isRef(locator)) return this.findRef(locator);
    const all = typeof locator === 'string' ? this.findLineOrSelector(locator) : this.findRole(locator);
    if (all.length === 0) throw new LbError('NO_MATCH', `nothing matches ${describeLocator(locator)}`);
    const shown = all.length > 1 ? all.filter((element) => this.isVisible(element)) : all;
    if (shown.length === 1) return shown[0];
    const candidates = shown.length > 0 ? shown : all;
    const listed = candidates.slice(0, CANDIDATES_SHOWN).map((element) => this.describe(element));
    const more = candidates.length > CANDIDATES_SHOWN ? ' and more' : '';
    throw new LbError(
      'AMBIGUOUS',
      `${describeLocator(locator)} matches ${candidates.length} elements: ${listed.join(', ')}${more}`,
    );
  }

  /** Matches in the top document, or if there is none, in its shadow trees and frames. */
  select(selector: string): NodeId[] {
    const { dom, source } = this;
    const list = compileSelector(selector);
    const own = querySelectorAll(dom, source.document, list);
    return own.length > 0 ? own : [...this.roots.keys()].flatMap((root) => querySelectorAll(dom, root, list));
  }

  /** A label stands for its control. */
  findControl(locator: Locator): NodeId {
    const element = this.find(locator);
    return (this.dom.tag(element) === 'label' && labeledControl(this.dom, element)) || element;
  }

  /** The element that keys go to, in whichever frame or shadow tree. */
  focused(): NodeId {
    const { dom } = this;
    const found = [...this.roots.keys()].map((root) =>
      findElement(dom, root, (each) => dom.hasState(each, State.Focus)),
    );
    return found.findLast(Boolean) ?? NONE;
  }

  /** Whether the tree shows an element as something to act on, or as a dialog. */
  hasMeaning(element: NodeId): boolean {
    const node = this.nodeOf(element);
    return !!node && node.role !== 'generic' && (!!node.ref || /dialog$/.test(node.role));
  }

  holds(element: NodeId, tag: string): boolean {
    return findElement(this.dom, element, (each) => this.dom.tag(each) === tag) !== NONE;
  }

  describe(element: NodeId): string {
    const { dom } = this;
    const { role, name } = this.nodeOf(element) ?? { role: roleOf(dom, element), name: '' };
    const id = dom.attribute(element, 'id');
    const what = name
      ? `${role} ${JSON.stringify(name)}`
      : `<${dom.localName(element)}${id ? ` id=${JSON.stringify(id)}` : ''}>`;
    return `${what} [ref=${refOf(dom, element)}]`;
  }

  /** How to find an element again by role and name, if the tree shows it. */
  portable(element: NodeId): RoleTarget | undefined {
    const node = this.nodeOf(element);
    if (!node) return undefined;
    const { role, name } = node;
    const alike = this.tree.findByRole(role, name);
    return alike.length > 1 ? { role, name, nth: alike.indexOf(node) } : { role, name };
  }

  isVisible(element: NodeId): boolean {
    return this.whyHidden(element) === undefined;
  }

  /** What a pointer should go to: the element, or what stands in for a control that is styled out of sight. */
  reachable(element: NodeId): NodeId {
    const handles = [standInOf(this.source, element), element, ...labelsOf(this.dom, element)];
    const handle = handles.find((each) => each && this.isVisible(each));
    if (!handle) throw this.refuse('NOT_VISIBLE', element, `is not visible: ${this.whyHidden(element)}`);
    for (let each = handle; each; each = this.containerOf(each)) {
      const layout = this.source.layoutOf?.(this.dom.owner(each));
      const cover = layout?.hasGeometry ? layout.coveredBy(each) : NONE;
      if (cover) this.checkHit(each === handle ? element : each, cover);
    }
    return handle;
  }

  /** Throws unless a click on `hit` gets to the element. */
  checkHit(element: NodeId, hit: NodeId): void {
    const { dom } = this;
    const standIn = standInOf(this.source, element);
    const receiver = this.receiverOf(element);
    let shown = NONE;
    for (let each = hit; each; each = flatParent(dom, each) || this.containerOf(each)) {
      if (each === receiver || each === standIn || (dom.tag(each) === 'label' && labeledControl(dom, each) === element))
        return;
      if (!shown && this.nodeOf(each)?.ref) shown = each;
    }
    throw this.refuse('COVERED', element, `is covered by ${this.describe(shown || hit)}, which would take the click`);
  }

  checkEnabled(element: NodeId): void {
    const { dom } = this;
    for (let each = element; dom.isElement(each); each = flatParent(dom, each)) {
      const isOff = isDisabled(dom, each) && (each === element || dom.tag(each) !== 'fieldset');
      if (isOff || dom.attribute(each, 'aria-disabled') === 'true')
        throw this.refuse('DISABLED', element, 'is disabled');
      if (dom.hasAttribute(each, 'inert')) throw this.refuse('DISABLED', element, 'is inert');
    }
  }

  refuse(code: string, element: NodeId, why: string): LbError {
    return new LbError(code, `${this.describe(element)} ${why}`);
  }

  /** A caption that lets the pointer through, as on a diagram's box, is clicked on what it lies on. A control never is. */
  private receiverOf(element: NodeId): NodeId {
    const { dom } = this;
    const layout = this.source.layoutOf?.(dom.owner(element));
    let each = element;
    while (dom.isElement(each) && layout?.resolvedValue?.(each, 'pointer-events') === 'none' && !this.hasMeaning(each))
      each = flatParent(dom, each);
    const isPage = !dom.isElement(each) || /^(html|body)$/.test(dom.tag(each));
    return isPage ? element : each;
  }

  private nodeOf(element: NodeId): SemanticNode | undefined {
    this.nodes ??= new Map(this.tree.nodes().map((node) => [node.element, node]));
    return this.nodes.get(element);
  }

  /** What is transparent can still be clicked, as the real input under a styled one is. */
  private whyHidden(element: NodeId): string | undefined {
    for (let each = element; each; each = this.containerOf(each)) {
      const hidden = this.source.layoutOf?.(this.dom.owner(each)).hiddenBy(each);
      if (!hidden || hidden.reason === 'opacity') continue;
      const cause =
        hidden.element === element || !hidden.element
          ? ''
          : ` of the <${this.dom.localName(hidden.element)}> around it`;
      return `the cause is ${hidden.reason}${cause}`;
    }
    return undefined;
  }

  private containerOf(node: NodeId): NodeId {
    const document = this.dom.owner(node);
    return document === this.source.document ? NONE : (this.roots.get(document) ?? NONE);
  }

  private get roots(): Map<NodeId, NodeId> {
    if (this.walked) return this.walked;
    const { dom, source } = this;
    const roots = new Map([[source.document, NONE]]);
    for (const root of roots.keys()) {
      if (dom.owner(root) !== root) continue;
      for (let node = root; node; node = followingShadowIncluding(dom, node, root)) {
        if (dom.shadowRoot(node)) roots.set(dom.shadowRoot(node), NONE);
        const inner = /^(i?frame|object|embed)$/.test(dom.tag(node)) && source.frameDocument?.(node);
        if (inner) roots.set(inner, node);
      }
    }
    this.walked = roots;
    return roots;
  }

  private findRef(ref: string): NodeId {
    const { dom } = this;
    const element = elementOfRef(dom, ref);
    const document = dom.owner(element);
    if (element && dom.isConnected(element) && (document === this.source.document || this.roots.has(document)))
      return element;
    const why = element
      ? 'its element has been removed from the page'
      : 'it names nothing in the document that is shown now';
    throw new LbError('STALE_REF', `${describeLocator(ref)} is stale: ${why}; read the tree again`);
  }

  /** What could be either, as `table` could, is a selector if it matches as one. */
  private findLineOrSelector(text: string): NodeId[] {
    const line = readLine(text);
    if (!line) return this.select(text);
    const selected = line.mayBeSelector && parseSelector(text) ? this.select(text) : [];
    if (selected.length > 0) return selected;
    const nodes = this.tree.findByLine(text);
    const words = line.role === 'text' || !line.role ? (line.value ?? line.name) : undefined;
    return nodes.length === 0 && words ? elementsWithText(this.source, words) : nodes.map(({ element }) => element);
  }

  private findRole({ role, name, nth }: RoleTarget): NodeId[] {
    const elements = this.tree.findByRole(role, name).map(({ element }) => element);
    return nth === undefined ? elements : elements.slice(nth, nth + 1);
  }
}
