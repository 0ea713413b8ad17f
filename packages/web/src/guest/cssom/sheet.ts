import { converterFor } from '../bindings/convert.js';
import { current, Impl } from '../bindings/impl.js';
import type { DocumentImpl } from '../dom/document.js';
import { ElementImpl } from '../dom/element.js';
import { NodeImpl } from '../dom/node.js';
import { nodesOf } from '../dom/node-table.js';
import { host } from '../host.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { MediaListImpl } from './media-list.js';
import { type CSSImportRuleImpl, CSSRuleListImpl } from './rules.js';

export class StyleSheetImpl extends Impl {
  readonly type = 'text/css';
  readonly media = new MediaListImpl(
    () => host.sheetMedia(this.handle),
    (text) => host.setSheetMedia(this.handle, text),
  );

  /** A sheet that a script constructed has no owner. */
  constructor(
    readonly handle: number,
    readonly document: DocumentImpl,
    protected readonly owner: ElementImpl | CSSImportRuleImpl | null,
  ) {
    super();
  }

  get ownerNode(): ElementImpl | null {
    return this.owner instanceof ElementImpl && host.sheetOfNode(this.owner.nodeId) === this.handle ? this.owner : null;
  }

  get ownerRule(): CSSImportRuleImpl | null {
    return this.owner instanceof ElementImpl ? null : this.owner;
  }

  get parentStyleSheet(): StyleSheetImpl | null {
    return this.ownerRule?.parentStyleSheet ?? null;
  }

  get href(): string | null {
    return !this.owner || (this.owner as ElementImpl).localName === 'style' ? null : host.sheetUrl(this.handle);
  }

  get title(): string | null {
    const { ownerNode } = this;
    return (ownerNode && host.root(ownerNode.nodeId) === this.document.nodeId && ownerNode.attribute('title')) || null;
  }

  get disabled(): boolean {
    return host.isSheetDisabled(this.handle);
  }

  set disabled(disabled: boolean) {
    host.setSheetDisabled(this.handle, disabled);
  }
}

export class CSSStyleSheetImpl extends StyleSheetImpl {
  private readonly list = new CSSRuleListImpl(this);

  static construct({
    media,
    disabled,
  }: {
    media: MediaListImpl | string | null;
    disabled: boolean;
  }): CSSStyleSheetImpl {
    const { document } = currentWindow();
    const sheet = new CSSStyleSheetImpl(host.createSheet(document.nodeId), document, null);
    if (media) sheet.media.mediaText = typeof media === 'string' ? media : media.mediaText;
    if (disabled) sheet.disabled = true;
    return sheet;
  }

  get isConstructed(): boolean {
    return this.owner === null;
  }

  get cssRules(): CSSRuleListImpl {
    // This throws for a sheet from another origin.
    host.ruleCount(this.handle);
    return this.list;
  }

  get rules(): CSSRuleListImpl {
    return this.cssRules;
  }

  insertRule(text: string, index: number): number {
    if (this.isConstructed && /^\s*@import/i.test(text))
      throw domException('SyntaxError', 'A constructed sheet cannot import.');
    return this.list.insert(text, index);
  }

  deleteRule(index: number): void {
    this.list.delete(index);
  }

  addRule(selector: string, block: string, index?: number): number {
    this.insertRule(`${selector} { ${block} }`, index ?? this.list.length);
    return -1;
  }

  removeRule(index: number): void {
    this.deleteRule(index);
  }

  replaceSync(text: string): void {
    if (!this.isConstructed) throw domException('NotAllowedError', 'Only a constructed sheet can be replaced.');
    host.replaceSheet(this.handle, text);
  }

  async replace(text: string): Promise<CSSStyleSheetImpl> {
    this.replaceSync(text);
    return this;
  }
}

function sheetOf(owner: ElementImpl): CSSStyleSheetImpl | null {
  const handle = host.sheetOfNode(owner.nodeId);
  return handle
    ? owner.sameObject(`sheet ${handle}`, () => new CSSStyleSheetImpl(handle, owner.nodeDocument, owner))
    : null;
}

const imported = new WeakMap<CSSImportRuleImpl, CSSStyleSheetImpl>();

export function importedSheet(rule: CSSImportRuleImpl): CSSStyleSheetImpl | null {
  const parent = rule.parentStyleSheet;
  const url = parent && !imported.has(rule) && host.parseUrl(rule.href, host.sheetUrl(parent.handle));
  const handle = url && host.importedSheet(parent.document.nodeId, url);
  if (handle) imported.set(rule, new CSSStyleSheetImpl(handle, parent.document, rule));
  return imported.get(rule) ?? null;
}

export class StyleSheetListImpl extends Impl {
  constructor(private readonly root: NodeImpl) {
    super();
  }

  get length(): number {
    return host.sheetOwners(this.root.nodeId).byteLength / 4;
  }

  item(index: number): CSSStyleSheetImpl | null {
    const owner = nodesOf<ElementImpl>(host.sheetOwners(this.root.nodeId))[index];
    return owner ? sheetOf(owner) : null;
  }
}

/** https://webidl.spec.whatwg.org/#js-observable-array: an array of the page's, each change of which is applied. */
function adoptedSheetsOf(root: NodeImpl): unknown[] {
  const { world } = current;
  const toSheet = converterFor('CSSStyleSheet') as (value: unknown) => CSSStyleSheetImpl;
  const apply = (sheets: unknown[]) =>
    host.adoptSheets(root.nodeId, JSON.stringify(sheets.flatMap((each) => toSheet(each).handle)));
  const set = world.method('set', 3, (_, target, key, value) => {
    if (typeof key === 'string' && /^\d+$/.test(key)) checkAdoptable(root, toSheet(value));
    const isSet = Reflect.set(target as object, key as string, value);
    apply(target as unknown[]);
    return isSet;
  });
  return new Proxy(new world.builtIns.Array(), { set: set as () => boolean });
}

function checkAdoptable(root: NodeImpl, sheet: CSSStyleSheetImpl): void {
  if (sheet.isConstructed && sheet.document === root.nodeDocument) return;
  throw domException('NotAllowedError', 'Only a sheet that was constructed for this document can be adopted.');
}

/** @idl Document ShadowRoot */
export abstract class DocumentOrShadowRootSheets extends NodeImpl {
  get styleSheets(): StyleSheetListImpl {
    return this.sameObject('styleSheets', () => new StyleSheetListImpl(this));
  }

  get adoptedStyleSheets(): unknown[] {
    return this.sameObject('adoptedStyleSheets', () => adoptedSheetsOf(this));
  }

  set adoptedStyleSheets(sheets: CSSStyleSheetImpl[]) {
    const { world } = current;
    for (const sheet of sheets) checkAdoptable(this, sheet);
    this.adoptedStyleSheets.length = 0;
    Array.prototype.push.apply(this.adoptedStyleSheets, world.expose(sheets) as unknown[]);
  }
}

/** @idl HTMLLinkElement HTMLStyleElement SVGStyleElement */
export class LinkStyle extends ElementImpl {
  get sheet(): CSSStyleSheetImpl | null {
    return sheetOf(this);
  }
}

/** @idl HTMLStyleElement SVGStyleElement */
export class StyleDisabled extends ElementImpl {
  get disabled(): boolean {
    return sheetOf(this)?.disabled ?? false;
  }

  set disabled(disabled: boolean) {
    const sheet = sheetOf(this);
    if (sheet) sheet.disabled = disabled;
  }
}
