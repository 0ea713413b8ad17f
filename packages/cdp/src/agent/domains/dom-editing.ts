import { children, DOCUMENT_NODE, inputType, NONE, type NodeId } from '@lb/dom';
import type { ChosenFiles } from '../../messages.js';
import { fail } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import { hasData } from '../describe-node.js';
import { viewOf } from '../node-view.js';
import type { Session } from '../session.js';
import { give } from './input.js';

function checkName(name: string): string {
  return /^[^\s\0/>=]+$/.test(name) ? name : fail(`'${name}' is not a valid name`);
}

function replace({ agent }: Session, old: NodeId, replacement: NodeId): void {
  const { dom } = agent.nodes;
  const [parent, next] = [dom.parent(old) || fail('Cannot replace a detached node'), dom.nextSibling(old)];
  dom.remove(old);
  agent.inspector.insert(parent, replacement, next);
}

export const domEditing: Handlers = {
  'DOM.setAttributeValue'({ name, value, ...address }, session) {
    const { nodes } = session.agent;
    const element = nodes.findElement(session, address);
    nodes.dom.setAttribute(element, checkName(nodes.dom.tag(element) ? name.toLowerCase() : name), value);
  },
  'DOM.removeAttribute': ({ name, ...address }, session) =>
    session.agent.nodes.dom.removeAttribute(session.agent.nodes.findElement(session, address), name),
  'DOM.setAttributesAsText'({ text, name, ...address }, session) {
    const { nodes, inspector } = session.agent;
    const { dom } = nodes;
    const element = nodes.findElement(session, address);
    const parsed =
      dom.firstChild(inspector.parse(dom.owner(element), `<span ${text}></span>`)) ||
      fail('Could not parse value as attributes');
    if (name && !dom.hasAttribute(parsed, name)) dom.removeAttribute(element, name);
    for (const attribute of dom.attributes(parsed)) dom.setAttribute(element, attribute.name, attribute.value);
  },
  'DOM.setNodeValue'({ value, ...address }, session) {
    const { nodes, inspector } = session.agent;
    const node = nodes.find(session, address);
    if (!hasData(nodes.dom, node)) fail('Can only set value of text nodes');
    inspector.setData(node, value);
  },
  'DOM.setNodeName'({ name, ...address }, session) {
    const { nodes, inspector } = session.agent;
    const { dom } = nodes;
    const old = nodes.findElement(session, address);
    const renamed = dom.createElement(
      dom.owner(old),
      checkName(name).toLowerCase(),
      dom.attributes(old).map((each) => ({ ...each })),
    );
    for (const child of children(dom, old)) inspector.insert(renamed, child);
    replace(session, old, renamed);
    return { nodeId: viewOf(session).push(renamed) };
  },
  'DOM.setOuterHTML'({ outerHTML: html, ...address }, session) {
    const { nodes, inspector } = session.agent;
    const node = nodes.find(session, address);
    const parent = nodes.dom.parent(node);
    if (nodes.dom.type(parent || node) === DOCUMENT_NODE)
      inspector.act(inspector.frameOfNode(node), { kind: 'setContent', html });
    else replace(session, node, inspector.parse(parent || fail('Cannot replace a detached node'), html));
  },
  'DOM.removeNode'(address, session) {
    const { nodes } = session.agent;
    const node = nodes.find(session, address);
    if (!nodes.dom.parent(node)) fail('Cannot remove detached node');
    nodes.dom.remove(node);
  },
  'DOM.moveTo'({ nodeId, targetNodeId, insertBeforeNodeId }, session) {
    const { nodes, inspector } = session.agent;
    const node = nodes.find(session, { nodeId });
    const before = insertBeforeNodeId ? nodes.find(session, { nodeId: insertBeforeNodeId }) : NONE;
    inspector.insert(nodes.findElement(session, { nodeId: targetNodeId }), node, before);
    return { nodeId: viewOf(session).push(node) };
  },

  'DOM.focus'(address, session) {
    const element = session.agent.nodes.findElement(session, address);
    if (!session.agent.inspector.isFocusable(element)) fail('Element is not focusable');
    give(session, { kind: 'focus', element });
  },
  'lb.setFiles'({ files, ...address }: ChosenFiles, session) {
    const { nodes } = session.agent;
    const element = nodes.findElement(session, address);
    if (inputType(nodes.dom, element) !== 'file') fail('Node is not a file input element');
    if (files.some(({ path }) => path) && !nodes.dom.hasAttribute(element, 'webkitdirectory'))
      fail('A folder is not a file, and this input takes no folder');
    give(session, { kind: 'files', element, files });
  },
};
