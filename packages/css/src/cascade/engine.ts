import { baseUrl, ChangeLog, type Dom, type DomObserver, flatParent, type NodeId } from '@lb/dom';
import type { QueryContainer } from '../conditions/container.js';
import { canonicalName, INHERITED, longhandsOf, physicalName } from '../properties/catalog.js';
import { sameDefinitions } from '../rules/definitions.js';
import { DocumentSheets, type SheetState } from '../sheets/document-sheets.js';
import { type Sheet, sheetEdits } from '../sheets/sheet.js';
import { splitDeclarations } from '../syntax/declarations.js';
import { matchesSyntax } from '../values/syntax.js';
import type { Viewport } from '../values/units.js';
import type { Block } from './block.js';
import { sharedStyle } from './compute.js';
import type { ComputedStyle, PseudoElement } from './computed-style.js';
import { declared } from './declared.js';
import { Invalidation } from './invalidation.js';
import { type StyleObserver, StyleTable, type StyleWork } from './style-table.js';
import type { Explanation, Styles } from './styles.js';
import type { Registration } from './variables.js';
import type { FontFaceRule, WebFonts } from './web-fonts.js';

const SOURCES = { default: 'default sheet', hint: 'attribute', inline: 'style attribute', author: 'animation' };
/** An animated `style` attribute makes a new style at each step. Past this many, starting afresh frees them. */
const SPARE_STYLES = 20_000;

/** The default style stage. It does no work until it is asked, and no I/O. */
export class StyleEngine implements Styles {
  /** Running totals, by which tests tell how much a change cost. */
  readonly work: StyleWork = { matched: 0, computed: 0 };
  private readonly sheets: DocumentSheets;
  private readonly observers = new Set<StyleObserver>();
  private readonly forgetter: DomObserver;
  private current: StyleTable | undefined;
  private fonts: WebFonts | undefined;
  private log: ChangeLog | undefined;
  private seenVersion = -1;
  private seenEdits = -1;
  private updates = 0;

  constructor(
    private readonly dom: Dom,
    private readonly document: NodeId,
    private size: Viewport,
  ) {
    this.sheets = new DocumentSheets(dom);
    this.forgetter = {
      freed: (nodes) => {
        for (const node of nodes) this.sheets.forget(node);
        for (const observer of this.observers) observer.freed?.(nodes);
      },
    };
    dom.observe(this.forgetter);
  }

  get sheetState(): SheetState {
    const { adopted, blocked, fetched, owned } = this.sheets;
    return { adopted, blocked, fetched, owned };
  }

  set sheetState(state: SheetState) {
    Object.assign(this.sheets, state);
  }

  get viewport(): Viewport {
    return this.size;
  }

  setViewport({ width, height, media }: Viewport): void {
    if (width === this.size.width && height === this.size.height && media === this.size.media) return;
    this.size = { width, height, media };
    this.restart();
  }

  get webFonts(): WebFonts | undefined {
    return this.fonts;
  }

  setWebFonts(fonts: WebFonts): void {
    this.fonts = fonts;
    this.restart();
  }

  fontFaces(): FontFaceRule[] {
    const { index, origins } = this.table().trees.of(this.document);
    return index.fontFaces.map(({ declarations, sheet }) => ({
      descriptors: new Map(splitDeclarations(declarations).map(({ name, value }) => [name.toLowerCase(), value])),
      baseUrl: origins[sheet].url,
    }));
  }

  pageDeclarations(): { name: string; value: string }[] {
    const declarations = this.table()
      .trees.of(this.document)
      .index.pages.flatMap((text) => splitDeclarations(text));
    return declarations.map(({ name, value }) => ({ name: name.toLowerCase(), value }));
  }

  baseUrlOf(element: NodeId, longhand: string, pseudo?: PseudoElement): string {
    const sheet = this.explain(element, longhand, pseudo)?.sheet ?? '';
    return URL.canParse(sheet) ? sheet : baseUrl(this.dom, element);
  }

  provideSheet(url: string, text: string, finalUrl = url): void {
    this.sheets.provide(url, text, finalUrl);
    this.seenEdits = -1;
  }

  blockSheet(owner: NodeId, isBlocked: boolean): void {
    if (this.sheets.blocked.has(owner) === isBlocked) return;
    this.sheets.blocked[isBlocked ? 'add' : 'delete'](owner);
    this.seenEdits = -1;
  }

  sheetOf(owner: NodeId): Sheet | null {
    return this.sheets.sheetOf(owner);
  }

  sheetsOf(root: NodeId): { owner: NodeId; sheet: Sheet }[] {
    return this.sheets.ownersIn(root).flatMap((owner) => {
      const sheet = this.sheets.sheetOf(owner);
      return sheet ? [{ owner, sheet }] : [];
    });
  }

  importedSheet(url: string): Sheet | null {
    return this.sheets.imported(url);
  }

  setAdoptedSheets(root: NodeId, sheets: readonly Sheet[]): void {
    this.sheets.adopted.set(root, [...sheets]);
    if (this.current?.trees.known.has(root)) this.seenEdits = -1;
  }

