import { DeclarationBlock, matchesMedia, serializeMedia, supportsCondition, supportsDeclaration } from '@lb/css';
import { type NodeId, perDom } from '@lb/dom';
import { boolean, element, nullable, op, string, window } from '../bridge/op.js';
import type { Page } from '../page.js';
import { layoutOfNode } from './geometry-ops.js';

const BLOCKS_KEPT = 2000;

/** Parsed `style` attributes, each valid while the attribute still has the text beside it. */
const blocksOf = perDom(() => new Map<NodeId, { text: string | null; block: DeclarationBlock }>());

function inlineStyle({ dom }: Page, id: NodeId): DeclarationBlock {
  const blocks = blocksOf(dom);
  const text = dom.attribute(id, 'style');
  let entry = blocks.get(id);
  if (entry?.text !== text) {
    if (blocks.size >= BLOCKS_KEPT) blocks.clear();
    entry = { text, block: DeclarationBlock.parse(text ?? '') };
    blocks.set(id, entry);
  }
  return entry.block;
}

function store({ dom }: Page, id: NodeId, block: DeclarationBlock): void {
  const text = block.toString();
  blocksOf(dom).set(id, { text, block });
  dom.setAttribute(id, 'style', text);
}

export const styleOps = {
  inlineText: op([element], (page, id) => inlineStyle(page, id).toString()),
  setInlineText: op([element, string], (page, id, text) => store(page, id, DeclarationBlock.parse(text))),
  inlineNames: op([element], (page, id) => {
    const block = inlineStyle(page, id);
    return JSON.stringify(Array.from({ length: block.length }, (_, index) => block.item(index)));
  }),
  inlineValue: op([element, string], (page, id, name) => inlineStyle(page, id).get(name)),
  inlinePriority: op([element, string], (page, id, name) => inlineStyle(page, id).priority(name)),
  /** An empty value removes the property. */
  setInlineValue: op([element, string, string, boolean], (page, id, name, value, important) => {
    const block = inlineStyle(page, id);
    const before = block.toString();
    if (value === '') block.remove(name);
    else block.set(name, value, important);
    if (block.toString() !== before) store(page, id, block);
  }),
  resolvedValue: op([element, string, nullable(string)], (page, id, name, pseudo) => {
    return layoutOfNode(page, id)?.resolvedValue(id, name, (pseudo ?? undefined) as 'before' | undefined) ?? '';
  }),
  matchesMedia: op([window, string], (page, owner, query) => !!owner && matchesMedia(query, page.viewportOf(owner))),
  serializeMedia: op([string], (_page, query) => serializeMedia(query)),
  supportsDeclaration: op([string, string], (_page, name, value) => supportsDeclaration(name, value)),
  supportsCondition: op([string], (_page, text) => supportsCondition(text)),
};
