import { GUEST_FILE } from '../../bridge/names.js';
import { engine } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { current, Impl } from './impl.js';
import { aliasOf, type Installed, install } from './interface-object.js';
import { type LegacyBehaviour, LegacyHandler } from './legacy-object.js';
import { type Definition, definitionOf, definitions } from './registry.js';
import { Slot } from './slot.js';
import { GLOBALS } from './spec.js';

export type BuiltIns = typeof globalThis;

/** The functions that pages have been given, on an engine that cannot say which file a function is from. */
export const adopted = 'fileName' in Function.prototype ? undefined : new WeakSet<object>();

/** What the engine defines and a page must not find, or must find in lb's own version. */
const ENGINE_GLOBALS = [Symbol.toStringTag, 'performance', 'queueMicrotask', 'InternalError', 'SharedArrayBuffer'];

/** Those that an inspector has made beside windows' own. */
export const isolatedWorlds: World[] = [];

/** The world that a callback was written in: that of the scope it was given to, unless it is an isolated one. */
export function worldOfCallback(callback: object, scope: GlobalScope): World {
  if (isolatedWorlds.length === 0) return scope.world;
  return isolatedWorlds.find(({ builtIns }) => callback instanceof builtIns.Object) ?? scope.world;
}

/** One global object as its scripts see it: its own built-ins, and its own copy of each interface they have touched. */
export class World {
  readonly context = engine.createContext();
  readonly global = engine.evaluate(this.context, 'globalThis', GUEST_FILE) as Record<string, unknown>;
  /** The language's globals as they were before any script could replace them. */
  readonly builtIns = {} as BuiltIns;
  /**
   * Calls a page's function from within its context. QuickJS takes the promises of an async function from the context that
   * started or resumed it, and the guest's would hide its rejections and delay its awaits.
   */
  readonly apply: typeof Reflect.apply;
  readonly iteratorPrototype: object;
  readonly arrayMethods: Record<string, unknown> = {};
  /** https://webidl.spec.whatwg.org/#named-properties-object */
  readonly namedProperties: object = {};
  readonly globalDefinition: Definition;
  /** Only an isolated world has a name. */
  readonly name: string | null = null;
  /** The members that its scripts do not get, as `Interface.member`. */
  readonly withheld = new Set<string>();
  scope!: GlobalScope;
  /** What `Function.prototype.toString` gives here, whatever the page has put in its place. */
  sourceOf!: (value: unknown) => string;
  private readonly interfaces = Object.create(null) as Record<symbol, Installed | undefined>;
  /** From the prototypes of the guest's own context to this one's. */
  private readonly prototypes = new Map<object | null, object>();
  private readonly copies = new WeakMap<object, object>();
  private readonly rejectPromise: (reason: unknown) => Promise<never>;

  /** An eager world is one for the image, where work done early costs a page nothing. */
  constructor(
    globalInterface: keyof typeof GLOBALS,
    public isEager = false,
  ) {
    const { global, builtIns } = this;
    for (const name of Object.getOwnPropertyNames(global)) {
      const [ours, theirs] = [Reflect.get(globalThis, name), global[name]] as { prototype?: object }[];
      Reflect.set(builtIns, name, theirs);
      if (ours?.prototype && theirs.prototype) this.prototypes.set(ours.prototype, theirs.prototype);
    }
    this.apply = builtIns.Reflect.apply;
    builtIns.JSON = Object.create(null, Object.getOwnPropertyDescriptors(builtIns.JSON));
    for (const name of ['entries', 'keys', 'values', 'forEach'] as const)
      this.arrayMethods[name] = builtIns.Array.prototype[name];
    this.iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(new builtIns.Array().values()));
    this.rejectPromise = builtIns.Promise.reject.bind(builtIns.Promise);
    Object.defineProperty(this.namedProperties, Symbol.toStringTag, { value: 'WindowProperties', configurable: true });

