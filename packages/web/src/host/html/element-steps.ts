import {
  bodyOf,
  containsShadowIncluding,
  type DomObserver,
  filterElements,
  followingShadowIncluding,
  HTML_NS,
  type Name,
  NONE,
  type NodeId,
  State,
  SVG_NS,
} from '@lb/dom';
import { canvasResized, dropCanvas } from '../canvas/canvas.js';
import { controlAttributeChanged, controlInserted, controlsMoved } from '../forms/control-steps.js';
import { declareRefresh } from '../loading/refresh.js';
import { prepareScript } from '../loading/scripts.js';
import { processLink, processStyle } from '../loading/sheets.js';
import { destroyFrame, embedsDocument, processFrameElement } from '../navigation/frames.js';
import type { Page } from '../page.js';
import type { Frame, WindowRecord } from '../scope.js';
import { parsePolicies, restrictsEval } from './csp.js';
import { setFocus } from './focus.js';

const LOADING_ATTRIBUTES: Record<string, readonly string[] | undefined> = {
  script: ['src', 'href'],
  iframe: ['src', 'srcdoc'],
  frame: ['src'],
  embed: ['src'],
  object: ['data'],
  link: ['href', 'rel', 'disabled', 'as'],
  img: ['src', 'srcset', 'sizes', 'crossorigin'],
};

/**
 * What HTML elements do when they are inserted, removed or changed. An observer may not run scripts, so the elements
 * are noted here and their steps run at the next flush.
 */
export class ElementSteps implements DomObserver {
  /** Elements with `Attr` objects, all of whose attribute changes the guest hears of. */
  readonly watched = new Set<NodeId>();
  /** The element that `moveBefore` is moving, which keeps its state. */
  moving = NONE;
  private pending = new Set<NodeId>();
  private removedFrames: Frame[] = [];
  /** `name` is that of the attribute that changed, or null for an insertion. */
  private controlChanges: { element: NodeId; name: string | null; oldValue: string | null }[] = [];

  constructor(private readonly page: Page) {}

  defer(element: NodeId): void {
    this.pending.add(element);
    this.page.isDirty = true;
  }

  /** Whether the markup sets handlers for the window's own events. */
  hasBodyHandlers(window: WindowRecord): boolean {
    const { dom } = this.page;
    const body = bodyOf(dom, window.document);
    const handles = (type: string) => dom.hasAttribute(body, `on${type}`);
    return !!body && dom.document(body).scripting && (handles('load') || handles('pageshow'));
  }

  inserted(root: NodeId, parent: NodeId): void {
    const { dom } = this.page;
    this.childrenChanged(parent);
    if (!dom.isElement(root)) return;
    const window = dom.isConnected(root) ? this.page.windowOf(root) : undefined;
    if (!window?.load.isParsing) {
      controlsMoved(this.page, root, parent);
      // Fragment parsing gets here too, where the last in the markup wins as it should.
      if (dom.tag(root) === 'option' || dom.tag(root) === 'input') this.noteControl(root, null, null);
    }
    if (!window) return;
    for (let node = root; node; node = followingShadowIncluding(dom, node, root)) {
      if (!dom.isElement(node)) continue;
      if (window.context) this.page.names.track(window, node, 1);
      if (root === this.moving) continue;
      switch (dom.localName(node)) {
        case 'script':
        case 'style':
          if (!window.load.isParsing && !dom.hasState(node, State.AlreadyStarted)) this.defer(node);
          break;
        case 'iframe':
        case 'frame':
        case 'embed':
        case 'object':
        case 'link':
        case 'img':
        case 'meta':
          if (dom.tag(node)) this.defer(node);
      }
    }
  }

  removing(root: NodeId, parent: NodeId): void {
    const { page } = this;
    const { dom } = page;
    if (!dom.isElement(root)) return;
    controlsMoved(page, root, parent);
    const window = dom.isConnected(root) ? page.windowOf(root) : undefined;
    if (!window) return;
    const isLeaving = root !== this.moving;
    if (isLeaving && window.focused && containsShadowIncluding(dom, root, window.focused)) setFocus(page, window, NONE);
    const record = dom.document(root);
    for (const element of record.topLayer.filter((each) => isLeaving && containsShadowIncluding(dom, root, each))) {
      record.topLayer = record.topLayer.filter((each) => each !== element);
      dom.setState(element, State.Modal | State.PopoverOpen, false);
    }
    for (let node = root; node; node = followingShadowIncluding(dom, node, root)) {
      if (!dom.isElement(node)) continue;
      if (window.context) page.names.track(window, node, -1);
      const frame = isLeaving && page.framesByElement.size > 0 ? page.frameOf(node) : undefined;
      if (!frame) continue;
      page.framesByElement.delete(node);
      this.removedFrames.push(frame);
      page.isDirty = true;
    }
  }

  dataChanged(node: NodeId): void {
    this.childrenChanged(this.page.dom.parent(node));
  }

