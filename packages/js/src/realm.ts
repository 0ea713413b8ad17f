/** All that may cross between host and guest. Bytes are copied, and reach the guest as an `ArrayBuffer`. */
export type Value = undefined | null | boolean | number | string | Uint8Array;

/** The bits of a handle from here up name a facet of the object below them. Facet 0 is the object, and the rest are lists. */
export const FACET_SHIFT = 28;
export const FACETS = 4;
/** How many kinds of objects, each with a prototype, there may be. */
export const HANDLE_KINDS = 256;

/** One of the host's objects. The id 0 is null. */
export class Handle {
  constructor(readonly id: number) {}
}

/** What a member answers, having changed nothing, to leave a call to the guest. */
export const DECLINED = Symbol('declined');

/** The host's side of `Handles`. */
export interface HandleHost {
  callMember(index: number, self: number, args: (Value | Handle)[]): Value | Handle | typeof DECLINED;
  /** The context in which to make a handle's object when `asking` asks for it, or 0 if the guest must make it. */
  homeOf(handle: number, asking: number): number;
  kindOf(handle: number): number;
  lengthOf(list: number): number;
  /** Undefined beyond the end. */
  itemOf(list: number, index: number): Value | Handle;
}

/** What a realm asks of the program that runs it. */
export interface RealmHost extends Partial<HandleHost> {
  /** Answers the guest's `hostFunction(index)`. Throw a `GuestError` to throw in the guest; anything else ends it. */
  operate(index: number, args: Value[]): Value;
  /** What `Date.now()` gives. */
  now(): number;
  /** How many seconds local time is ahead of UTC at a time. Without an answer, the zone is that of the process. */
  utcOffset?(time: number): number | undefined;
  /** Asked often while a script runs. */
  shouldStop(): boolean;
  /** An IANA name, for an engine whose `Date` knows zones by itself. Undefined is that of the process. */
  timeZone?(): string | undefined;
  /** Asks for a call, since work that went on between calls has come to something. */
  wake?(): void;
  /** The name of the module that `specifier` means to the module or script named `referrer`. */
  resolveModule(context: number, referrer: string, specifier: string): string;
  moduleSource(context: number, name: string): string;
}

/** One heap, holding a trusted guest program and the contexts that it makes for untrusted scripts. */
export interface Realm {
  /** Calls the guest's `entry`. Calls may nest. Throws `RealmStopped` once the realm has ended. */
  call(index: number, args: readonly Value[]): Value;
  /** For an engine that links a fetched graph between calls: starts that, and says whether it is done. */
  linkModule?(context: number, name: string): boolean;
  /** When Node's own event loop must turn, for work of the realm's that goes on there. */
  readonly owesTurn?: 'now' | 'before resting' | undefined;
  /** The bytes of its heap that are in use, and that it has taken. */
  heap?(): { used: number; total: number };
  /** Copies the heap, between calls. The copy fits only an engine with the same `baseImage`. */
  save?(): Uint8Array;
  dispose(): void;
}

export interface RealmOptions {
  heapMb: number;
  /** What `Realm.save` gave, to carry on from. */
  image?: Uint8Array;
  /** What to set the realm up with, for an engine that was not made for one program. */
  program?: GuestSource;
}

export interface GuestSource {
  /** The file that stacks show. */
  readonly name: string;
  /** A script that evaluates to a `GuestProgram`. */
  read(): string;
  /** Answers what the program's set-up asks of the host. */
  readonly operate: RealmHost['operate'];
}

/** The script stage. */
export interface ScriptEngine {
  /** Its realms have `linkModule`. */
  readonly linksModules?: boolean;
  /** Its realms share one heap, which takes long to collect. */
  readonly sharesHeap?: boolean;
  /** A realm may soon be asked for. */
  prepare?(): void;
  createRealm(host: RealmHost, options: RealmOptions): Realm;
  /** The image that new realms start from, which a saved one differs little from. */
  baseImage?(): Uint8Array;
}

/**
 * For an interpreter, where the guest's own code is most of the cost of a call: objects that stand for the host's, and
 * members of theirs that go straight to the host. The engine holds one object for each handle.
 */
