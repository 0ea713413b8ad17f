// https://html.spec.whatwg.org/#the-htmlallcollection-interface
import { Impl } from '../bindings/impl.js';
import { indexOfKey, LegacyHandler } from '../bindings/legacy-object.js';
import { Slot } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import { computedSource, HTMLCollectionImpl, liveCollection } from '../dom/collections.js';
import { DocumentImpl } from '../dom/document.js';
import { engine } from '../host.js';

export class HTMLAllCollectionImpl extends Impl {
  constructor(private readonly elements: HTMLCollectionImpl) {
    super();
  }

  get length(): number {
    return this.elements.length;
  }

  item(key?: string | number): Impl | null {
    const index = typeof key === 'string' ? indexOfKey(key) : key;
    return index === undefined ? null : index < 0 ? this.namedItem(`${key}`) : this.elements.item(index);
  }

  namedItem(name: string): Impl | null {
    const named = () => this.elements.allNamed(name);
    return named().length > 1 ? new HTMLCollectionImpl(computedSource(named)) : (named()[0] ?? null);
  }

  namedValue(name: string): unknown {
    return this.namedItem(name) ?? undefined;
  }

  supportedNames(): string[] {
    return this.elements.supportedNames();
  }

  /** It can be called, and passes for `undefined`. */
  override wrapIn(world: World): object {
    const target = world.method('', 0, (_self, key) => this.item(key === undefined ? key : `${key}`));
    for (const name of ['name', 'length']) Reflect.deleteProperty(target, name);
    Object.setPrototypeOf(target, world.installed(this.definition).prototype);
    const traits = { indexed: true, overridesBuiltIns: false, hidesNames: true };
    this.wrapper = new Slot(new Proxy(target, new LegacyHandler(world, this, traits)), this);
    engine.makeUndetectable?.(this.wrapper);
    return this.wrapper;
  }
}

/** @idl Document */
export class DocumentAll extends DocumentImpl {
  /** Sites take one that is truthy for a sign of Internet Explorer, so an engine that cannot hide it has none. */
  get all(): HTMLAllCollectionImpl | undefined {
    return (
      engine.makeUndetectable &&
      this.sameObject('all', () => new HTMLAllCollectionImpl(liveCollection('tagName', this, '*')))
    );
  }
}
