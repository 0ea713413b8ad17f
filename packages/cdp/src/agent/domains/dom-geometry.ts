import { flatParent, NONE, type NodeId } from '@lb/dom';
import type { Rect } from '@lb/layout';
import { fail } from '../../protocol/types.js';
import type { GroupAgent } from '../agent.js';
import type { Handlers } from '../call.js';

const SIDES = ['top', 'right', 'bottom', 'left'];

/** A rectangle of a node's frame, as a quad in the viewport of its page. `inset` goes by `SIDES`. */
function quadOf(
  { inspector }: GroupAgent,
  node: NodeId,
  { x, y, width, height }: Rect,
  inset = [0, 0, 0, 0],
): number[] {
  const [left, top] = inspector.originOf(inspector.frameOfNode(node));
  const [x1, y1, x2, y2] = [
    left + x + inset[3],
    top + y + inset[0],
    left + x + width - inset[1],
    top + y + height - inset[2],
  ];
  return [x1, y1, x2, y1, x2, y2, x1, y2];
}

/** Whether all of an element is on view in its own frame. */
function isOnView(agent: GroupAgent, element: NodeId): boolean {
  const layout = agent.nodes.layoutOf(element);
  const [box, shown] = [layout?.boundingRect(element), layout?.visibleRect(element)];
  const { width, height } = agent.inspector.viewportOf(agent.inspector.frameOfNode(element));
  if (!box || !shown || shown.width < box.width - 1 || shown.height < box.height - 1) return false;
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
}

export const domGeometry: Handlers = {
  'DOM.getContentQuads'(address, session) {
    const { agent } = session;
    const node = agent.nodes.find(session, address);
    return { quads: (agent.nodes.layoutOf(node)?.clientRects(node) ?? []).map((rect) => quadOf(agent, node, rect)) };
  },
  'DOM.getBoxModel'(address, session) {
    const { agent } = session;
    const node = agent.nodes.find(session, address);
    const layout = agent.nodes.layoutOf(node);
    const box = layout?.boundingRect(node) ?? fail('Could not compute box model.');
    const widths = (property: string) =>
      SIDES.map(
        (side) =>
          (agent.nodes.dom.isElement(node) &&
            Number.parseFloat(layout?.resolvedValue(node, property.replace('*', side)) ?? '')) ||
          0,
      );
    const [margin, border, padding] = ['margin-*', 'border-*-width', 'padding-*'].map(widths);
    const quad = (inset?: number[]) => quadOf(agent, node, box, inset);
    const content = quad(border.map((width, side) => width + padding[side]));
    const size = { width: Math.round(box.width), height: Math.round(box.height) };
    return {
      model: { content, padding: quad(border), border: quad(), margin: quad(margin.map((width) => -width)), ...size },
    };
  },
  'DOM.scrollIntoViewIfNeeded'(address, session) {
    const { agent } = session;
    const { nodes, inspector } = agent;
    const node = nodes.find(session, address);
    if (!nodes.dom.isConnected(node)) fail('Node is detached from document');
    let element = nodes.dom.isElement(node) ? node : flatParent(nodes.dom, node);
    const layout = nodes.layoutOf(node);
    while (nodes.dom.isElement(element) && layout?.style(element).display === 'contents')
      element = flatParent(nodes.dom, element);
    if (!nodes.dom.isElement(element) || !layout?.boundingRect(element)) fail('Node does not have a layout object');
    for (; element; element = inspector.frame(inspector.frameOfNode(element))?.element ?? NONE) {
      if (!isOnView(agent, element)) inspector.scrollIntoView(element, 'center');
    }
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
