import type { Dom, NodeId } from '@lb/dom';
import { imageSize, type Size } from '@lb/layout';
import { domainFilter } from '@lb/net';
import type { CanvasFile } from '../canvas/canvas.js';
import type { NetworkEvent } from '../embedder.js';
import { allowsUrl } from '../html/csp.js';
import { queueEvent } from '../html/fire-event.js';
import { corsSettings, isOk, requestFrom } from '../network/request-init.js';
import type { Purpose } from '../network/requests.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';
import { renderIfChanged, requestRendering } from '../time/rendering.js';
import { selectImageSource } from './image-source.js';

type ImageRequest = Extract<Purpose, { kind: 'image' }>;

export interface ImageRecord {
  readonly url: string;
  readonly density: number;
  /** `unneeded`: its attributes give its size and no script has seen it. `lazy`: it is far from the viewport. */
  state: 'unneeded' | 'lazy' | 'loading' | 'broken' | Size;
}

/** How near the viewport a lazy image is loaded, as in Chromium on a fast connection. */
const LAZY_MARGIN = 1250;
/** Past this, closing the connection is cheaper than reading the rest of an image whose size is known. */
const WORTH_ABORTING = 64 * 1024;
/** A file that has not told its size by now is not an image. */
const HEADER_LIMIT = 2 * 1024 * 1024;

const isLazy = (dom: Dom, image: NodeId) =>
  dom.attribute(image, 'loading')?.toLowerCase() === 'lazy' && dom.document(image).scripting;

const filters = new WeakMap<readonly string[], (host: string) => boolean>();

function filterOf(domains: readonly string[]): (host: string) => boolean {
  const filter = filters.get(domains) ?? domainFilter(domains);
  filters.set(domains, filter);
  return filter;
}

/** Fetches as much of each image as layout and scripts can tell from: whether it exists, and its size. */
export class Images {
  readonly records = new Map<NodeId, ImageRecord>();
  /** Of images that a script made and has not put in a document, which is how one is loaded for a canvas. */
  readonly wholeFiles = new Map<NodeId, Pick<CanvasFile, 'url' | 'bytes' | 'isOpaque'>>();
  readonly drawn = new Map<NodeId, CanvasFile>();
  private readonly known = new Map<string, Size | 'broken' | ImageRequest>();
  private readonly lazy = new Set<NodeId>();
  private readonly seenByScripts = new Set<NodeId>();

  constructor(private readonly page: Page) {}

  get hasLazy(): boolean {
    return this.lazy.size > 0;
  }

  /** https://html.spec.whatwg.org/#update-the-image-data */
  update(window: WindowRecord, image: NodeId): void {
    const { dom, tab } = this.page;
    const source = selectImageSource(dom, image, tab.medium);
    const old = this.records.get(image);
    if (source?.url && old?.url === source.url) {
      if (typeof old.state === 'object' || old.state === 'broken') this.applySize(window, image, old);
      return;
    }
    this.lazy.delete(image);
    this.records.delete(image);
    if (!source) return;
    const record: ImageRecord = { url: source.url ?? '', density: source.density, state: 'unneeded' };
    this.records.set(image, record);
    if (source.url === null) this.finish(image, 'broken');
    else if (this.isNeeded(image)) this.schedule(window, image, record);
    else if (!this.isRefused(source.url)) return;
    else if (isLazy(dom, image)) this.schedule(window, image, record);
    else this.page.layoutOf(window).setNaturalSize(image, 'broken');
  }

  /** A script sets a source anew: it expects another event even if the URL is the same. */
  forget(image: NodeId): void {
    this.records.delete(image);
  }

  /** A script now holds the element, and so may listen to it or ask its natural size. */
  expose(image: NodeId): void {
    this.seenByScripts.add(image);
    const record = this.records.get(image);
    const window = this.page.windowOf(image);
    if (window && record?.state === 'unneeded') this.schedule(window, image, record);
  }

  loadLazyInView(window: WindowRecord): void {
    if (this.lazy.size === 0) return;
    const layout = this.page.layoutOf(window);
    const { width, height } = this.page.viewportOf(window);
    const isNear = (image: NodeId) => {
      const box = layout.boundingRect(image);
      if (!box || box.y > height + LAZY_MARGIN || box.x > width + LAZY_MARGIN) return false;
      return box.y + box.height >= -LAZY_MARGIN;
    };
    const due = [...this.lazy].filter((image) => this.page.windowOf(image) === window);
    for (const image of layout.hasGeometry ? due.filter(isNear) : due) {
      this.lazy.delete(image);
      this.fetch(window, image, this.records.get(image) as ImageRecord);
    }
  }

