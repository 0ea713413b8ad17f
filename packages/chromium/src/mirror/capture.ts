// Takes a document from the browser as a tree of plain records, in flat-tree order.
import { probeStates, readControls } from '../in-page/elements.js';
import type { Traits } from '../in-page/traits.js';
import {
  askOfElements,
  type CDPSession,
  callIn,
  ifPossible,
  isUnsupported,
  ownWorld,
  type Protocol,
} from '../protocol.js';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

const PROPERTIES = {
  display: 'display',
  visibility: 'visibility',
  whiteSpaceCollapse: 'white-space-collapse',
  textTransform: 'text-transform',
  cursor: 'cursor',
  interactivity: 'interactivity',
  opacity: 'opacity',
  position: 'position',
  overflowX: 'overflow-x',
  overflowY: 'overflow-y',
  clip: 'clip',
  clipPath: 'clip-path',
  transform: 'transform',
  pointerEvents: 'pointer-events',
  contentVisibility: 'content-visibility',
  content: 'content',
  borderLeft: 'border-left-width',
  borderTop: 'border-top-width',
  paddingLeft: 'padding-left',
  paddingTop: 'padding-top',
  animationName: 'animation-name',
  backgroundImage: 'background-image',
  backgroundColor: 'background-color',
  borderTopStyle: 'border-top-style',
  direction: 'direction',
  writingMode: 'writing-mode',
  fontSize: 'font-size',
  verticalAlign: 'vertical-align',
  textDecorationLine: 'text-decoration-line',
  transitionProperty: 'transition-property',
  transitionDuration: 'transition-duration',
} as const;

type Values = Record<keyof typeof PROPERTIES, string>;
export type Styles = Omit<Values, 'opacity' | 'fontSize'> & { opacity: number; fontSize: number };

export function valueIn(styles: Styles, property: string): string {
  const [name] = Object.entries(PROPERTIES).find(([, each]) => each === property) ?? [];
  if (!name) throw new Error(`a snapshot does not hold ${property}`);
  return `${styles[name as keyof Styles]}`;
}

function stylesOf(values: string[]): Styles {
  const named = Object.fromEntries(Object.keys(PROPERTIES).map((name, at) => [name, values[at] ?? ''])) as Values;
  return { ...named, opacity: Number(named.opacity || 1), fontSize: Number.parseFloat(named.fontSize) };
}

/** Rectangles are in the viewport of the node's own frame. */
export interface Drawn {
  styles: Styles;
  rect: Rect;
  fragments: Rect[];
  /** As `scrollLeft`, `scrollWidth` and so on give them. */
  scroll?: Rect;
  paintOrder: number;
  text: string;
}

export interface Captured {
  backendId: number;
  type: number;
  name: string;
  value: string;
  attributes: string[];
  children: Captured[];
  drawn?: Drawn;
  pseudo?: string;
  /** The mode of the shadow tree that it is in. */
  shadow?: string;
  isClickable?: boolean;
  control?: { value?: string; isOn: boolean };
  state?: { focus?: true; modal?: true; indeterminate?: true; edited?: true; fault?: string; files?: string[] };
  traits?: Traits;
  doctype?: { publicId: string; systemId: string };
  content?: CapturedDocument;
}

export interface CapturedDocument {
  session: CDPSession;
  frameId: string;
  url: string;
  root: Captured;
  /** Missing if the browser has no layout to tell of. */
  scroll?: { x: number; y: number; width: number; height: number };
}

type Snapshot = Protocol.DOMSnapshot.CaptureSnapshotResponse;

