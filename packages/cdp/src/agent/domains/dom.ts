import { parseSelector, querySelector, querySelectorAll } from '@lb/css';
import { children, followingShadowIncluding, isText, type NodeId } from '@lb/dom';
import { serializeChildren, serializeNode, serializeXml } from '@lb/html';
import { fail, type Protocol } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import { attributesOf, describeNode } from '../describe-node.js';
import { searchByXPath } from '../in-page.js';
import { viewOf } from '../node-view.js';
import type { Session } from '../session.js';

let lastSearch = 0;

const compile = (selector: string) => parseSelector(selector) ?? fail('DOM Error while querying');

function flatten({ children: below = [], ...node }: Protocol.DOM.Node): Protocol.DOM.Node[] {
  return [...below.flatMap(flatten), { ...node, children: node.childNodeCount === undefined ? undefined : [] }];
}

/** As in Chrome, a query is tried as plain text, as a selector and as XPath. */
function search({ agent, page }: Session, query: string): NodeId[] {
  const { dom } = agent.nodes;
  const text = query.trim().toLowerCase();
  const selector = parseSelector(query);
  const found = new Set<NodeId>();
  for (const frame of page.frames.keys()) {
    const document = agent.inspector.frame(frame)?.document as NodeId;
    for (let node = document; node; node = followingShadowIncluding(dom, node, document)) {
      const words = dom.isElement(node)
        ? [dom.localName(node), ...attributesOf(dom, node)]
        : isText(dom, node)
          ? [dom.data(node)]
          : [];
      if (words.some((word) => word.toLowerCase().includes(text))) found.add(node);
    }
    for (const element of selector ? querySelectorAll(dom, document, selector) : []) found.add(element);
    const paths = /^\(*\.?\//.test(text) ? agent.scripts.callOwn<number[][]>(frame, `${searchByXPath}`, query) : [];
    for (const path of paths) found.add(path.reduce<NodeId>((node, index) => children(dom, node)[index], document));
  }
  return [...found];
}

/** The elements below a node, down to a depth that counts the node itself as 1. */
function descendantsOf({ agent }: Session, node: NodeId, depth: number, pierce: boolean): NodeId[] {
  const { dom } = agent.nodes;
  const found: NodeId[] = [];
  for (let [level, left] = [[node], depth - 1]; level.length > 0 && left !== 0; left--) {
    const hosted = (each: NodeId) => [
      dom.shadowRoot(each),
      agent.inspector.frame(agent.inspector.frameIn(each))?.document,
    ];
    level = level.flatMap(
      (each) => [...children(dom, each), ...(pierce ? hosted(each) : [])].filter(Boolean) as NodeId[],
    );
    for (const each of level) found.push(each);
  }
  return found;
}

function documentOf(session: Session, depth: number, pierce?: boolean): Protocol.DOM.Node {
  const view = viewOf(session);
  view.dispose();
  return view.describe(session.page.frame().document, depth, pierce);
}

export const dom: Handlers = {
  'DOM.enable': (_, session) => void viewOf(session),
  'DOM.disable'(_, session) {
    session.view?.dispose();
    session.view = undefined;
  },
  'DOM.getDocument': ({ depth = 2, pierce }, session) => ({ root: documentOf(session, depth, pierce) }),
  'DOM.getFlattenedDocument': ({ depth = -1, pierce }, session) => ({
    nodes: flatten(documentOf(session, depth, pierce)),
  }),
  'DOM.describeNode': ({ depth = 0, pierce = false, ...address }, session) => {
    const found = session.agent.nodes.find(session, address);
    const node = describeNode(session.agent, found, depth, pierce);
    return { node: session.view?.knows(found) ? { ...node, nodeId: node.backendNodeId } : node };
  },
  'DOM.requestChildNodes': ({ depth, pierce, ...address }, session) =>
    viewOf(session).sendChildren(session.agent.nodes.find(session, address), depth, pierce),
  'DOM.requestNode': (address, session) => ({
    nodeId: viewOf(session).push(session.agent.nodes.find(session, address)),
  }),
  'DOM.pushNodesByBackendIdsToFrontend': ({ backendNodeIds }, session) => ({
    nodeIds: backendNodeIds.map((backendNodeId) =>
      viewOf(session).push(session.agent.nodes.find(session, { backendNodeId })),
    ),
  }),
  'DOM.resolveNode'({ objectGroup: group, executionContextId, ...address }, session) {
    const { nodes, scripts, inspector } = session.agent;
    const node = nodes.find(session, address);
    const frame = inspector.frameOfNode(node);
    if (!session.page.frames.has(frame) && executionContextId === undefined)
      fail('Node with given id does not belong to the document');
    const context =
      executionContextId === undefined
        ? scripts.inWorld(session.page, frame, null)
        : scripts.byId(session.page, executionContextId);
    const originOf = (id: number) => inspector.frame(id)?.origin;
    if (frame && context.frame && originOf(frame) !== originOf(context.frame))
      return { object: { type: 'object', subtype: 'null', value: null } };
    return {
      object: scripts.ask(session, context, { kind: 'resolveNode', node, group })
        .result as Protocol.Runtime.RemoteObject,
    };
  },

  'DOM.querySelector'({ selector, ...address }, session) {
    const { nodes } = session.agent;
    const element = querySelector(nodes.dom, nodes.find(session, address), compile(selector));
    return { nodeId: element && viewOf(session).push(element) };
  },
  'DOM.querySelectorAll'({ selector, ...address }, session) {
    const { nodes } = session.agent;
    return {
      nodeIds: querySelectorAll(nodes.dom, nodes.find(session, address), compile(selector)).map((element) =>
        viewOf(session).push(element),
      ),
    };
  },
  'DOM.performSearch'({ query }, session) {
    const searchId = `${++lastSearch}`;
    const ids = search(session, query).map((node) => session.agent.nodes.idOf(node));
    viewOf(session).searches.set(searchId, ids);
    return { searchId, resultCount: ids.length };
  },
  'DOM.getSearchResults'({ searchId, fromIndex, toIndex }, session) {
    const view = viewOf(session);
    const ids = view.searches.get(searchId) ?? fail('No search session with given id found');
    if (fromIndex < 0 || toIndex > ids.length || fromIndex >= toIndex) fail('Invalid search result range');
    return {
      nodeIds: ids
        .slice(fromIndex, toIndex)
        .map((backendNodeId) => view.push(session.agent.nodes.find(session, { backendNodeId }))),
    };
  },
  'DOM.discardSearchResults': ({ searchId }, session) => void session.view?.searches.delete(searchId),

  'DOM.getAttributes': (address, session) => ({
    attributes: attributesOf(session.agent.nodes.dom, session.agent.nodes.findElement(session, address)),
  }),
  'DOM.getOuterHTML'(address, session) {
    const { nodes } = session.agent;
    const [tree, node] = [nodes.dom, nodes.find(session, address)];
    if (!tree.document(node).isHtml) return { outerHTML: serializeXml(tree, node, false) };
    return { outerHTML: tree.shadowHost(node) ? serializeChildren(tree, node) : serializeNode(tree, node) };
  },
  'DOM.getFrameOwner'({ frameId }, session) {
    const element =
      session.page.frame(frameId).element || fail('Frame with the given id does not belong to the target.');
    return { backendNodeId: session.agent.nodes.idOf(element), nodeId: session.view?.push(element) };
  },

  'DOMDebugger.getEventListeners'({ objectId: handle, depth = 1, pierce = false }, session) {
    const { scripts, nodes } = session.agent;
    const context = scripts.ofHandle(session.page, handle);
    const below = depth === 1 ? [] : descendantsOf(session, nodes.find(session, { objectId: handle }), depth, pierce);
    const { listeners = [] } = scripts.ask(session, context, { kind: 'listeners', handle, below });
    return {
      listeners: listeners.map(({ node, ...listener }) => ({ ...listener, backendNodeId: node && nodes.idOf(node) })),
    };
  },
};
