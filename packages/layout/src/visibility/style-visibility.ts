import { type Dom, flatParent, isText, type NodeId, parentElement } from '@lb/dom';
import {
  type Appearances,
  isDisplayed,
  isForeignObject,
  isListBox,
  isReplaced,
  MAX_DEPTH,
  onlyShownChild,
  skipsContents,
  UNRENDERED_IN_SVG,
} from '../boxes/rendering.js';
import type { Hidden } from '../layout.js';

/** What an element passes on to its children. Most share their parent's. */
interface Inheritance {
  readonly hidden: Hidden | null;
  /** The replaced element that it is inside or is, which draws it in its own way. */
  readonly drawnBy: NodeId | null;
}

const SHOWN: Inheritance = { hidden: null, drawnBy: null };
/** Replaced elements whose children show in some way. */
const SHOWS_CHILDREN = new Set(['', 'select', 'textarea', 'canvas']);

/** What style alone says about whether nodes show. Each answer is kept until something changes. */
export class StyleVisibility {
  private states = new Map<NodeId, Inheritance>();
  private depths = new Map<NodeId, number>();
  private version = -1;

  private unveiledTwin: StyleVisibility | undefined;

  constructor(
    readonly dom: Dom,
    private readonly document: NodeId,
    private readonly styles: Appearances,
    private readonly isUnveiled = false,
  ) {}

  /** The same rule, as if `opacity` and `visibility` hid nothing. */
  get unveiled(): StyleVisibility {
    this.unveiledTwin ??= new StyleVisibility(this.dom, this.document, this.styles, true);
    return this.unveiledTwin;
  }

  hiddenBy(node: NodeId): Hidden | null {
    const { dom } = this;
    const { hidden } = this.stateOf(node);
    if (this.isUnveiled || hidden?.reason === 'display' || hidden?.reason === 'content-visibility') return hidden;
    const element = dom.isElement(node) ? node : flatParent(dom, node);
    if (!dom.isElement(element) || this.styles.computed(element).visibility === 'visible') return hidden;
    return hidden ?? { reason: 'visibility', element: this.sourceOfVisibility(element) };
  }

  hasBox(element: NodeId): boolean {
    const { dom } = this;
    const { hidden, drawnBy } = this.stateOf(element);
    if ((hidden && hidden.reason !== 'opacity') || this.styles.computed(element).display === 'contents') return false;
    return drawnBy === null || dom.tag(drawnBy) === '';
  }

  /** The replaced element that a node is inside. */
  drawnBy(node: NodeId): NodeId | null {
    return this.stateOf(node).drawnBy;
  }

  private sourceOfVisibility(element: NodeId): NodeId {
    const { dom, styles } = this;
    const isHidden = (node: NodeId) => dom.isElement(node) && styles.computed(node).visibility !== 'visible';
    let source = element;
    while (isHidden(flatParent(dom, source))) source = flatParent(dom, source);
    return source;
  }

  private stateOf(node: NodeId): Inheritance {
    const { dom } = this;
    if (this.version !== this.styles.version) {
      this.version = this.styles.version;
      this.states = new Map();
      this.depths = new Map();
    }
    const parent = flatParent(dom, node);
    if (parent === this.document) return this.own(node, SHOWN);
    if (!dom.isElement(parent) || !dom.isConnected(node) || dom.owner(node) !== this.document) {
      return {
        hidden: { reason: 'display', element: dom.isElement(node) ? node : parentElement(dom, node) },
        drawnBy: null,
      };
    }
    const inherited = this.states.get(parent) ?? this.passedOn(parent);
    if (inherited.hidden && inherited.hidden.reason !== 'opacity') return inherited;
    const only = onlyShownChild(dom, this.styles, parent);
    if (only !== undefined && only !== node)
      return { hidden: { reason: 'content-visibility', element: parent }, drawnBy: null };
    return this.own(node, inherited);
  }

  private own(node: NodeId, inherited: Inheritance): Inheritance {
    const { dom } = this;
    if (isText(dom, node)) return inherited;
    const { drawnBy } = inherited;
    const style = dom.isElement(node) ? this.styles.computed(node) : undefined;
    if (!style || !isDisplayed(dom, node, style) || (drawnBy && UNRENDERED_IN_SVG.test(dom.localName(node)))) {
      return { hidden: { reason: 'display', element: node }, drawnBy };
    }
    const fades = style.opacity === 0 && style.display !== 'contents' && !inherited.hidden && !this.isUnveiled;
    return fades ? { hidden: { reason: 'opacity', element: node }, drawnBy } : inherited;
  }

  private passedOn(start: NodeId): Inheritance {
    const { dom, states, depths } = this;
    const missing: NodeId[] = [];
    for (let node = start; dom.isElement(node) && !states.has(node); node = flatParent(dom, node)) missing.push(node);
    let state = SHOWN;
    for (const element of missing.reverse()) {
      const depth = (depths.get(flatParent(dom, element)) ?? 0) + 1;
      state = this.stateOf(element);
      if (!state.hidden || state.hidden.reason === 'opacity') {
        const replaced = isReplaced(dom, element);
        if (depth >= MAX_DEPTH || (replaced && !SHOWS_CHILDREN.has(dom.tag(element))))
          state = { ...state, hidden: { reason: 'display', element } };
        else if (skipsContents(this.styles.computed(element)))
          state = { ...state, hidden: { reason: 'content-visibility', element } };
        else if (replaced && !isListBox(dom, element)) state = { ...state, drawnBy: state.drawnBy ?? element };
        else if (state.drawnBy && isForeignObject(dom, element)) state = { ...state, drawnBy: null };
      }
      states.set(element, state);
      depths.set(element, depth);
    }
    return state;
  }
}