  attributeChanged(element: NodeId, name: Name, oldValue: string | null, value: string | null): void {
    const { page } = this;
    const { plain } = name;
    const tag = page.dom.tag(element);
    if (plain.startsWith('on') || (this.watched.size > 0 && this.watched.has(element))) {
      page.notify(['attribute', element, name.namespace, name.local, oldValue, value]);
    }
    if (plain === 'id' || plain === 'name') page.names.attributeChanged(element, plain, oldValue);
    if (tag === 'input' || tag === 'option') {
      this.noteControl(element, plain, oldValue);
    } else if (tag === 'details' && plain === 'open') {
      if ((oldValue === null) !== (value === null)) page.notify(['toggled', element]);
    } else if (tag === 'canvas' && (plain === 'width' || plain === 'height')) canvasResized(page, element);
    else if (tag === 'script' && plain === 'async') page.dom.setState(element, State.NotForceAsync, true);
    else if (Object.hasOwn(LOADING_ATTRIBUTES, tag) && LOADING_ATTRIBUTES[tag]?.includes(plain)) {
      if (tag === 'img' && plain === 'src') page.images.forget(element);
      if (tag !== 'link' || oldValue !== value) this.defer(element);
    }
  }

  freed(nodes: readonly NodeId[]): void {
    for (const node of nodes) {
      this.watched.delete(node);
      this.page.clickable.delete(node);
      this.page.awaited.delete(node);
      this.page.nonces.delete(node);
      this.page.images.freed(node);
      dropCanvas(this.page, node);
      this.page.timeline.freed(node);
      this.page.looseParsers.delete(node);
      this.page.looseStyles.get(node)?.dispose();
      this.page.looseStyles.delete(node);
    }
  }

  runPending(): void {
    const { page, pending, removedFrames, controlChanges } = this;
    if (pending.size + removedFrames.length + controlChanges.length === 0) return;
    this.pending = new Set();
    this.removedFrames = [];
    this.controlChanges = [];
    for (const { element, name, oldValue } of controlChanges) {
      if (name === null) controlInserted(page, element);
      else controlAttributeChanged(page, element, name, oldValue);
    }
    for (const frame of removedFrames) destroyFrame(page, frame);
    for (const element of pending) {
      const window = page.windowOf(element);
      if (window && (page.dom.isConnected(element) || page.dom.tag(element) === 'img')) this.run(window, element);
    }
  }

  /** Images load while they are loose, so those that markup or cloning made must be looked at. */
  created(root: NodeId): void {
    const { dom } = this.page;
    if (!this.page.windowOf(root) || !dom.names.has('img', HTML_NS)) return;
    for (const image of filterElements(dom, root, (element) => dom.tag(element) === 'img')) this.defer(image);
    if (dom.tag(root) === 'img') this.defer(root);
  }

  private noteControl(element: NodeId, name: string | null, oldValue: string | null): void {
    this.controlChanges.push({ element, name, oldValue });
    this.page.isDirty = true;
  }

  private childrenChanged(parent: NodeId): void {
    const { dom } = this.page;
    const local = dom.localName(parent);
    if (local !== 'script' && local !== 'style') return;
    if (dom.isConnected(parent) && !this.page.windowOf(parent)?.load.isParsing) this.defer(parent);
  }

  private run(window: WindowRecord, element: NodeId): void {
    const { page } = this;
    const { dom } = page;
    if (!dom.tag(element) && dom.name(element).namespace !== SVG_NS) return;
    switch (dom.localName(element)) {
      case 'script':
        if (!dom.hasState(element, State.ParserInserted)) prepareScript(page, window, element);
        break;
      case 'style':
        processStyle(page, window, element);
        break;
      case 'link':
        processLink(page, window, element);
        break;
      case 'img':
        page.images.update(window, element);
        break;
      case 'meta':
        processMeta(page, window, element);
        break;
      case 'embed':
      case 'object':
        if (embedsDocument(page, element)) processFrameElement(page, window, element);
        break;
      default:
        processFrameElement(page, window, element);
    }
  }
}

/** https://html.spec.whatwg.org/#pragma-directives */
function processMeta(page: Page, window: WindowRecord, meta: NodeId): void {
  const { dom } = page;
  const content = dom.attribute(meta, 'content') ?? '';
  const pragma = dom.attribute(meta, 'http-equiv')?.toLowerCase();
  if (pragma === 'refresh') declareRefresh(page, window, content);
  else if (
    pragma === 'content-security-policy' &&
    dom.tag(dom.parent(meta)) === 'head' &&
    !page.tab.options.bypassesCsp
  ) {
    window.policies.push(...parsePolicies(content, page.urlOf(window)));
    if (window.context && restrictsEval(window)) page.notify(['restrictEval', window.id]);
  } else if (dom.attribute(meta, 'name')?.toLowerCase() === 'referrer') window.referrerPolicy = content.toLowerCase();
}
