import type { PageSource, ViewOptions } from '../source.js';
import { semanticTree } from '../tree/build.js';
import { allNodes } from '../tree/node.js';

export interface Link {
  url: string;
  name: string;
}

/** The links that a person can see, in order. */
export function linksOf(source: PageSource, options: ViewOptions = {}): Link[] {
  return allNodes(semanticTree(source, options)).flatMap(({ url, name }) => (url ? [{ url, name }] : []));
}