    this.globalDefinition = definitionOf(globalInterface);
    const { prototype, own = {} } = this.installed(this.globalDefinition);
    for (const key of ENGINE_GLOBALS) Reflect.deleteProperty(global, key);
    Object.defineProperties(Object.setPrototypeOf(global, prototype), own);
    for (const definition of definitions.values()) {
      if (!definition.globals.includes(GLOBALS[globalInterface])) continue;
      this.defineLazily(definition.name, () => this.installed(definition).interfaceObject);
      if (globalInterface !== 'Window') continue;
      for (const alias of definition.aliases) this.defineLazily(alias, () => aliasOf(this, definition, alias));
    }
  }

  installed(definition: Definition): Installed {
    const installed = this.interfaces[definition.brand] ?? install(this, definition);
    this.interfaces[definition.brand] = installed;
    return installed;
  }

  /** Takes away a global, or a member given as `Interface.member`, before any script has run. */
  withhold(name: string): void {
    const [owner, member] = name.split('.');
    const holder = member ? this.interfaces[definitionOf(owner).brand]?.prototype : this.global;
    if (holder) Reflect.deleteProperty(holder, member ?? name);
    else this.withheld.add(name);
  }

  createWrapper(impl: Impl): object {
    const { prototype, own, traits } = this.interfaces[impl.definition.brand] ?? this.installed(impl.definition);
    const target = own ? Object.create(prototype, own) : Object.create(prototype);
    impl.wrapper = new Slot(
      traits ? new Proxy(target, new LegacyHandler(this, impl as LegacyBehaviour, traits)) : target,
      impl,
    );
    return impl.wrapper;
  }

  /**
   * Makes a value fit to give to this world's scripts. An `Impl` becomes its wrapper; arrays, plain objects and promises
   * of the guest's own context are copied; its errors and buffers change prototype; a page's own values pass unchanged.
   */
  expose(value: unknown): unknown {
    if (value instanceof Impl) return value.wrapper ?? value.wrapIn(this);
    if (typeof value !== 'object' || value === null) return value;
    const ours = Object.getPrototypeOf(value);
    const theirs = this.prototypes.get(ours);
    if (!theirs) return value;
    if (ours === Promise.prototype || Object.isFrozen(value)) {
      // These keep their identity, as a frozen array or a promise attribute must.
      if (!this.copies.has(value)) this.copies.set(value, this.copy(value, theirs));
      return this.copies.get(value);
    }
    if (ours === Array.prototype || ours === Object.prototype) return this.copy(value, theirs);
    if (ArrayBuffer.isView(value)) this.expose(value.buffer);
    return Object.setPrototypeOf(value, theirs);
  }

  /** The world in which this one's scripts see another window. */
  beside(scope: GlobalScope): World {
    return scope.world;
  }

  rejected(reason: unknown): Promise<never> {
    return this.rejectPromise(this.expose(reason));
  }

  /** Makes one of the guest's functions look like one of this world's built-ins. */
  adopt<T extends object>(method: T, name: string, length: number): T {
    adopted?.add(method);
    Object.defineProperty(method, 'name', { value: name });
    Object.defineProperty(method, 'length', { value: length });
    return Object.setPrototypeOf(method, this.prototypes.get(Function.prototype) as object);
  }

  /** The function for a member of an interface, which is native where it can be. Only the page's own objects are handles. */
  member<T extends (...args: never[]) => unknown>({ native }: Definition, name: string, length: number, method: T): T {
    const index = this.name === null ? native?.members[name] : undefined;
    if (index === undefined || !engine.handles) return this.adopt(method, name, length);
    return engine.handles.member(name, length, index, this.context, method) as T;
  }

  /** A function for the page that no IDL describes. Its arguments arrive unconverted. */
  method(name: string, length: number, body: (self: unknown, ...args: unknown[]) => unknown): () => unknown {
    const world = this;
    const { method } = {
      method(this: unknown, ...args: unknown[]) {
        try {
          current.world = world;
          return world.expose(body(this, ...args));
        } catch (error) {
          throw world.expose(error);
        }
      },
    };
    return this.adopt(method, name, length);
  }

  define(holder: object, key: string | symbol, value: unknown, enumerable = false): void {
    Reflect.defineProperty(holder, key, { value, enumerable, writable: true, configurable: true });
  }

  /** Adds a global whose value is made when a script first reads it. */
  defineLazily(name: string, create: () => unknown): void {
    const settle = (value: unknown) => {
      this.define(this.global, name, value);
      return value;
    };
    const prototype = this.prototypes.get(Function.prototype) as object;
    const [get, set] = [() => settle(create()), settle].map((each) => Object.setPrototypeOf(each, prototype));
    Object.defineProperty(this.global, name, { get, set, configurable: true, enumerable: false });
  }

  private copy(value: object, prototype: object): object {
    if (value instanceof Promise) {
      return new this.builtIns.Promise((resolve, reject) => {
        value.then(
          (result) => this.apply(resolve, undefined, [this.expose(result)]),
          (reason) => this.apply(reject, undefined, [this.expose(reason)]),
        );
      });
    }
    const copy = Array.isArray(value)
      ? value.map((item) => this.expose(item))
      : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.expose(item)]));
    Object.setPrototypeOf(copy, prototype);
    return Object.isFrozen(value) ? Object.freeze(copy) : copy;
  }
}
