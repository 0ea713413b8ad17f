/** What `prelude` gives. All of it belongs to the context that it ran in. */
export interface ContextKit {
  /** An indirect `eval`, after which no microtasks run. */
  evaluate(source: string): unknown;
  /** Queues a job among this context's own microtasks. */
  enqueue(job: () => void): void;
  seed(seed: number): void;
  buffer(length: number): ArrayBuffer;
  error(name: 'RangeError' | 'SyntaxError' | 'TypeError', message: string): unknown;
  /** Gives a function of this context that calls one of the host, and lets nothing of the host's come back. */
  lend(call: (...args: never[]) => unknown): (...args: never[]) => unknown;
  /** Makes a lent function throw this, if the host's function returns what this returns. */
  fail(thrown: unknown): unknown;
  readonly promisePrototype: object;
}

/** TypeScript declares `WebAssembly` only together with the DOM. */
declare const WebAssembly: {
  Module: new (bytes: unknown) => object;
  Instance: new (module: object, imports: unknown) => object;
};
type Streamed = Promise<{ arrayBuffer(): Promise<ArrayBuffer> }>;

/**
 * Runs first in every context. It puts the clock and chance in the host's hands, takes away what would run scripts
 * outside of any task, and adds the few built-ins that lb needs and an older V8 lacks.
 *
 * It gets there as its text, so it may use nothing else of this module. A bundler may rename its variables.
 */
export function prelude(readClock: () => number): ContextKit {
  const { apply, construct, defineProperty } = Reflect;
  const define = (holder: object, members: Record<string, unknown>) => {
    for (const name of Object.keys(members))
      defineProperty(holder, name, { value: members[name], writable: true, configurable: true });
  };
  // A page may replace the globals.
  const { ArrayBuffer: Bytes, Date: RealDate, eval: evaluate } = globalThis;
  const errors = { __proto__: null, RangeError, SyntaxError, TypeError };
  const failure = { __proto__: null, thrown: undefined as unknown };
  const lend: ContextKit['lend'] =
    (call) =>
    (...args) => {
      let result: unknown;
      try {
        result = apply(call, undefined, args);
      } catch {
        // Only the end of the stack makes the host throw, and that error is its own.
        throw new errors.RangeError('Maximum call stack size exceeded');
      }
      if (result === failure) throw failure.thrown;
      return result;
    };

  const now = lend(readClock) as () => number;
  function PageDate(...args: unknown[]): unknown {
    return new.target
      ? construct(RealDate, args.length > 0 ? args : [now()], new.target)
      : new RealDate(now()).toString();
  }
  const { parse, UTC, prototype } = RealDate;
  defineProperty(PageDate, 'prototype', { value: prototype, writable: false });
  defineProperty(PageDate, 'name', { value: 'Date' });
  defineProperty(PageDate, 'length', { value: 7 });
  define(PageDate, { parse, UTC, now: () => now() });
  define(prototype, { constructor: PageDate });

  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const formatOf = Reflect.getOwnPropertyDescriptor(formats, 'format')?.get as () => (date: unknown) => string;
  defineProperty(formats, 'format', {
    get() {
      const format = apply(formatOf, this, []);
      return (date: unknown = now()) => format(date);
    },
  });
  define(formats, {
    formatToParts(date: unknown = now()) {
      return apply(formatToParts, this, [date]);
    },
  });

  const { imul } = Math;
  let state = 1;
  const draw = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = imul(state ^ (state >>> 16), 0x85ebca6b);
    const again = imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (again ^ (again >>> 16)) >>> 0;
  };
  define(Math, { random: () => ((draw() >>> 5) * 2 ** 26 + (draw() >>> 6)) / 2 ** 53 });

  const { Module, Instance } = WebAssembly;
  const compile = async (bytes: unknown) => new Module(bytes);
  const instantiate = async (source: unknown, imports: unknown) => {
    if (source instanceof Module) return new Instance(source, imports);
    const compiled = new Module(source);
    return { module: compiled, instance: new Instance(compiled, imports) };
  };
  const bytesOf = async (response: Streamed) => (await response).arrayBuffer();
  define(WebAssembly, {
    compile,
    instantiate,
    compileStreaming: async (response: Streamed) => compile(await bytesOf(response)),
    instantiateStreaming: async (response: Streamed, imports: unknown) => instantiate(await bytesOf(response), imports),
  });
  Reflect.deleteProperty(Atomics, 'waitAsync');
  // The language lets an engine never call a registry's callback.
  const registry = new Proxy(FinalizationRegistry, {
    construct: (target, [callback], newTarget) =>
      construct(target, [typeof callback === 'function' ? () => undefined : callback], newTarget),
  });
  define(registry.prototype, { constructor: registry });
  define(globalThis, { Date: PageDate, FinalizationRegistry: registry });

  if (!Promise.withResolvers) {
    define(Promise, {
      withResolvers(this: PromiseConstructor) {
        const made: { promise?: unknown } = {};
        made.promise = new this((resolve, reject) => Object.assign(made, { resolve, reject }));
        return made;
      },
    });
  }
  const kit: ContextKit = {
    evaluate: (source) => evaluate(source),
    async enqueue(job) {
      // Unlike `then`, this asks nothing that a page can have replaced.
      await undefined;
      job();
    },
    seed(seed) {
      state = (seed * 2 ** 32) | 0;
    },
    buffer: (length) => new Bytes(length),
    error: (name, message) => new errors[name](message),
    lend,
    fail(thrown) {
      failure.thrown = thrown;
      return failure;
    },
    promisePrototype: Promise.prototype,
  };
  return Object.setPrototypeOf(kit, null);
}
