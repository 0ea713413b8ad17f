import { indexOfKey } from '../bindings/legacy-object.js';
import { computedSource, HTMLCollectionImpl } from '../dom/collections.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOf, nodesOf } from '../dom/node-table.js';
import { host } from '../host.js';
import type { WindowImpl } from './window.js';
import { childFrame, frameOrNull } from './window-proxy.js';

type Holder = 'window' | 'document';

/** https://html.spec.whatwg.org/#named-access-on-the-window-object and #dom-document-nameditem */
function namedValue(window: WindowImpl, holder: Holder, name: string): unknown {
  const only = host.onlyNamedElement(window.id, holder, name);
  if (only) return nodeOf(only);
  const elements = () => nodesOf<ElementImpl>(host.namedElements(window.id, holder, name));
  const frame = holder === 'window' && childFrame(window.frameId, name);
  if (frame) return frame;
  const found = elements();
  if (found.length > 1)
    return window.sameObject(`${holder}.${name}`, () => new HTMLCollectionImpl(computedSource(elements)));
  return (holder === 'document' && found[0] && frameOrNull(host.frameOfElement(found[0].nodeId))) || found[0];
}

const ownGetters = new WeakSet<object>();

/** Adds or removes the property, unless a script has put one of its own there. */
export function setNamedProperty(window: WindowImpl, holder: Holder, name: string, isPresent: boolean): void {
  const { world } = window;
  const isIndex = holder === 'window' && indexOfKey(name) >= 0;
  const target =
    holder === 'document' ? (world.expose(window.document) as object) : isIndex ? world.global : world.namedProperties;
  const existing = Object.getOwnPropertyDescriptor(target, name);
  if (existing && !ownGetters.has(existing.get as object)) return;
  if (!isPresent) Reflect.deleteProperty(target, name);
  else if (target !== world.namedProperties || !(name in Object.getPrototypeOf(target))) {
    const get = world.method(name, 0, () => namedValue(window, holder, name));
    ownGetters.add(get);
    Reflect.defineProperty(target, name, {
      get,
      set: world.method(name, 1, (self, value) => world.define((self ?? world.global) as object, name, value, true)),
      enumerable: target !== world.namedProperties,
      configurable: true,
    });
  }
}
