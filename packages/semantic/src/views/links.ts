import type { PageSource, ViewOptions } from '../source.js';
import { semanticTree } from '../tree/build.js';
import type { SemanticChild } from '../tree/node.js';

export interface Link {
  url: string;
  name: string;
}

/** The links that a person can see, in order. */
export function linksOf(source: PageSource, options: ViewOptions = {}): Link[] {
  const links: Link[] = [];
  const gather = (children: readonly SemanticChild[]) => {
    for (const child of children) {
      if (typeof child === 'string') continue;
      if (child.url) links.push({ url: child.url, name: child.name });
      gather(child.children);
    }
  };
  gather(semanticTree(source, options));
  return links;
}