export interface Handles {
  /** 0 for any value that is not from `create` or `objectOf`. */
  handleOf(value: unknown): number;
  /** The object of a handle, which is made if need be. */
  objectOf(handle: number, context: number): object;
  create(prototype: object, handle: number): object;
  get(handle: number): object | undefined;
  /** Puts an object of any kind in a handle's place, or lets go of the one that is there. */
  set(handle: number, object: object | undefined): void;
  /** Lets the engine make the objects of a kind by itself. */
  setPrototype(context: number, kind: number, prototype: object): void;
  /** A built-in of a context that runs `callMember` for a handle with primitives and handles as arguments, or else `fallback`. */
  member(
    name: string,
    length: number,
    index: number,
    context: number,
    fallback: (...args: never[]) => unknown,
  ): () => unknown;
}

/** What an engine gives the guest program, whose source is a script that evaluates to a `GuestProgram`. */
export interface Natives {
  hostFunction(index: number): (...args: never[]) => unknown;
  /** Makes a global object with built-ins of its own. */
  createContext(): number;
  /** Lets a context be collected once no script holds anything of it. Its number may then be reused. */
  releaseContext?(context: number): void;
  /**
   * Runs code in a context, and gives its completion value or throws what it threw. Only with a role need what it
   * declares last. Microtasks may run after a `script`, and one that is `nested` in another need give no value.
   * Context 0 is the guest's own.
   */
  evaluate(context: number, source: string, name: string, role?: 'script' | 'nested'): unknown;
  /** Gives a function expression that the engine has refused in syntax that it takes, if V8 would take the original. */
  rewriteFunction?(source: string): string | undefined;
  /** Restarts a context's `Math.random` from a number between 0 and 1. Copies of one image would all agree. */
  seedRandom(context: number, seed: number): void;
  runMicrotasks(): void;
  /** Without it, nodes whose objects are in a cycle are never freed. */
  collectGarbage?(): void;
  /** Makes an object pass for `undefined`, as `document.all` does. */
  makeUndetectable?(object: object): void;
  readonly handles?: Handles;
  /** For an engine with a microtask queue for each context. */
  enqueue?(context: number, job: () => void): void;
  /** For an engine whose `import()` cannot be used. It calls back with the namespace, or with what was thrown. */
  importModule?(context: number, name: string, hear: (isOk: boolean, value: unknown) => void): void;
  /** For an engine whose `Object.getOwnPropertyDescriptor` is wrong about proxies. This takes any object, and is right. */
  describeProperty?(object: object, key: string | symbol): PropertyDescriptor | undefined;
  isProxy?(value: unknown): boolean;
  /** For an engine whose stacks have the host's frames too. */
  isHostFile?(name: string): boolean;
}

export interface GuestHooks {
  entry(index: number, ...args: never[]): unknown;
  /** Makes the value to throw for a `GuestError`. */
  createError(name: string, message: string): unknown;
  /** Makes the object of a handle that has no prototype yet. The context that asks for it is 0 if none is known. */
  wrap?(handle: number, context: number): unknown;
  /** A promise was rejected with no handler, or got its first one afterwards. */
  rejected(promise: object, reason: unknown, handled: boolean): void;
}

export type GuestProgram = (natives: Natives) => GuestHooks;

const KIND = Symbol.for('lb.realm.error');

/** An engine that is plugged in may have its own copy of this package, whose errors must still be told apart. */
function sharedError(kind: string): ErrorConstructor {
  return class extends Error {
    readonly [KIND] = kind;

    static override [Symbol.hasInstance](error: unknown): boolean {
      return error instanceof Error && Reflect.get(error, KIND) === kind;
    }
  } as unknown as ErrorConstructor;
}

/** Thrown by the host to throw in the guest. */
export class GuestError extends sharedError('GuestError') {
  constructor(
    override readonly name: string,
    message: string,
  ) {
    super(message);
  }
}

/** The guest program let an exception out of `entry`. The realm is still whole. */
export class GuestFault extends sharedError('GuestFault') {
  override readonly name = 'GuestFault';
  readonly code = 'GUEST_FAULT';
}

/** The realm has ended and runs nothing more. */
export class RealmStopped extends sharedError('RealmStopped') {
  override readonly name = 'RealmStopped';

  constructor(
    readonly code: 'TIME_LIMIT' | 'HEAP_LIMIT' | 'ENGINE_FAULT',
    message: string,
  ) {
    super(message);
  }
}
