import {
  asciiLowerCase,
  baseUrl,
  childText,
  type Dom,
  filterElements,
  NONE,
  type NodeId,
  resolveUrl,
  SVG_NS,
  splitOnWhitespace,
} from '@lb/dom';
import type { Registration } from '../cascade/variables.js';
import { matchesMedia } from '../conditions/media.js';
import { supportsCondition } from '../conditions/supports.js';
import type { ActiveSheet } from '../rules/build-index.js';
import type { Viewport } from '../values/units.js';
import { importRules } from './imports.js';
import type { Rule } from './rule.js';
import { Sheet } from './sheet.js';

interface Owned {
  readonly sheet: Sheet;
  /** The text that the sheet was made from. */
  readonly text: string;
  media: string;
}

/** Where a sheet that applies came from. */
export interface SheetOrigin {
  readonly url: string;
  /** `NONE` for an adopted sheet. */
  readonly owner: NodeId;
}

/** Sheets that import one another many times over stop at this number. */
const MAX_SHEETS = 5000;

export function mayOwnSheet(dom: Dom, node: NodeId): boolean {
  const { html, local, namespace } = dom.name(node);
  return html === 'link' || html === 'style' || (local === 'style' && namespace === SVG_NS);
}

/** What scripts and the network have given a document's sheets, which cannot be worked out again from its tree. */
export type SheetState = Pick<DocumentSheets, 'adopted' | 'fetched' | 'owned'> &
  Partial<Pick<DocumentSheets, 'blocked'>>;

/** The sheets of one document and its shadow trees. */
export class DocumentSheets {
  /** The custom properties that scripts have registered. */
  readonly registered = new Map<string, Registration>();
  readonly adopted = new Map<NodeId, readonly Sheet[]>();
  readonly fetched = new Map<string, { text: string; finalUrl: string; imported?: Sheet }>();
  readonly owned = new Map<NodeId, Owned>();
  /** The `<style>` elements that a policy forbids. */
  readonly blocked = new Set<NodeId>();

  constructor(private readonly dom: Dom) {}

  provide(url: string, text: string, finalUrl: string): void {
    this.fetched.set(url, { text, finalUrl });
  }

  /** The sheet that `@import` gets for a URL, once it has arrived. */
  imported(url: string): Sheet | null {
    const fetched = this.fetched.get(url);
    if (!fetched) return null;
    fetched.imported ??= new Sheet(fetched.text, fetched.finalUrl);
    return fetched.imported;
  }

  forget(node: NodeId): void {
    this.owned.delete(node);
    this.adopted.delete(node);
    this.blocked.delete(node);
  }

  ownersIn(root: NodeId): NodeId[] {
    return filterElements(this.dom, root, (element) => mayOwnSheet(this.dom, element));
  }

  sheetOf(owner: NodeId): Sheet | null {
    const { dom } = this;
    const source = dom.isConnected(owner) && mayOwnSheet(dom, owner) ? this.sourceOf(owner) : undefined;
    if (!source) {
      this.owned.delete(owner);
      return null;
    }
    let owned = this.owned.get(owner);
    if (owned?.text !== source.text) {
      owned = { sheet: new Sheet(source.text, source.finalUrl), text: source.text, media: '' };
      this.owned.set(owner, owned);
    }
    const media = dom.attribute(owner, 'media') ?? '';
    if (media !== owned.media) owned.media = owned.sheet.media = media;
    return owned.sheet;
  }

  /** The sheets of a tree that apply now, in order. `origins` is filled by ordinal. */
  active(root: NodeId, owners: readonly NodeId[], viewport: Viewport, origins: SheetOrigin[]): ActiveSheet[] {
    const { dom } = this;
    const active: ActiveSheet[] = [];
    const include = (sheet: Sheet, owner: NodeId) => {
      if (!sheet.disabled && matchesMedia(sheet.media, viewport))
        active.push(this.activate(sheet, owner, viewport, origins, []));
    };
    let preferredTitle = '';
    for (const owner of owners) {
      const sheet = this.sheetOf(owner);
      if (!sheet || this.relations(owner).includes('alternate')) continue;
      const title = root === dom.owner(root) ? dom.attribute(owner, 'title') : null;
      preferredTitle ||= title ?? '';
      if (!title || title === preferredTitle) include(sheet, owner);
    }
    for (const sheet of this.adopted.get(root) ?? []) include(sheet, NONE);
    return active;
  }

  private activate(
    sheet: Sheet,
    owner: NodeId,
    viewport: Viewport,
    origins: SheetOrigin[],
    chain: readonly string[],
  ): ActiveSheet {
    const { id, rules, stem = id } = sheet.snapshot();
    const ordinal = origins.push({ url: sheet.url, owner }) - 1;
    const imports = new Map<Rule, { sheet: ActiveSheet; layer: string | null }>();
    let key = `${id}`;
    for (const { rule, url, layer, supports, media } of importRules(rules, sheet.url)) {
      const imported = chain.includes(url) || origins.length > MAX_SHEETS ? null : this.imported(url);
      const applies = imported && matchesMedia(media, viewport) && (!supports || supportsCondition(supports));
      if (applies)
        imports.set(rule, { sheet: this.activate(imported, owner, viewport, origins, [...chain, url]), layer });
      key += `(${imports.get(rule)?.sheet.key ?? ''})`;
    }
    return { key, stem, ordinal, rules, imports };
  }

  private relations(owner: NodeId): string[] {
    return splitOnWhitespace(asciiLowerCase(this.dom.attribute(owner, 'rel') ?? ''));
  }

  private sourceOf(owner: NodeId): { text: string; finalUrl: string } | undefined {
    const { dom } = this;
    const type = dom.attribute(owner, 'type');
    if (this.blocked.has(owner)) return undefined;
    if (type && !/^\s*text\/css\s*(;|$)/i.test(type)) return undefined;
    if (dom.tag(owner) !== 'link') return { text: childText(dom, owner), finalUrl: baseUrl(dom, owner) };
    const href = dom.attribute(owner, 'href');
    if (!href || !this.relations(owner).includes('stylesheet') || dom.hasAttribute(owner, 'disabled')) return undefined;
    return this.fetched.get(resolveUrl(dom, owner, href) ?? '');
  }
}
