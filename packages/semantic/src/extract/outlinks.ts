import { baseUrl, followingShadowIncluding, type NodeId } from '@lb/dom';
import { hrefOf, Reader } from '../reader.js';
import type { PageSource } from '../source.js';

export interface Outlinks {
  /** Absolute, and each once. */
  urls: string[];
  /** The content of each `<meta name=robots>` of the top document, and of each that names `lb`. */
  robots: string[];
}

/** Of the document and its shadow trees, and of the frames that it shows. A page without frames needs no styles for this. */
export function outlinksOf(source: PageSource): Outlinks {
  const { dom } = source;
  const [urls, robots] = [new Set<string>(), [] as string[]];
  const documents: NodeId[] = [source.document];
  for (const document of documents) {
    const base = baseUrl(dom, document);
    for (let node = document; node; node = followingShadowIncluding(dom, node, document)) {
      const name = dom.isElement(node) ? dom.localName(node) : '';
      const href = name === 'a' || name === 'area' ? hrefOf(dom, node) : null;
      const url = href !== null && URL.parse(href, base);
      if (url) urls.add(url.href);
      if (name === 'meta' && document === source.document && /^(robots|lb)$/i.test(dom.attribute(node, 'name') ?? ''))
        robots.push(dom.attribute(node, 'content') ?? '');
      const frame =
        /^(i?frame|object|embed)$/.test(name) &&
        source.frameDocument?.(node) &&
        new Reader(source, {}, document).frame(node);
      if (frame) documents.push(frame.document);
    }
  }
  return { urls: [...urls], robots };
}
