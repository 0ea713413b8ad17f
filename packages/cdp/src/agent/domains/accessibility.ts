import { containsShadowIncluding, type NodeId } from '@lb/dom';
import { type ExposedNode, exposedTree } from '@lb/semantic';
import { fail, type Protocol } from '../../protocol/types.js';
import { withAriaProperties } from '../aria-properties.js';
import type { Handlers } from '../call.js';
import type { Session } from '../session.js';

type AXNode = Protocol.Accessibility.AXNode;

/** Chromium's own names, for the roles that ARIA lacks. */
const INTERNAL_ROLES = new Map(
  'Audio ColorWell Date DateTime DisclosureTriangle Iframe InputTime LabelText Legend LineBreak MenuListPopup RootWebArea StaticText Video'
    .split(' ')
    .map((role) => [role.toLowerCase(), role]),
);
const VALUE_TYPES: Record<string, Protocol.Accessibility.AXValueType | undefined> = {
  autocomplete: 'token',
  checked: 'tristate',
  editable: 'token',
  expanded: 'booleanOrUndefined',
  focusable: 'booleanOrUndefined',
  focused: 'booleanOrUndefined',
  hasPopup: 'token',
  invalid: 'token',
  level: 'integer',
  live: 'token',
  orientation: 'token',
  relevant: 'tokenList',
  pressed: 'tristate',
  selected: 'booleanOrUndefined',
  settable: 'booleanOrUndefined',
};

const REASONS = { element: 'ariaHiddenElement', subtree: 'ariaHiddenSubtree' } as const;

interface Entry {
  readonly node: NodeId;
  readonly depth: number;
  readonly described: AXNode;
}

/** The tree of one document, parents first. */
function entriesOf({ agent }: Session, document: NodeId): Entry[] {
  const { nodes, host, inspector } = agent;
  const source = {
    dom: nodes.dom,
    document,
    layoutOf: (each: NodeId) => host.group.layoutOf(each) ?? fail('Node is detached from document'),
  };
  const idOf = ({ node, isAnonymous, role }: ExposedNode) =>
    isAnonymous ? `-${nodes.idOf(node)}${role === 'statictext' ? 1 : 0}` : `${nodes.idOf(node)}`;
  const entries: Entry[] = [];
  const add = (exposed: ExposedNode, parent: ExposedNode | undefined, depth: number) => {
    const { node, role, name, description, value, properties, children, isAnonymous, hiddenAs } = withAriaProperties(
      nodes.dom,
      exposed,
    );
    const internal = INTERNAL_ROLES.get(role);
    const ignored = role === 'none';
    const described: AXNode = {
      nodeId: idOf(exposed),
      ignored,
      ignoredReasons: ignored
        ? [{ name: hiddenAs ? REASONS[hiddenAs] : 'uninteresting', value: { type: 'boolean', value: true } }]
        : undefined,
      role: { type: internal ? 'internalRole' : 'role', value: internal ?? role },
      name: ignored ? undefined : { type: 'computedString', value: name },
      description: description ? { type: 'computedString', value: description } : undefined,
      value: value === undefined ? undefined : { type: typeof value as 'string', value },
      properties: Object.entries(properties).map(([key, given]) => ({
        name: key as Protocol.Accessibility.AXPropertyName,
        value: { type: VALUE_TYPES[key] ?? (typeof given as 'string'), value: given },
      })),
      parentId: parent && idOf(parent),
      childIds: children.map(idOf),
      backendDOMNodeId: isAnonymous ? undefined : nodes.idOf(node),
      frameId: parent ? undefined : agent.idOf(inspector.frameOfNode(document)),
    };
    entries.push({ node, depth, described });
    for (const child of children) add(child, exposed, ignored ? depth : depth + 1);
  };
  add(exposedTree(source), undefined, 0);
  return entries;
}

const described = (entries: readonly Entry[]) => ({ nodes: entries.map((entry) => entry.described) });
const entriesIn = (session: Session, frameId?: string) => entriesOf(session, session.page.frame(frameId).document);

/** A node's entry, then those of its ancestors. A node that is not exposed stands as an ignored one. */
function lineageOf(session: Session, node: NodeId): [line: AXNode[], all: AXNode[]] {
  const { nodes } = session.agent;
  const all = entriesOf(session, nodes.dom.owner(node)).map((entry) => entry.described);
  const backendDOMNodeId = nodes.idOf(node);
  const hidden = {
    nodeId: `${backendDOMNodeId}`,
    ignored: true,
    role: { type: 'role', value: 'none' },
    backendDOMNodeId,
  } as const;
  const line: AXNode[] = [all.find((each) => each.backendDOMNodeId === backendDOMNodeId) ?? hidden];
  for (const { parentId } of line) if (parentId) line.push(all.find(({ nodeId }) => nodeId === parentId) as AXNode);
  return [line, all];
}

export const accessibility: Handlers = {
  'Accessibility.getFullAXTree': ({ depth = -1, frameId }, session) =>
    described(entriesIn(session, frameId).filter((entry) => depth < 0 || entry.depth <= depth)),
  'Accessibility.getRootAXNode': ({ frameId }, session) => ({ node: entriesIn(session, frameId)[0].described }),
  'Accessibility.getChildAXNodes': ({ id, frameId }, session) =>
    described(entriesIn(session, frameId).filter((entry) => entry.described.parentId === id)),
  'Accessibility.getAXNodeAndAncestors': (address, session) => ({
    nodes: lineageOf(session, session.agent.nodes.find(session, address))[0],
  }),
  'Accessibility.getPartialAXTree'({ fetchRelatives = true, ...address }, session) {
    const [[own, ...ancestors], all] = lineageOf(session, session.agent.nodes.find(session, address));
    return {
      nodes: fetchRelatives ? [own, ...all.filter(({ parentId }) => parentId === own.nodeId), ...ancestors] : [own],
    };
  },
  'Accessibility.queryAXTree'({ role, accessibleName, ...address }, session) {
    const { nodes } = session.agent;
    const root = nodes.find(session, address);
    const fits = ({ node, described: each }: Entry) =>
      (role === undefined || each.role?.value === role) &&
      (accessibleName === undefined || each.name?.value === accessibleName) &&
      containsShadowIncluding(nodes.dom, root, node);
    return described(entriesOf(session, nodes.dom.owner(root)).filter(fits));
  },
};