function readSnapshot(
  session: CDPSession,
  { documents, strings }: Snapshot,
  index: number,
  zoom: number,
  into: Map<number, Captured>,
  all: CapturedDocument[],
): CapturedDocument {
  const snapshot = documents[index];
  const { nodes, layout, textBoxes } = snapshot;
  const text = (at = -1) => strings[at] ?? '';
  const scroll = {
    x: (snapshot.scrollOffsetX ?? 0) / zoom,
    y: (snapshot.scrollOffsetY ?? 0) / zoom,
    width: (snapshot.contentWidth ?? 0) / zoom,
    height: (snapshot.contentHeight ?? 0) / zoom,
  };
  const list = (nodes.backendNodeId ?? []).map(
    (backendId, at): Captured => ({
      backendId,
      type: nodes.nodeType?.[at] ?? 0,
      name: text(nodes.nodeName?.[at]),
      value: text(nodes.nodeValue?.[at]),
      attributes: nodes.attributes?.[at].map((each) => text(each)) ?? [],
      children: [],
    }),
  );
  for (const [at, node] of list.entries()) {
    list[nodes.parentIndex?.[at] ?? -1]?.children.push(node);
    into.set(node.backendId, node);
    if (/^(input|textarea|option)$/i.test(node.name)) node.control = { isOn: false };
    if (node.type === 10) node.doctype = { publicId: text(snapshot.publicId), systemId: text(snapshot.systemId) };
  }
  const each = (
    data: { index: number[]; value?: number[] } | undefined,
    take: (node: Captured, value: number) => unknown,
  ) => {
    for (const [at, node] of data?.index.entries() ?? []) take(list[node], data?.value?.[at] ?? -1);
  };
  each(nodes.pseudoType, (node, value) => (node.pseudo = text(value)));
  each(nodes.shadowRootType, (node, value) => (node.shadow = text(value)));
  each(nodes.isClickable, (node) => (node.isClickable = true));
  for (const data of [nodes.inputValue, nodes.textValue])
    each(data, (node, value) => (node.control = { value: text(value), isOn: false }));
  for (const data of [nodes.inputChecked, nodes.optionSelected])
    each(data, (node) => (node.control = { ...node.control, isOn: true }));
  each(
    nodes.contentDocumentIndex,
    (node, value) => (node.content = readSnapshot(session, { documents, strings }, value, zoom, into, all)),
  );

  const rectOf = ([x, y, width, height]: number[]) => ({
    x: x / zoom - scroll.x,
    y: y / zoom - scroll.y,
    width: width / zoom,
    height: height / zoom,
  });
  const scrollOf = ([x, y, width, height]: number[] = []) =>
    height === undefined ? undefined : { x, y, width, height };
  const shared = new Map<string, Styles>();
  for (const [at, nodeIndex] of layout.nodeIndex.entries()) {
    const key = layout.styles[at].join();
    const styles = shared.get(key) ?? stylesOf(layout.styles[at].map((each) => text(each)));
    shared.set(key, styles);
    // A pseudo-element is listed once for its box, and again for each piece of its text.
    const node = list[nodeIndex];
    node.drawn ??= {
      styles,
      rect: rectOf(layout.bounds[at]),
      fragments: [],
      scroll: scrollOf(layout.scrollRects?.[at]),
      paintOrder: layout.paintOrders?.[at] ?? 0,
      text: '',
    };
    if (node.pseudo) node.drawn.text += text(layout.text[at]);
  }
  for (const [at, box] of textBoxes.layoutIndex.entries())
    list[layout.nodeIndex[box]].drawn?.fragments.push(rectOf(textBoxes.bounds[at]));
  const document = { session, frameId: text(snapshot.frameId), url: text(snapshot.documentURL), root: list[0], scroll };
  all.push(document);
  return document;
}

async function addStates({ session, frameId }: CapturedDocument, nodes: ReadonlyMap<number, Captured>): Promise<void> {
  for (const [id, state] of await askOfElements(session, await ownWorld(session, frameId), probeStates))
    Object.assign(nodes.get(id) ?? {}, { state });
}

/** With the DOM domain alone there is no layout, and the markup decides what is hidden. */
async function captureMarkup(
  session: CDPSession,
  frameId: string,
  nodes: Map<number, Captured>,
): Promise<CapturedDocument> {
  await ifPossible(session.send('DOM.enable', { includeWhitespace: 'all' }));
  const { root } = await session.send('DOM.getDocument', { depth: -1 });
  const controls: [string, boolean][] = (await callIn(session, await ownWorld(session, frameId), readControls)).value;
  const read = ({
    backendNodeId,
    nodeType,
    nodeName,
    nodeValue,
    attributes = [],
    children = [],
  }: Protocol.DOM.Node): Captured => {
    const [value, isOn] = (/^(input|textarea|option)$/i.test(nodeName) && controls.shift()) || [];
    const control = isOn === undefined ? undefined : { value, isOn };
    const node = {
      backendId: backendNodeId,
      type: nodeType,
      name: nodeName,
      value: nodeValue,
      attributes,
      control,
      children: children.map(read),
    };
    nodes.set(backendNodeId, node);
    return node;
  };
  return { session, frameId, url: root.documentURL ?? 'about:blank', root: read(root) };
}

/** The documents that one session can see, with their nodes by id. A frame in another process has a session of its own. */
export async function capture(
  session: CDPSession,
  frameId: string,
): Promise<{ top: CapturedDocument; frames: string[]; nodes: Map<number, Captured> }> {
  const nodes = new Map<number, Captured>();
  try {
    const [snapshot, metrics] = await Promise.all([
      session.send('DOMSnapshot.captureSnapshot', {
        computedStyles: Object.values(PROPERTIES),
        includePaintOrder: true,
        includeDOMRects: true,
      }),
      // A frame's session has no metrics to give.
      session.send('Page.getLayoutMetrics').catch(() => undefined),
    ]);
    // On a dense screen a snapshot is in the screen's pixels.
    const zoom = (metrics && metrics.layoutViewport.clientWidth / metrics.cssLayoutViewport.clientWidth) || 1;
    const all: CapturedDocument[] = [];
    const top = readSnapshot(session, snapshot, 0, zoom, nodes, all);
    await Promise.all(all.map((document) => ifPossible(addStates(document, nodes))));
    return { top, frames: all.map((document) => document.frameId), nodes };
  } catch (error) {
    if (!isUnsupported(error)) throw error;
    return { top: await captureMarkup(session, frameId, nodes), frames: [frameId], nodes };
  }
}