  registerProperty(name: string, registration: Registration): 'registered' | 'taken' | 'invalid' {
    const { syntax, initial } = registration;
    if (this.sheets.registered.has(name)) return 'taken';
    if (!name.startsWith('--') || !matchesSyntax(syntax, initial ?? '')) return 'invalid';
    this.sheets.registered.set(name, registration);
    this.restart();
    return 'registered';
  }

  computed(element: NodeId, pseudo?: PseudoElement): ComputedStyle {
    const table = this.table();
    if (!this.dom.isConnected(element) || this.dom.owner(element) !== this.document) return table.unstyled;
    const style = table.get(element);
    if (!pseudo) return style;
    const known =
      pseudo === 'before' || pseudo === 'after' ? table.generated[pseudo as 'before'].get(element) : undefined;
    return known ?? sharedStyle(style, table.match(element, style, pseudo));
  }

  generated(element: NodeId, pseudo: 'before' | 'after'): ComputedStyle | null {
    const table = this.table();
    table.get(element);
    const styles = pseudo === 'before' ? table.generated.before : table.generated.after;
    const style = styles.size > 0 ? styles.get(element) : undefined;
    return style && typeof style.content === 'object' && style.display !== 'none' ? style : null;
  }

  explain(element: NodeId, property: string, pseudo?: PseudoElement): Explanation | null {
    const table = this.table();
    const longhand = longhandsOf(canonicalName(property))[0];
    for (
      let node = element;
      this.dom.isElement(node) && this.dom.isConnected(node);
      node = flatParent(this.dom, node)
    ) {
      const part = node === element ? pseudo : undefined;
      const style = this.computed(node, part);
      const winner = declared(style, physicalName(longhand, style));
      if (!winner && INHERITED.has(longhand)) continue;
      if (!winner) return null;
      const rules = new Map<Block, { selector: string; sheet: string }>();
      table.collector.trace = (block, { selector, context }, tree) =>
        rules.set(block, {
          selector: selector?.text ?? '',
          sheet: tree?.origins[context.sheet].url ?? SOURCES.default,
        });
      table.match(node, style.source.parent as ComputedStyle, part ?? '');
      table.collector.trace = undefined;
      const { name, value, important } = winner.declaration;
      const rule = rules.get(winner.block) ?? { selector: '', sheet: SOURCES[winner.block.origin] };
      return { element: node, property: name, value, important, ...rule };
    }
    return null;
  }

  get hasContainerQueries(): boolean {
    for (const index of this.table().trees.indexes) if (index.hasSizeQueries) return true;
    return false;
  }

  queriedContainers(): QueryContainer[] {
    return [...this.table().containers.values()].map(({ container }) => container).filter(({ queried }) => queried);
  }

  setContainerSize(element: NodeId, width: number, height: number): boolean {
    const known = this.current?.containers.get(element);
    if (!known || (known.container.width === width && known.container.height === height)) return false;
    known.container = { element, width, height, queried: true };
    known.shared = null;
    this.current?.invalidate(element);
    this.seenVersion = -1;
    return true;
  }

  observe(observer: StyleObserver): void {
    this.observers.add(observer);
  }

  get version(): number {
    this.table();
    return this.updates;
  }

  dispose(): void {
    this.dom.unobserve(this.forgetter);
    this.restart();
  }

  private restart(): void {
    this.log?.close();
    this.log = this.current = undefined;
    for (const observer of this.observers) observer.dropped?.(this.document);
  }

  private table(): StyleTable {
    if (this.current && this.seenVersion === this.dom.version && this.seenEdits === sheetEdits.count)
      return this.current;
    const changes = this.log?.take() ?? [];
    const { environment } = this.current ?? {};
    const outgrown = environment && environment.computed > SPARE_STYLES + 2 * this.dom.count;
    const modeChanged = environment && environment.quirks !== (this.dom.document(this.document).mode === 'quirks');
    if (changes === 'everything' || outgrown || modeChanged) this.restart();
    const table = this.current ?? this.start();
    if (table === this.current && changes !== 'everything') {
      table.treeChanged();
      const invalidation = new Invalidation(this.dom, table);
      for (const change of changes) invalidation.add(change);
      invalidation.finish();
      this.refreshSheets(table, invalidation.sheetRoots);
      table.settle();
    }
    this.current = table;
    this.updates++;
    this.seenVersion = this.dom.version;
    this.seenEdits = sheetEdits.count;
    return table;
  }

  private start(): StyleTable {
    this.log = new ChangeLog(this.dom, this.document);
    const observer: StyleObserver = {
      restyled: (element) => {
        for (const each of this.observers) each.restyled?.(element);
      },
      dropped: (node) => {
        for (const each of this.observers) each.dropped?.(node);
      },
    };
    const table = new StyleTable(this.dom, this.document, this.sheets, this.size, observer, this.work);
    table.environment.webFonts = this.fonts;
    return table;
  }

  private refreshSheets(table: StyleTable, moved: ReadonlySet<NodeId>): void {
    const { trees } = table;
    const before = trees.of(this.document).index;
    for (const root of this.seenEdits === sheetEdits.count ? moved : [...trees.known.keys()]) {
      const change = trees.refresh(root, moved.has(root));
      if (change === true) table.invalidateBelow(this.dom.shadowHost(root) || root);
      else if (change) table.rulesAdded(change);
    }
    const after = trees.of(this.document).index;
    if (after !== before && !sameDefinitions(before, after)) table.redefine();
  }
}
