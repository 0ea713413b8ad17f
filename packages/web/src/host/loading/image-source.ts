import { matchesMedia, type Viewport } from '@lb/css';
import { children, type Dom, type NodeId, resolveUrl } from '@lb/dom';

export interface ImageSource {
  /** Null when what the element names is not a URL. */
  readonly url: string | null;
  /** Pixels of the file per CSS pixel. */
  readonly density: number;
}

const CANDIDATE = /[\s,]*(\S*[^\s,])(?:,+(?=\s|$)|\s+([^,]*),?|$)/gy;
const DECODABLE = /^image\/(png|apng|jpe?g|gif|webp|avif|svg\+xml|bmp|x-icon)$/i;

/** https://html.spec.whatwg.org/#parse-a-sizes-attribute, for sizes in px, em and vw. */
function sourceSize(sizes: string | null, viewport: Viewport): number {
  for (const entry of sizes?.split(',') ?? []) {
    const match = /^(.*?)([\d.]+)(px|vw|r?em)$/s.exec(entry.trim());
    if (!match || !matchesMedia(match[1], viewport)) continue;
    return Number(match[2]) * (match[3] === 'px' ? 1 : match[3] === 'vw' ? viewport.width / 100 : 16);
  }
  return viewport.width;
}

function candidatesOf(dom: Dom, element: NodeId, viewport: Viewport): { url: string; density: number }[] {
  const srcset = dom.attribute(element, 'srcset');
  if (!srcset) return [];
  return [...srcset.matchAll(CANDIDATE)].map(([, url, descriptor = '']) => {
    const value = Number.parseFloat(descriptor) || 1;
    const isWidth = /\dw\b/.test(descriptor);
    return { url, density: isWidth ? value / sourceSize(dom.attribute(element, 'sizes'), viewport) : value };
  });
}

/** https://html.spec.whatwg.org/#select-an-image-source; null if there is no source. */
export function selectImageSource(dom: Dom, image: NodeId, viewport: Viewport): ImageSource | null {
  const siblings = dom.tag(dom.parent(image)) === 'picture' ? children(dom, dom.parent(image)) : [];
  const source = siblings.slice(0, siblings.indexOf(image)).find((sibling) => {
    if (dom.tag(sibling) !== 'source' || !dom.attribute(sibling, 'srcset')) return false;
    const type = dom.attribute(sibling, 'type');
    return (!type || DECODABLE.test(type)) && matchesMedia(dom.attribute(sibling, 'media') ?? '', viewport);
  });
  const candidates = candidatesOf(dom, source ?? image, viewport);
  const src = source || /\dw\b/.test(dom.attribute(image, 'srcset') ?? '') ? null : dom.attribute(image, 'src');
  if (src !== null) candidates.push({ url: src, density: 1 });
  candidates.sort((a, b) => a.density - b.density);
  const chosen =
    candidates.find(({ density }) => density >= Number(viewport.media?.features.resolution ?? 1)) ?? candidates.at(-1);
  return chosen
    ? { url: chosen.url.trim() ? resolveUrl(dom, image, chosen.url) : null, density: chosen.density }
    : null;
}
