import {
  baseUrl,
  closestTag,
  controlValue,
  firstFlatChild,
  inputType,
  isChecked,
  isText,
  type NodeId,
  nextFlatSibling,
  selectedOptions,
  titleOf,
} from '@lb/dom';
import type { Layout, Metrics, Rect } from '@lb/layout';
import { Box, type Child, isLayer, paintOrder } from '@lb/layout/boxes';
import type { Protocol } from '../../protocol/types.js';
import type { GroupAgent } from '../agent.js';
import type { Handlers } from '../call.js';
import { attributesOf, hasData, nodeNameOf } from '../describe-node.js';

type Wishes = Protocol.DOMSnapshot.CaptureSnapshotRequest;

const CONTROLS = new Set(['button', 'input', 'label', 'select', 'summary', 'textarea']);

const rare = <T>() => ({ index: [] as number[], value: [] as T[] });
const boxOf = ({ left, top, width, height }: Metrics) => [left, top, width, height];

/** Numbers the layers from back to front, as Chrome does, and gives each node that of the layer that it is painted in. */
function layersOf(layout: Layout): Map<NodeId, number> {
  const root = layout.boxes?.().root;
  const numbers = new Map<Child, number>();
  const byNode = new Map<NodeId, number>();
  let last = 0;
  const numberOf = (child: Child | null): number => {
    if (child && !numbers.has(child))
      numbers.set(child, child instanceof Box && isLayer(child) ? ++last : numberOf(child.parent));
    return (child && numbers.get(child)) ?? 0;
  };
  for (const child of root ? paintOrder(root) : []) {
    const number = numberOf(child);
    if (!byNode.has(child.node)) byNode.set(child.node, number);
  }
  return byNode;
}

/** The documents of a page as columns, with each text once in a table. */
class Snapshot {
  readonly documents: Protocol.DOMSnapshot.DocumentSnapshot[] = [];
  readonly strings = new Map<string, number>();

  constructor(
    private readonly agent: GroupAgent,
    private readonly wishes: Wishes,
    private readonly frames: readonly number[],
  ) {
    for (const frame of frames)
      this.documents.push(this.capture(frame, agent.inspector.frame(frame)?.document as NodeId));
  }

  private intern(text: string): number {
    if (text !== '' && !this.strings.has(text)) this.strings.set(text, this.strings.size);
    return this.strings.get(text) ?? -1;
  }

  private capture(frame: number, document: NodeId): Protocol.DOMSnapshot.DocumentSnapshot {
    const { agent } = this;
    const { dom } = agent.nodes;
    const layout = agent.nodes.layoutOf(document) as Layout;
    const scroll = layout.scrollMetrics(document);
    const order: NodeId[] = [];
    const parentIndex: number[] = [];
    for (const stack: [NodeId, number][] = [[document, -1]]; stack.length > 0; ) {
      const [node, parent] = stack.pop() as [NodeId, number];
      if (parent >= 0 && nextFlatSibling(dom, node)) stack.push([nextFlatSibling(dom, node), parent]);
      if (firstFlatChild(dom, node)) stack.push([firstFlatChild(dom, node), order.length]);
      order.push(node);
      parentIndex.push(parent);
    }
    const { url, encoding } = dom.document(document);
    return {
      documentURL: this.intern(url),
      title: this.intern(titleOf(dom, document)),
      baseURL: this.intern(baseUrl(dom, document)),
      contentLanguage: -1,
      encodingName: this.intern(encoding.toUpperCase()),
      publicId: -1,
      systemId: -1,
      frameId: this.intern(agent.idOf(frame)),
      nodes: { parentIndex, ...this.columnsOf(order) },
      ...this.boxesOf(order, layout, scroll, agent.inspector.viewportOf(frame)),
      scrollOffsetX: scroll.left,
      scrollOffsetY: scroll.top,
      contentWidth: scroll.width,
      contentHeight: scroll.height,
    };
  }

