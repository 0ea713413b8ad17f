import type { NodeId } from '@lb/dom';
import { imageSize } from '@lb/layout';
import { corsSettings, requestFrom } from '../network/request-init.js';
import type { Tab } from '../tab.js';
import { asTask } from '../time/tasks.js';
import { bodyOf, type Resource } from './resources.js';

interface Asset {
  readonly document: NodeId;
  readonly url: string;
  readonly kind: 'image' | 'font';
}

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
    if (page.images.isBroken(asset.url) || !(options.external || /^(data|blob):/.test(asset.url))) return null;
    const resource = this.resourceOf(asset);
    if (resource?.state !== 'ready') return resource?.state === 'failed' ? null : undefined;
    resource.chunks = [bodyOf(resource)];
    return resource.chunks[0];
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
