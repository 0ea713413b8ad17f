// What each node is to an editor.
import { type Dom, isContentEditable, isText, NONE, type NodeId, parentElement } from '@lb/dom';
import type { Layout } from '@lb/layout';

const OBJECTS = /^(img|hr|input|select|textarea|iframe|svg|canvas|video|audio|object|embed|math|meter|progress)$/;

/** A `block` starts a line, and an `object` is one character whatever is in it. A `hidden` node shows nothing. */
export type Role = 'text' | 'break' | 'object' | 'inline' | 'block' | 'hidden';

/** The outermost editable element round a node, if it is editable. */
export function editingHostOf(dom: Dom, node: NodeId): NodeId {
  let found = NONE;
  const start = dom.isElement(node) ? node : parentElement(dom, node);
  for (let each = start; each && isContentEditable(dom, each); each = parentElement(dom, each)) {
    found = each;
    if (dom.tag(each) === 'body' && dom.document(each).designMode) break;
  }
  return found;
}

/** The content of one element. */
export class Structure {
  private readonly isEditable: boolean;

  constructor(
    readonly dom: Dom,
    readonly layout: Layout,
    readonly root: NodeId,
  ) {
    this.isEditable = dom.isElement(root) && isContentEditable(dom, root);
  }

  roleOf(node: NodeId): Role {
    const { dom } = this;
    if (isText(dom, node)) return 'text';
    if (!dom.isElement(node) || this.layout.style(node).display === 'none') return 'hidden';
    if (dom.tag(node) === 'br') return 'break';
    const isIsland = this.isEditable && dom.hasAttribute(node, 'contenteditable') && !isContentEditable(dom, node);
    if (isIsland || OBJECTS.test(dom.localName(node))) return 'object';
    return this.isBlockLevel(node) ? 'block' : 'inline';
  }

  isBlockLevel(element: NodeId): boolean {
    return !/^(inline|contents|ruby|none)/.test(this.layout.style(element).display);
  }

  /** The nearest block round a node or the node itself, going no further than the root. */
  blockOf(node: NodeId): NodeId {
    let block = node;
    while (block && block !== this.root && this.roleOf(block) !== 'block') block = this.dom.parent(block);
    return block || this.root;
  }

  /** How the white space of a text node, or of an element's text, is treated. */
  whiteSpaceOf(node: NodeId): { keepsSpaces: boolean; keepsBreaks: boolean } {
    const element = this.dom.isElement(node) ? node : parentElement(this.dom, node);
    const mode = element ? this.layout.style(element).whiteSpaceCollapse : 'collapse';
    return { keepsSpaces: mode === 'preserve' || mode === 'break-spaces', keepsBreaks: mode !== 'collapse' };
  }
}
