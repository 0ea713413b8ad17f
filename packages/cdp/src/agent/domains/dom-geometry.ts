import { firstFlatChild, flatParent, type NodeId, nextFlatSibling } from '@lb/dom';
import { boundingOf, IDENTITY, type Layout, multiply, type Rect, transformPoint } from '@lb/layout';
import { fail } from '../../protocol/types.js';
import type { GroupAgent } from '../agent.js';
import type { Handlers } from '../call.js';

const SIDES = ['top', 'right', 'bottom', 'left'];

/** A node's fragments, and the way from one of them to a quad in the viewport of its page. `inset` goes by `SIDES`. */
function shapeOf({ inspector, nodes }: GroupAgent, node: NodeId) {
  const layout = nodes.layoutOf(node);
  if (!layout) return { rects: [], quadOf: () => [] };
  const { rects, matrix: own } = layout.untransformed?.(node) ?? { rects: layout.clientRects(node), matrix: IDENTITY };
  const matrix = multiply(inspector.matrixOf(inspector.frameOfNode(node)), own);
  const quadOf = ({ x, y, width, height }: Rect, inset = [0, 0, 0, 0]) => {
    const [x1, y1, x2, y2] = [x + inset[3], y + inset[0], x + width - inset[1], y + height - inset[2]];
    return [x1, x2, x2, x1].flatMap((across, corner) => transformPoint(matrix, across, corner < 2 ? y1 : y2));
  };
  return { rects, quadOf };
}

/** The node, or for one with `display: contents` what it holds. */
function withBoxes(agent: GroupAgent, layout: Layout | undefined, node: NodeId): NodeId[] {
  const { dom } = agent.nodes;
  if (!dom.isElement(node) || layout?.style(node).display !== 'contents') return [node];
  const found: NodeId[] = [];
  for (let child = firstFlatChild(dom, node); child; child = nextFlatSibling(dom, child))
    found.push(...withBoxes(agent, layout, child));
  return found;
}

export const domGeometry: Handlers = {
  'DOM.getContentQuads'(address, session) {
    const { agent } = session;
    const node = agent.nodes.find(session, address);
    const shapes = withBoxes(agent, agent.nodes.layoutOf(node), node).map((each) => shapeOf(agent, each));
    return { quads: shapes.flatMap(({ rects, quadOf }) => rects.map((rect) => quadOf(rect))) };
  },
  'DOM.getBoxModel'(address, session) {
    const { agent } = session;
    const node = agent.nodes.find(session, address);
    const layout = agent.nodes.layoutOf(node);
    const { rects, quadOf } = shapeOf(agent, node);
    const box = boundingOf(rects) ?? fail('Could not compute box model.');
    const widths = (property: string) =>
      SIDES.map(
        (side) =>
          (agent.nodes.dom.isElement(node) &&
            Number.parseFloat(layout?.resolvedValue(node, property.replace('*', side)) ?? '')) ||
          0,
      );
    const [margin, border, padding] = ['margin-*', 'border-*-width', 'padding-*'].map(widths);
    const quad = (inset?: number[]) => quadOf(box, inset);
    const content = quad(border.map((width, side) => width + padding[side]));
    const size = { width: Math.round(box.width), height: Math.round(box.height) };
    return {
      model: { content, padding: quad(border), border: quad(), margin: quad(margin.map((width) => -width)), ...size },
    };
  },
  'DOM.scrollIntoViewIfNeeded'({ rect, ...address }, session) {
    const { agent } = session;
    const { nodes, inspector } = agent;
    const node = nodes.find(session, address);
    if (!nodes.dom.isConnected(node)) fail('Node is detached from document');
    const layout = nodes.layoutOf(node);
    const candidates = withBoxes(agent, layout, node);
    if (!nodes.dom.isElement(node)) candidates.push(flatParent(nodes.dom, node));
    const shown = candidates.find((each) => each && layout?.boundingRect(each));
    inspector.scrollIntoViewIfNeeded(shown ?? fail('Node does not have a layout object'), rect);
  },
  'DOM.getNodeForLocation'({ x, y }, { agent, page, view }) {
    const { id, document } = page.frame();
    const { left = 0, top = 0 } = agent.nodes.layoutOf(document)?.scrollMetrics(document) ?? {};
    const node = agent.inspector.hitTest(id, x - left, y - top) || fail('No node found at given location');
    return {
      backendNodeId: agent.nodes.idOf(node),
      frameId: agent.idOf(agent.inspector.frameOfNode(node)),
      nodeId: view?.push(node),
    };
  },
};
