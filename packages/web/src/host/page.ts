import type { Styles, Viewport } from '@lb/css';
import { baseUrl, Dom, NONE, type NodeId } from '@lb/dom';
import type { DocumentParser } from '@lb/html';
import type { Layout } from '@lb/layout';
import type { Notice } from '../bridge/entries.js';
import { Timeline } from './animations/timeline.js';
import { Guest } from './bridge/guest.js';
import type { Canvases } from './canvas/canvas.js';
import type { Handles } from './cssom/handles.js';
import { FIRST_COLLECTION } from './dom/collector.js';
import { LiveRanges } from './dom/live-ranges.js';
import { MutationObservers } from './dom/mutation-observers.js';
import { SlotChanges } from './dom/slot-changes.js';
import { mobileViewport } from './emulation/emulation.js';
import { CustomElements } from './html/custom-elements.js';
import { ElementSteps } from './html/element-steps.js';
import { NamedProperties } from './html/named-properties.js';
import { Images } from './loading/images.js';
import { Sources } from './loading/sources.js';
import { createFrame } from './navigation/frames.js';
import type { HiddenResponse } from './network/hidden-responses.js';
import { type Frame, type Scope, topOf, type WindowRecord, type WorkerRecord } from './scope.js';
import type { Tab } from './tab.js';

/** A top document with its frames and popups: one arena and at most one realm. */
export class Page {
  readonly dom = new Dom();
  readonly guest = new Guest(this);
  readonly scopes = new Map<number, Scope>();
  readonly frames = new Map<number, Frame>();
  readonly windowsByDocument = new Map<NodeId, WindowRecord>();
  readonly framesByElement = new Map<NodeId, Frame>();
  readonly blobUrls = new Map<string, { readonly type: string; readonly bytes: Uint8Array }>();
  /** By origin. */
  readonly registries = new Map<string, WorkerRecord>();
  /** What lies behind the opaque responses that a service worker may answer with, the oldest first. */
  readonly hiddenResponses = new Map<number, HiddenResponse>();
  /** The parsers that `document.open()` made for documents without a window. */
  readonly looseParsers = new Map<NodeId, DocumentParser>();
  readonly looseStyles = new Map<NodeId, Styles>();
  /** Elements with a listener of their own for clicks, and documents that have had one or whose window has. */
  readonly clickable = new Set<NodeId>();
  /** Elements that an `IntersectionObserver` has yet to see. */
  readonly awaited = new Set<NodeId>();
  /** The elements that match `:hover` and `:active`. */
  readonly pointedAt: Record<'Hover' | 'Active', NodeId[]> = { Hover: [], Active: [] };
  /** What scripts have set `nonce` to, which the attribute does not show. */
  readonly nonces = new Map<NodeId, string>();
  readonly mutations = new MutationObservers(this);
  readonly ranges = new LiveRanges(this.dom);
  readonly slots = new SlotChanges(this);
  readonly customElements = new CustomElements(this);
  readonly names = new NamedProperties(this);
  readonly images = new Images(this);
  readonly timeline = new Timeline(this);
  readonly sources = new Sources();
  readonly steps = new ElementSteps(this);
  /** The tab, or once that has closed, the oldest of its popups. */
  topFrame: Frame;
  cssom: Handles | null = null;
  canvases: Canvases | null = null;
  /** While a window is laid out for paper. */
  printing: { readonly window: WindowRecord; readonly viewport: Viewport } | null = null;
  blobBytes = 0;
  heldFiles?: Uint8Array[];
  nextCollection: Readonly<Record<keyof typeof FIRST_COLLECTION, number>> = FIRST_COLLECTION;
  isLayoutCutOff = false;
  watchesCookies = false;
  /** It has started a WebAssembly module on an engine that has to translate it. */
  runsWasm = false;
  /** Whether `flush` has anything to do. */
  isDirty = false;
  private notices: Notice[] = [];