  delayLoadOf(window: WindowRecord): boolean {
    for (const { scope, purpose } of this.page.tab.requests.inFlight.values()) {
      if (purpose.kind === 'image' && scope === window.id) return true;
    }
    return false;
  }

  /** Returns whether the request is over. */
  receive(request: ImageRequest, event: NetworkEvent): boolean {
    if (event.kind === 'head') request.isOpaque = event.head.type === 'opaque';
    if (event.kind === 'head' && isOk(event.head)) return false;
    const isForCanvas = (image: NodeId) => !this.page.dom.isConnected(image) || request.url.startsWith('blob:');
    if (event.kind === 'data') {
      request.bytes = Buffer.concat([request.bytes, event.bytes]);
      const { length } = request.bytes;
      if (!request.url.startsWith('http')) return false;
      if (length < WORTH_ABORTING || (length < HEADER_LIMIT && !imageSize(request.bytes))) return false;
    }
    this.page.tab.requests.abort(event.request);
    const result = (event.kind !== 'error' && imageSize(request.bytes)) || 'broken';
    const { url, bytes, isOpaque = false } = request;
    this.known.set(url, result);
    if (event.kind === 'end' && result !== 'broken')
      for (const image of request.elements.filter(isForCanvas)) this.wholeFiles.set(image, { url, bytes, isOpaque });
    for (const image of request.elements) if (this.records.get(image)?.url === request.url) this.finish(image, result);
    renderIfChanged(this.page);
    return true;
  }

  isBroken(url: string): boolean {
    return this.known.get(url) === 'broken';
  }

  /** Takes what a picture has found out about a file that had not been needed before. */
  learn(url: string, result: Size | 'broken'): void {
    if (!this.known.has(url)) this.known.set(url, result);
    for (const [image, record] of this.records) {
      if (record.url !== url || (record.state !== 'unneeded' && record.state !== 'lazy')) continue;
      this.lazy.delete(image);
      this.finish(image, result);
    }
  }

  *loading(): Iterable<NodeId> {
    for (const [image, { state }] of this.records) if (state === 'loading') yield image;
  }

  freed(image: NodeId): void {
    this.records.delete(image);
    this.lazy.delete(image);
    this.seenByScripts.delete(image);
    this.wholeFiles.delete(image);
    this.drawn.delete(image);
  }

  private isNeeded(image: NodeId): boolean {
    const { dom } = this.page;
    if (this.seenByScripts.has(image) || dom.hasAttribute(image, 'onload') || dom.hasAttribute(image, 'onerror')) {
      return true;
    }
    return !dom.hasAttribute(image, 'width') || !dom.hasAttribute(image, 'height');
  }

  /** Its attributes give its size only if it loads, since Chromium shows the alternative text otherwise. */
  private isRefused(url: string): boolean {
    const { allowedDomains } = this.page.tab.options;
    return !!allowedDomains && url.startsWith('http') && !filterOf(allowedDomains)(new URL(url).hostname);
  }

  private schedule(window: WindowRecord, image: NodeId, record: ImageRecord): void {
    if (!isLazy(this.page.dom, image)) {
      this.fetch(window, image, record);
      return;
    }
    record.state = 'lazy';
    this.lazy.add(image);
    if (window.load.phase === 'complete') requestRendering(this.page, window);
  }

  private fetch(window: WindowRecord, image: NodeId, record: ImageRecord): void {
    const { page } = this;
    const { url } = record;
    const mayLoad = (page.tab.options.external || /^(data|blob):/.test(url)) && allowsUrl(page, window, 'img-src', url);
    const known = mayLoad ? this.known.get(url) : 'broken';
    record.state = 'loading';
    if (known === 'broken' || (known && 'width' in known)) this.finish(image, known);
    else if (known) known.elements.push(image);
    else {
      const purpose: ImageRequest = { kind: 'image', url, elements: [image], bytes: new Uint8Array() };
      const cors = corsSettings(page.dom.attribute(image, 'crossorigin'));
      this.known.set(url, purpose);
      page.tab.requests.start(window.id, requestFrom(page, window, { url, destination: 'image', ...cors }), purpose);
    }
  }

  private finish(image: NodeId, result: Size | 'broken'): void {
    const record = this.records.get(image) as ImageRecord;
    const { density } = record;
    record.state =
      result === 'broken' ? result : { ...result, width: result.width / density, height: result.height / density };
    const window = this.page.windowOf(image);
    if (window) this.applySize(window, image, record);
    queueEvent(this.page, image, result === 'broken' ? 'error' : 'load');
  }

  private applySize(window: WindowRecord, image: NodeId, { state }: ImageRecord): void {
    this.page.layoutOf(window).setNaturalSize(image, typeof state === 'object' ? state : 'broken');
  }
}
