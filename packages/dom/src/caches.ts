import type { Dom } from './dom.js';
import type { NodeId } from './node.js';

/** Remembers a value per node for as long as `stamp` stays the same. */
export function cachedPerNode<T>(
  stamp: (dom: Dom) => number,
  compute: (dom: Dom, node: NodeId) => T,
): (dom: Dom, node: NodeId) => T {
  const caches = new WeakMap<Dom, { stamp: number; values: Map<NodeId, T> }>();
  return (dom, node) => {
    let cache = caches.get(dom);
    if (cache?.stamp !== stamp(dom)) {
      cache = { stamp: stamp(dom), values: new Map() };
      caches.set(dom, cache);
    }
    if (!cache.values.has(node)) cache.values.set(node, compute(dom, node));
    return cache.values.get(node) as T;
  };
}

/** Gives one object per arena, made on first use. */
export function perDom<T>(create: (dom: Dom) => T): (dom: Dom) => T {
  const made = new WeakMap<Dom, T>();
  return (dom) => {
    if (!made.has(dom)) made.set(dom, create(dom));
    return made.get(dom) as T;
  };
}
