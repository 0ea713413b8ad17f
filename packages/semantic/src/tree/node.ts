import type { NodeId } from '@lb/dom';
import type { Box } from '../source.js';

export type States = Record<string, string | true>;

export interface SemanticNode {
  role: string;
  name: string;
  element: NodeId;
  /** Such as `checked`, `disabled` or `level`. */
  states: States;
  /** Set on whatever an agent can act on. */
  ref?: string;
  /** The ref of the element that a click would hit instead. */
  coveredBy?: string;
  url?: string;
  /** What a control holds, or the cells of a table row. */
  value?: string;
  box?: Box;
  children: SemanticChild[];
}

/** A string is a run of text. */
export type SemanticChild = SemanticNode | string;

/** The role of a wrapper that is kept only until repeated controls have been grouped. */
export const WRAPPER = '';

export const LONGEST_NAME = 200;

export function createNode(role: string, element: NodeId, children: SemanticChild[], name = ''): SemanticNode {
  return { role, name, element, states: {}, ref: undefined, url: undefined, value: undefined, children };
}

/** Drops the text of a subtree and keeps its controls and headings. */
export function withoutText(children: readonly SemanticChild[], kept: SemanticChild[] = []): SemanticChild[] {
  for (const child of children) {
    if (typeof child === 'string') continue;
    if (child.ref || child.role === 'heading') kept.push(child);
    else withoutText(child.children, kept);
  }
  return kept;
}

function textOfNode({ role, ref, name, value, children }: SemanticNode): string {
  if (role === 'row') return value ?? '';
  return ref ? name || value || flatText(children) : flatText(children) || name;
}

/** Everything that a subtree says, as one line. */
export function flatText(children: readonly SemanticChild[]): string {
  let text = '';
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    const part = typeof child === 'string' ? child : textOfNode(child);
    if (part) text = text ? `${text} ${part}` : part;
  }
  return text.includes('\n') ? text.replaceAll('\n', ' ') : text;
}

/** Every node of a tree, in order. */
export function allNodes(children: readonly SemanticChild[], into: SemanticNode[] = []): SemanticNode[] {
  for (const child of children) {
    if (typeof child === 'string') continue;
    into.push(child);
    allNodes(child.children, into);
  }
  return into;
}
