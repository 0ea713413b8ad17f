import { containsShadowIncluding, flatParent, labeledControl, NONE, type NodeId } from '@lb/dom';
import { oneLine, shorten } from '../plain-text.js';
import type { Reader } from '../reader.js';
import { refOf } from '../refs.js';
import { textOf } from '../views/text.js';
import { createNode, type SemanticChild, type SemanticNode } from './node.js';

/** The element that would take a click meant for a control. The control's own label passes the click on. */
export function coverOf({ dom, layout }: Reader, control: NodeId): NodeId {
  // What has yet to fade in is not where it will be.
  const found = layout.hasGeometry ? layout.coveredBy(control) : NONE;
  const cover = found && layout.hiddenBy(control) ? NONE : found;
  for (let node = cover; node; node = flatParent(dom, node)) {
    if (dom.tag(node) === 'label' && labeledControl(dom, node) === control) return NONE;
  }
  return cover;
}

function index(children: readonly SemanticChild[], nodes: Map<NodeId, SemanticNode>): Map<NodeId, SemanticNode> {
  for (const child of children) if (typeof child !== 'string') index(child.children, nodes.set(child.element, child));
  return nodes;
}

/** Names each cover by a ref that the tree shows. One that the tree lacks, such as a backdrop, is added at its end. */
export function markCovers(reader: Reader, tree: SemanticChild[], covers: ReadonlyMap<SemanticNode, NodeId>): void {
  if (covers.size === 0) return;
  const { dom, source } = reader;
  const nodes = index(tree, new Map());
  for (const [control, cover] of covers) {
    let shown: SemanticNode | undefined;
    for (let node = cover; node && !shown; node = flatParent(dom, node)) shown = nodes.get(node);
    if (!shown || (shown.element !== cover && containsShadowIncluding(dom, shown.element, control.element))) {
      const text = textOf({ ...source, document: dom.owner(cover) }, { roots: [cover], isBare: true });
      shown = createNode('generic', cover, [], shorten(oneLine(text), 60));
      shown.states.overlay = true;
      nodes.set(cover, shown);
      tree.push(shown);
    }
    shown.ref ??= refOf(dom, shown.element);
    control.coveredBy = shown.ref;
  }
}