  private columnsOf(order: readonly NodeId[]): Protocol.DOMSnapshot.NodeTreeSnapshot {
    const { nodes, inspector, host } = this.agent;
    const { dom } = nodes;
    const where = (test: (node: NodeId) => unknown) => ({
      index: order.flatMap((node, index) => (dom.isElement(node) && test(node) ? index : [])),
    });
    const values = (test: (node: NodeId) => unknown, read: (node: NodeId) => number) => {
      const { index } = where(test);
      return { index, value: index.map((at) => read(order[at])) };
    };
    const valuesOf = (tag: string) =>
      values(
        (node) => dom.tag(node) === tag,
        (node) => this.intern(controlValue(dom, node)),
      );
    const isSelected = (option: NodeId) =>
      selectedOptions(dom, closestTag(dom, option, 'select') || option).includes(option);
    return {
      nodeType: order.map((node) => dom.type(node)),
      nodeName: order.map((node) => this.intern(nodeNameOf(dom, node))),
      nodeValue: order.map((node) => this.intern(hasData(dom, node) ? dom.data(node) : '')),
      backendNodeId: order.map((node) => nodes.idOf(node)),
      attributes: order.map((node) =>
        dom.isElement(node) ? attributesOf(dom, node).map((text) => this.intern(text)) : [],
      ),
      textValue: valuesOf('textarea'),
      inputValue: valuesOf('input'),
      inputChecked: where((node) => /^(checkbox|radio)$/.test(inputType(dom, node)) && isChecked(dom, node)),
      optionSelected: where((node) => dom.tag(node) === 'option' && isSelected(node)),
      contentDocumentIndex: values(
        (node) => inspector.frameIn(node),
        (node) => this.frames.indexOf(inspector.frameIn(node)),
      ),
      isClickable: where(
        (node) =>
          CONTROLS.has(dom.tag(node)) ||
          (dom.tag(node) === 'a' && dom.hasAttribute(node, 'href')) ||
          host.group.hasClickListener(node),
      ),
      pseudoType: rare<number>(),
    };
  }

  private boxesOf(
    order: readonly NodeId[],
    layout: Layout,
    scroll: Metrics,
    viewport: { width: number; height: number },
  ) {
    const { dom } = this.agent.nodes;
    const { computedStyles, includeDOMRects } = this.wishes;
    const layers = this.wishes.includePaintOrder ? layersOf(layout) : undefined;
    const place = ({ x, y, width, height }: Rect) => [x + scroll.left, y + scroll.top, width, height];
    const boxed = order.flatMap((node, index) => {
      const box =
        index === 0
          ? { x: -scroll.left, y: -scroll.top, ...viewport }
          : (dom.isElement(node) || isText(dom, node)) && layout.boundingRect(node);
      return box ? { node, index, bounds: place(box) } : [];
    });
    const stylesOf = (node: NodeId) => {
      const element = isText(dom, node) ? dom.parent(node) : node;
      return dom.isElement(element)
        ? computedStyles.map((name) => this.intern(layout.resolvedValue(element, name)))
        : [];
    };
    const rects = (read: (element: NodeId) => Metrics) =>
      includeDOMRects ? boxed.map(({ node }) => (dom.isElement(node) ? boxOf(read(node)) : [])) : undefined;
    const texts = boxed.flatMap((each, layoutIndex) => (isText(dom, each.node) ? { ...each, layoutIndex } : []));
    return {
      layout: {
        nodeIndex: boxed.map(({ index }) => index),
        styles: boxed.map(({ node }) => stylesOf(node)),
        bounds: boxed.map(({ bounds }) => bounds),
        text: boxed.map(({ node }) => this.intern(isText(dom, node) ? dom.data(node) : '')),
        stackingContexts: { index: [0] },
        paintOrders: layers && boxed.map(({ node }) => layers.get(node) ?? layers.get(dom.parent(node)) ?? 0),
        offsetRects: rects((element) => layout.offsetMetrics(element)),
        scrollRects: rects((element) => layout.scrollMetrics(element)),
        clientRects: rects((element) => layout.clientMetrics(element)),
      },
      textBoxes: {
        layoutIndex: texts.map(({ layoutIndex }) => layoutIndex),
        bounds: texts.map(({ bounds }) => bounds),
        start: texts.map(() => 0),
        length: texts.map(({ node }) => dom.data(node).length),
      },
    };
  }
}

export const domSnapshot: Handlers = {
  'DOMSnapshot.captureSnapshot'(wishes, { agent, page }) {
    const { documents, strings } = new Snapshot(agent, wishes, [...page.frames.keys()]);
    return { documents, strings: [...strings.keys()] };
  },
};
