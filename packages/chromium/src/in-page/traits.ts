/** What a page's scripts have made of an element, which no snapshot shows. */
export interface Traits {
  /** By attribute, from its `ElementInternals`. */
  aria?: Record<string, string>;
  /** An `IntersectionObserver` watches it. */
  isAwaited?: boolean;
}

/** Both are private to the script that set them up, so they are noted as it does. */
export function trackTraits(): void {
  const key = Symbol.for('lb.traits');
  if (key in globalThis || typeof ElementInternals === 'undefined') return;
  const { WeakRef: NativeWeakRef, Proxy: NativeProxy } = globalThis;
  const { stringify } = JSON;
  const known = new WeakMap<Element, { internals?: ElementInternals; isAwaited?: boolean }>();
  const elements = new Set<WeakRef<Element>>();
  const note = (element: Element, facts: object) => {
    if (!known.has(element)) elements.add(new NativeWeakRef(element));
    known.set(element, { ...known.get(element), ...facts });
  };
  const after = (prototype: object, name: string, hear: (self: Element, first: Element, result: unknown) => void) => {
    const apply = (native: () => unknown, self: Element, args: Element[]) => {
      const result = Reflect.apply(native, self, args);
      hear(self, args[0], result);
      return result;
    };
    Reflect.set(prototype, name, new NativeProxy(Reflect.get(prototype, name), { apply }));
  };
  after(HTMLElement.prototype, 'attachInternals', (element, _, internals) => note(element, { internals }));
  after(IntersectionObserver.prototype, 'observe', (_, element) => note(element, { isAwaited: true }));
  after(IntersectionObserver.prototype, 'unobserve', (_, element) => note(element, { isAwaited: false }));
  const members = Object.keys(ElementInternals.prototype).filter((name) => /^(role|aria(?!.*Elements?$))/.test(name));

  const list = () => {
    const found: (Element | string)[] = [];
    for (const reference of elements) {
      const element = reference.deref();
      if (!element) elements.delete(reference);
      if (!element?.isConnected) continue;
      const { internals, isAwaited } = known.get(element) ?? {};
      let aria: Traits['aria'];
      for (const member of internals ? members : []) {
        const value = Reflect.get(internals as object, member);
        if (value) aria = { ...aria, [member.toLowerCase().replace(/^aria/, 'aria-')]: value };
      }
      if (aria || isAwaited) found.push(element, stringify({ aria, isAwaited } satisfies Traits));
    }
    return found;
  };
  Object.defineProperty(globalThis, key, { value: list });
}

/** Elements, each followed by the JSON of its traits. */
export function listTraits(): (Element | string)[] {
  return Reflect.get(globalThis, Symbol.for('lb.traits'))?.() ?? [];
}
