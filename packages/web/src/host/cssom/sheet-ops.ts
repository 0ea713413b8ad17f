import { parseSelector, type Rule, Sheet, SheetError } from '@lb/css';
import { baseUrl, type NodeId, resolveUrl } from '@lb/dom';
import { boolean, document, element, fail, node, number, op, packNodes, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import { renderIfChanged } from '../time/rendering.js';
import { type Handle, handle, idOf, ruleHandle } from './handles.js';
import { preludeOf, ruleText } from './rule-text.js';

function rulesOf({ sheet, rule, isForeign }: Handle): readonly Rule[] {
  if (isForeign) fail('SecurityError', 'The rules of a sheet from another origin cannot be read.');
  return (rule ? rule.rules : sheet.rules) ?? [];
}

function edit<T>(page: Page, change: () => T): T {
  try {
    renderIfChanged(page);
    return change();
  } catch (error) {
    if (error instanceof SheetError) fail(error.code, error.message);
    throw error;
  }
}

function sheetId(page: Page, context: NodeId, sheet: Sheet | null | undefined, url: string | null): number {
  return sheet ? idOf(page, { sheet, isForeign: !!url && !!page.windowOf(context)?.foreignSheets.has(url) }) : 0;
}

const stylesOf = (page: Page, id: NodeId) => {
  const window = page.windowOf(id);
  return window ? page.stylesOf(window) : page.looseStylesOf(page.dom.owner(id));
};

export const sheetOps = {
  /** The id of an element's sheet, or 0. */
  sheetOfNode: op([element], (page, owner) => {
    const href = page.dom.tag(owner) === 'link' ? page.dom.attribute(owner, 'href') : null;
    return sheetId(page, owner, stylesOf(page, owner).sheetOf(owner), href && resolveUrl(page.dom, owner, href));
  }),
  sheetOwners: op([node], (page, root) =>
    packNodes(
      stylesOf(page, root)
        .sheetsOf(root)
        .map(({ owner }) => owner),
    ),
  ),
  importedSheet: op([document, string], (page, owner, url) =>
    sheetId(page, owner, stylesOf(page, owner).importedSheet(url), url),
  ),
  createSheet: op([document], (page, owner) => sheetId(page, owner, new Sheet('', baseUrl(page.dom, owner)), null)),
  adoptSheets: op([node, string], (page, root, json) => {
    const sheets = (JSON.parse(json) as number[]).map((id) => handle(id, page).sheet);
    edit(page, () => stylesOf(page, root).setAdoptedSheets(root, sheets));
  }),

  sheetUrl: op([handle], (_page, { sheet }) => sheet.url),
  sheetMedia: op([handle], (_page, { sheet }) => sheet.media),
  setSheetMedia: op(
    [handle, string],
    (page, { sheet }, media) => void edit(page, () => Object.assign(sheet, { media })),
  ),
  isSheetDisabled: op([handle], (_page, { sheet }) => sheet.disabled),
  setSheetDisabled: op(
    [handle, boolean],
    (page, { sheet }, disabled) => void edit(page, () => Object.assign(sheet, { disabled })),
  ),
  /** A constructed sheet may not import. */
  replaceSheet: op([handle, string], (page, { sheet }, text) => {
    edit(page, () => sheet.replace(text));
    if (!/@import/i.test(text)) return;
    for (let index = sheet.rules.length - 1; index >= 0; index--)
      if (sheet.rules[index].kind === '@import') sheet.deleteRule(index);
  }),

  ruleCount: op([handle], (_page, holder) => rulesOf(holder).length),
  ruleAt: op([handle, number], (page, holder, index) => {
    const rule = rulesOf(holder)[index];
    return rule ? idOf(page, { ...holder, rule }) : 0;
  }),
  insertRule: op([handle, string, number], (page, holder, text, index) => {
    if (rulesOf(holder)) edit(page, () => holder.sheet.insertRule(text, index, holder.rule));
  }),
  deleteRule: op([handle, number], (page, holder, index) => {
    if (rulesOf(holder)) edit(page, () => holder.sheet.deleteRule(index, holder.rule));
  }),
  ruleKind: op([ruleHandle], (_page, { rule }) => rule.kind),
  ruleText: op([ruleHandle, boolean], (_page, { rule }, isKeyframe) => ruleText(rule, isKeyframe)),
  /** A `Prelude` as JSON. */
  rulePrelude: op([ruleHandle, boolean], (_page, { rule }, isKeyframe) => JSON.stringify(preludeOf(rule, isKeyframe))),
  setRulePrelude: op([ruleHandle, string], (page, { sheet, rule }, prelude) =>
    edit(page, () => sheet.updateRule(rule, { prelude })),
  ),
  isValidSelector: op([string], (_page, text) => parseSelector(text) !== null),
};