  constructor(
    readonly tab: Tab,
    frameId: number,
  ) {
    this.dom.observe(this.steps);
    this.dom.observe(this.slots);
    this.topFrame = createFrame(this, null, NONE, null, frameId);
  }

  get top(): WindowRecord {
    return this.topFrame.window;
  }

  /** The tab and its popups. */
  get tops(): Frame[] {
    return [...this.frames.values()].filter((frame) => !frame.parent);
  }

  /** A window's frame, or for a worker that of the window that started it. */
  frameOfScope(scope: Scope): Frame {
    if (scope.kind === 'window') return scope.frame;
    const owner = this.scopes.get(scope.owner);
    return owner ? this.frameOfScope(owner) : this.topFrame;
  }

  topUrlOf(scope: Scope): string {
    const registry = scope.kind === 'worker' && scope.service ? this.scopes.get(scope.owner) : scope;
    if (registry?.kind === 'worker' && registry.topUrl) return registry.topUrl;
    return this.urlOf(topOf(this.frameOfScope(scope)).window);
  }

  /** The window that shows a node's document, if any does. */
  windowOf(node: NodeId): WindowRecord | undefined {
    return this.windowsByDocument.get(this.dom.owner(node));
  }

  frameOf(element: NodeId): Frame | undefined {
    return this.framesByElement.get(element);
  }

  isActive(scope: Scope): boolean {
    return this.scopes.has(scope.id);
  }

  urlOf(scope: Scope): string {
    return scope.kind === 'window' ? this.dom.document(scope.document).url : scope.url;
  }

  baseUrlOf(scope: Scope): string {
    return scope.kind === 'window' ? baseUrl(this.dom, scope.document) : scope.url;
  }

  viewportOf(window: WindowRecord): Viewport {
    const { parent, element } = window.frame;
    if (this.printing?.window === window) return this.printing.viewport;
    if (!parent) return this.tab.options.mobile ? mobileViewport(this, window) : this.tab.medium;
    const layout = this.layoutOf(parent.window);
    const { width, height } = layout.hasGeometry ? layout.clientMetrics(element) : this.tab.options.viewport;
    return { ...this.tab.medium, width, height };
  }

  stylesOf(window: WindowRecord): Styles {
    window.styles ??= this.tab.embedder.createStyles(this.dom, window.document, this.tab.medium);
    if (this.tab.options.mobile && !window.frame.parent) window.styles.setViewport(this.viewportOf(window));
    return window.styles;
  }

  /** A document without a window has sheets too, though they style nothing. */
  looseStylesOf(document: NodeId): Styles {
    const styles =
      this.looseStyles.get(document) ?? this.tab.embedder.createStyles(this.dom, document, this.tab.medium);
    this.looseStyles.set(document, styles);
    return styles;
  }

  layoutOf(window: WindowRecord): Layout {
    const styles = this.stylesOf(window);
    if (window.frame.parent) styles.setViewport(this.viewportOf(window));
    window.layout ??= this.tab.embedder.createLayout(this.dom, window.document, styles);
    return window.layout;
  }

  /** Tells the guest something at the next flush. Without a realm there is no one to tell. */
  notify(notice: Notice): void {
    if (!this.guest.isRunning) return;
    this.notices.push(notice);
    this.isDirty = true;
  }

  /**
   * Does what changes to the tree have made due, now that the tree is whole again and scripts may see it. It follows
   * every operation of the guest, and every stretch of parsing.
   */
  flush(): void {
    if (!this.isDirty) return;
    this.names.publish();
    this.slots.publish();
    const { notices } = this;
    const reactions = this.customElements.take();
    this.notices = [];
    this.isDirty = false;
    if (notices.length > 0) this.guest.call('notice', JSON.stringify(notices));
    this.steps.runPending();
    if (reactions.length > 0) this.guest.call('react', JSON.stringify(reactions));
    this.flush();
  }

  /** What a copy holds for a field's value. */
  inCopy(value: object): unknown {
    return value === this.looseParsers || value === this.looseStyles ? new Map() : value;
  }
}
