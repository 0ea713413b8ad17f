import {
  customPropertyNames,
  DeclarationBlock,
  matchesMedia,
  type PseudoElement,
  parseMatrix,
  parseTokens,
  serializeComputed,
  serializeMedia,
  supportsCondition,
  supportsDeclaration,
} from '@lb/css';
import { perDom } from '@lb/dom';
import {
  activeWindow,
  boolean,
  element,
  fail,
  nullable,
  number,
  op,
  type Parameter,
  string,
  window,
} from '../bridge/op.js';
import { renderIfChanged } from '../time/rendering.js';
import { layoutOfNode, measuredLayout } from './geometry-ops.js';
import { ruleHandle } from './handles.js';

const BLOCKS_KEPT = 2000;

/** Parsed declarations by element or rule, each valid while its owner still has the text beside it. */
const blocksOf = perDom(() => new Map<number, { text: string; block: DeclarationBlock }>());

export interface Declarations {
  readonly block: DeclarationBlock;
  readonly isQuirky: boolean;
  store(block: DeclarationBlock): void;
}

/** An element's `style` attribute, or the declarations of a rule. */
const declarations: Parameter<number, Declarations> = (value, page) => {
  const { dom } = page;
  const id = number(value, page);
  const owner = id < 0 ? ruleHandle(id, page) : element(id, page);
  const text = typeof owner === 'object' ? owner.rule.declarations : (dom.attribute(owner, 'style') ?? '');
  const isQuirky = typeof owner === 'number' && dom.document(owner).mode === 'quirks';
  const blocks = blocksOf(dom);
  let entry = blocks.get(id);
  if (entry?.text !== text) {
    if (blocks.size >= BLOCKS_KEPT) blocks.clear();
    entry = { text, block: DeclarationBlock.parse(text, isQuirky) };
    blocks.set(id, entry);
  }
  const store = (block: DeclarationBlock) => {
    const written = block.toString();
    blocks.set(id, { text: written, block });
    if (typeof owner === 'number') return dom.setAttribute(owner, 'style', written);
    owner.sheet.updateRule(owner.rule, { declarations: written });
    renderIfChanged(page);
  };
  return { block: entry.block, isQuirky, store };
};

export const styleOps = {
  declarationText: op([declarations], (_page, { block }) => block.toString()),
  setDeclarationText: op([declarations, string], (_page, { store, isQuirky }, text) =>
    store(DeclarationBlock.parse(text, isQuirky)),
  ),
  declaredNames: op([declarations], (_page, { block }) =>
    JSON.stringify(Array.from({ length: block.length }, (_, index) => block.item(index))),
  ),
  declaredValue: op([declarations, string], (_page, { block }, name) => block.get(name)),
  declaredPriority: op([declarations, string], (_page, { block }, name) => block.priority(name)),
  /** An empty value removes the property. */
  declare: op([declarations, string, string, boolean], (_page, { block, store }, name, value, important) => {
    const before = block.toString();
    if (value === '') block.remove(name);
    else block.set(name, value, important);
    if (block.toString() !== before) store(block);
  }),
  resolvedValue: op(
    [element, string, nullable(string)],
    (page, id, name, pseudo) =>
      measuredLayout(page, id)?.resolvedValue(id, name, (pseudo ?? undefined) as PseudoElement) ?? '',
  ),
  computedValue: op([element, string], (page, id, name) => {
    const layout = measuredLayout(page, id);
    return layout ? serializeComputed(layout.style(id), name) : '';
  }),
  registerProperty: op(
    [activeWindow, string, string, boolean, nullable(string)],
    (page, owner, name, syntax, inherits, initial) => {
      const outcome = page.stylesOf(owner).registerProperty(name, { syntax, inherits, initial: initial ?? undefined });
      if (outcome === 'taken') fail('InvalidModificationError', `'${name}' has been registered already.`);
      if (outcome === 'invalid')
        fail('SyntaxError', `The name, the syntax or the initial value of '${name}' is not valid.`);
    },
  ),
  customPropertyNames: op([element], (page, id) => {
    const layout = layoutOfNode(page, id);
    return JSON.stringify(layout ? customPropertyNames(layout.style(id)) : []);
  }),
  matchesMedia: op([window, string], (page, owner, query) => !!owner && matchesMedia(query, page.viewportOf(owner))),
  serializeMedia: op([string], (_page, query) => serializeMedia(query)),
  supportsDeclaration: op([string, string], (_page, name, value) => supportsDeclaration(name, value)),
  parseMatrix: op([string], (_page, text) =>
    JSON.stringify(
      parseMatrix(text) ?? fail('SyntaxError', `'${text}' is not a list of transforms in absolute units.`),
    ),
  ),
  /** With white space. */
  cssTokens: op([string], (_page, text) => JSON.stringify(parseTokens(text, true))),
  supportsCondition: op([string], (_page, text) => supportsCondition(text)),
};
