import type { FontFaceRule, Viewport } from '@lb/css';
import type { NodeId } from '@lb/dom';
import { GuestError } from '@lb/js';
import { imageSize } from '@lb/layout';
import type { Asset } from '@lb/paint';
import { pictureOfCanvas } from '../canvas/pixels.js';
import { selectionIn } from '../editing/shown-selection.js';
import { countBlobBytes } from '../file/blob-ops.js';
import { fetchBlocking } from '../network/fetch-ops.js';
import { corsSettings, isOk, requestFrom } from '../network/request-init.js';
import type { WindowRecord } from '../scope.js';
import type { Tab } from '../tab.js';
import { asTask } from '../time/tasks.js';
import { bodyOf, type Resource } from './resources.js';

const keyOf = ({ kind, url }: Asset) => `asset ${kind} ${url}`;

/** The whole files of images and fonts. They are fetched only for a picture, and kept with their window. */
export class Assets {
  constructor(private readonly tab: Tab) {}

  /** The source that an `<img>` has chosen. */
  imageUrl(image: NodeId): string | undefined {
    return this.tab.page.images.records.get(image)?.url || undefined;
  }

  /** Null if it cannot be had, and undefined if it has yet to come. */
  file(asset: Asset): Uint8Array | null | undefined {
    const { page, options } = this.tab;
    if (page.images.isBroken(asset.url) || !(options.external || /^(data|blob|about):/.test(asset.url))) return null;
    const resource = this.resourceOf(asset);
    if (resource?.state !== 'ready') return resource?.state === 'failed' ? null : undefined;
    resource.chunks = [bodyOf(resource)];
    return resource.chunks[0];
  }

  canvas(element: NodeId): ReturnType<typeof pictureOfCanvas> {
    return pictureOfCanvas(this.tab.page, element);
  }

  addedFonts(document: NodeId): Iterable<FontFaceRule> {
    return this.tab.page.windowOf(document)?.addedFonts?.values() ?? [];
  }

  selection(document: NodeId): ReturnType<typeof selectionIn> {
    return selectionIn(this.tab.page, document);
  }

  /** Runs work that may lay a document out for paper, and then puts its viewport and what is scrolled back. */
  lendViewport<T>(document: NodeId, work: (use: (viewport: Viewport) => void) => T): T {
    const { page } = this.tab;
    const window = page.windowOf(document) as WindowRecord;
    const layout = page.layoutOf(window);
    const scrollOffsets = new Map(layout.placement?.scrollOffsets);
    try {
      return work((viewport) => {
        page.printing = { window, viewport };
        layout.styles.setViewport(viewport);
      });
    } finally {
      if (page.printing) {
        page.printing = null;
        layout.styles.setViewport(page.viewportOf(window));
        layout.place?.({ scrollOffsets, imageSizes: new Map() });
      }
    }
  }

  /** A file that a script has given, or with null has taken back. */
  provide(asset: Asset, file: Uint8Array | null): void {
    const { page } = this.tab;
    const resources = page.windowOf(asset.document)?.resources;
    countBlobBytes(page, (file?.length ?? 0) - (this.resourceOf(asset)?.chunks[0]?.length ?? 0));
    if (file) resources?.set(keyOf(asset), { url: asset.url, state: 'ready', head: null, chunks: [file] });
    else resources?.delete(keyOf(asset));
  }

  /** For a canvas, whose script cannot wait. */
  fileAtOnce(asset: Asset): Uint8Array | null {
    const file = this.file(asset);
    if (file !== undefined) return file;
    const { head = null, body } = this.fetchAtOnce(asset, asset.kind === 'font' ? '' : null) ?? {};
    const resource: Resource = { url: asset.url, state: body ? 'ready' : 'failed', head, chunks: body ? [body] : [] };
    if (!this.isLoading(asset)) this.tab.page.windowOf(asset.document)?.resources.set(keyOf(asset), resource);
    return body ?? null;
  }

  /** Undefined if it cannot be had. */
  fetchAtOnce(
    { document, url, kind }: Asset,
    crossOrigin: string | null,
  ): ReturnType<typeof fetchBlocking> | undefined {
    const { page } = this.tab;
    const window = page.windowOf(document);
    if (!window) return undefined;
    const init = { url, destination: kind, cache: 'force-cache', ...corsSettings(crossOrigin) } as const;
    try {
      const response = fetchBlocking(page, requestFrom(page, window, init));
      return isOk(response.head) ? response : undefined;
    } catch (error) {
      if (error instanceof GuestError) return undefined;
      throw error;
    }
  }

  request(asset: Asset): void {
    const { page, requests } = this.tab;
    const { url, kind, document } = asset;
    const window = page.windowOf(document);
    if (!window || window.resources.has(keyOf(asset))) return;
    const resource: Resource = { url, state: 'loading', head: null, chunks: [], isQuiet: true };
    const request = requestFrom(page, window, { url, destination: kind, ...corsSettings(kind === 'font' ? '' : null) });
    window.resources.set(keyOf(asset), resource);
    requests.start(window.id, request, { kind: 'resource', resource });
  }

  isLoading(asset: Asset): boolean {
    return this.resourceOf(asset)?.state === 'loading';
  }

  /** Gives images their sizes, and drops the requests that have not been answered, so that nothing waits for them. */
  conclude(assets: readonly Asset[]): void {
    const { page, requests } = this.tab;
    const late = assets.filter((asset) => this.isLoading(asset));
    const dropped = new Set(late.map((asset) => this.resourceOf(asset)));
    requests.abortAll(({ purpose }) => purpose.kind === 'resource' && dropped.has(purpose.resource));
    for (const asset of late) page.windowOf(asset.document)?.resources.delete(keyOf(asset));
    asTask(this.tab, () => {
      for (const asset of assets) {
        const file = asset.kind === 'image' ? this.file(asset) : undefined;
        if (file !== undefined) page.images.learn(asset.url, (file && imageSize(file)) || 'broken');
      }
    });
  }

  private resourceOf(asset: Asset): Resource | undefined {
    return this.tab.page.windowOf(asset.document)?.resources.get(keyOf(asset));
  }
}
