import type { NodeId } from '@lb/dom';
import { current } from '../bindings/impl.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import type { WindowImpl } from '../html/window.js';

/** The windows and workers that have a script context, by the host's id. */
export const scopes = new Map<number, GlobalScope>();

/** How many scopes have ever had one. */
export const scopeCount = { made: 0 };

/** Set by the entry module, since the classes that need windows are below the window's own. */
export const factories = { createWindow: undefined as unknown as (id: number) => WindowImpl };

/** A scope by its id. A window gets its context on first use. */
export function scopeById(id: number): GlobalScope {
  return scopes.get(id) ?? factories.createWindow(id);
}

export const windowById = scopeById as (id: number) => WindowImpl;

/** The window that shows a node's document. */
export function windowOfNode(node: NodeId): WindowImpl | null {
  const id = host.windowOfNode(node);
  return id ? windowById(id) : null;
}

/** The scope whose API is being called. Read it before calling into the page. */
export function currentScope(): GlobalScope {
  return current.world.scope;
}

export const currentWindow = currentScope as () => WindowImpl;
