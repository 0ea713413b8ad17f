// `error.stack` in V8's form, which scripts parse: the error's text, then the page's own frames.
import { Stamp } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import { engine } from '../host.js';
import {
  type CallSite,
  exposeSites,
  listOf,
  sitesOfGuest,
  sitesOfPage,
  textOf,
  withoutConstructors,
} from './call-sites.js';

type Format = (error: object, sites: CallSite[]) => unknown;

/** The guest's frames come first in its own errors, and count towards the limit. */
const GUEST_FRAMES = 20;

const stackOf = (error: object, sites: readonly CallSite[]) =>
  Error.prototype.toString.call(error) + sites.map((site) => `\n    at ${textOf(site)}`).join('');

/** Keeps an error's stack on it, where no script can see that it has yet to be made. */
class Trace extends Stamp {
  #stack: unknown;
  #unread: { sites: unknown; format: Format } | undefined;

  static isOn(error: object): boolean {
    return #unread in error;
  }

  static keep(error: object, sites: unknown, format: Format): void {
    (#unread in error ? error : new Trace(error)).#unread = { sites, format };
  }

  /** The accessors of `stack`, for the errors of one context. */
  static descriptor(functionPrototype: object): PropertyDescriptor {
    const { get, set } = {
      get(this: object) {
        let error: object | null = Object(this);
        while (error && !(#unread in error)) error = Object.getPrototypeOf(error);
        if (!error) return undefined;
        const unread = error.#unread;
        error.#unread = undefined;
        if (unread) error.#stack = unread.format(error, listOf(unread.sites));
        return error.#stack;
      },
      set(this: object, value: unknown) {
        if (#unread in this) [this.#stack, this.#unread] = [value, undefined];
        else Reflect.defineProperty(this, 'stack', { value, writable: true, enumerable: true, configurable: true });
      },
    };
    for (const accessor of [get, set]) Object.setPrototypeOf(accessor, functionPrototype);
    return { get, set, enumerable: false, configurable: true };
  }
}

/** QuickJS asks for a stack when the error is made. V8 does when it is first read, and keeps it as an own property. */
function defineStack(error: object, sites: unknown, format: Format, descriptor: PropertyDescriptor): string {
  Object.defineProperty(error, 'stack', descriptor);
  Trace.keep(error, sites, format);
  // An error that the engine has no stack for would be given one in each frame that it is thrown through.
  return '';
}

const { isError } = Error as unknown as { isError(value: unknown): boolean };

/** QuickJS asks for whatever is thrown, and again after each `catch`. But a stack tells where an error was made. */
function defineFirstStack(...[error, ...rest]: Parameters<typeof defineStack>): string {
  return isError(error) && !Trace.isOn(error) ? defineStack(error, ...rest) : '';
}

/** The errors that the guest throws reach pages. With no page's frame on the stack, lb's own tell more than none. */
export function formatOwnStacks(): void {
  const format: Format = (error, sites) => {
    const ofPage = sitesOfPage(sites);
    return stackOf(error, ofPage.length > 0 ? ofPage : sitesOfGuest(sites));
  };
  const descriptor = Trace.descriptor(Function.prototype);
  const prepareStackTrace = (error: object, sites: unknown) =>
    engine.isHostFile ? format(error, listOf(sites)) : defineFirstStack(error, sites, format, descriptor);
  Object.assign(Error, { prepareStackTrace, stackTraceLimit: GUEST_FRAMES });
}

function formatterFor(world: World, chosen: () => unknown): Format {
  let isPreparing = false;
  return (error, sites) => {
    const prepare = isPreparing ? undefined : chosen();
    if (typeof prepare !== 'function') return stackOf(error, sitesOfPage(sites));
    isPreparing = true;
    try {
      return Reflect.apply(prepare, world.builtIns.Error, [error, exposeSites(world, sitesOfPage(sites))]);
    } finally {
      isPreparing = false;
    }
  };
}

/** Node reads the property for each stack, and without a hook would show the host's frames. */
function hookV8(world: World): void {
  let chosen: unknown;
  const format = formatterFor(world, () => chosen);
  const hooks = new WeakMap<object, unknown>();
  // A page may keep what it reads here, to call it from its own hook or to put it back.
  const hookFor = (choice: unknown) => {
    const hook = world.method('prepareStackTrace', 2, (_self, error, sites) => format(error as object, listOf(sites)));
    hooks.set(hook, choice);
    return hook;
  };
  let hook = hookFor(undefined);
  const get = world.method('get prepareStackTrace', 0, () => hook);
  const set = world.method('set prepareStackTrace', 1, (_self, value) => {
    chosen = hooks.has(value as object) ? hooks.get(value as object) : value;
    hook = hookFor(chosen);
  });
  Object.defineProperty(world.builtIns.Error, 'prepareStackTrace', { get, set, configurable: true });
}

/** The engine keeps its hook when the accessor that set it has gone. */
function hookQuickJs(world: World): void {
  const { Error: PageError, Function: PageFunction } = world.builtIns;
  const { captureStackTrace } = PageError;
  const format = formatterFor(world, () => Reflect.get(PageError, 'prepareStackTrace'));
  const formatForPage: Format = (error, sites) => {
    try {
      return format(error, sites);
    } catch (thrown) {
      throw world.expose(thrown);
    }
  };
  const formatFromNew: Format = (error, sites) => formatForPage(error, withoutConstructors(error, sites));
  const descriptor = Trace.descriptor(PageFunction.prototype);
  const capturing = Object.create(null);
  Reflect.set(PageError, 'prepareStackTrace', (error: object, sites: unknown) =>
    error === capturing ? sites : defineFirstStack(error, sites, formatFromNew, descriptor),
  );
  Reflect.deleteProperty(PageError, 'prepareStackTrace');
  if (!captureStackTrace) return;
  // At the end of the stack the hook cannot be called, and the engine notes null.
  const { get: noted } = Object.getOwnPropertyDescriptor(PageError.prototype, 'stack') ?? {};
  if (noted) {
    const get = world.method('get stack', 0, (self) => {
      const stack = Reflect.apply(noted, self, []);
      return stack === null ? stackOf(self as object, []) : stack;
    });
    Object.defineProperty(PageError.prototype, 'stack', { get });
  }
  const capture: () => unknown = world.method('captureStackTrace', 2, (_self, target, above) => {
    captureStackTrace(capturing, typeof above === 'function' ? above : capture);
    defineStack(target as object, capturing.stack, formatForPage, descriptor);
    delete capturing.stack;
  });
  world.define(PageError, 'captureStackTrace', capture);
}

export function formatStacksAsV8(world: World): void {
  if (engine.isHostFile) hookV8(world);
  else hookQuickJs(world);
}

/** Every frame that is on the stack, as far as QuickJS tells. */
export function currentSites(): CallSite[] {
  const { prepareStackTrace } = Error;
  Object.assign(Error, { prepareStackTrace: (_error: unknown, sites: unknown) => sites, stackTraceLimit: Infinity });
  const sites: unknown = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit: GUEST_FRAMES });
  return Array.isArray(sites) ? sites : [];
}

const SOURCE_URL = /\/\/[#@] sourceURL=\s*([^\s'"`]+)\s*(?:\/\/.*\s*)*$/y;

/** The name that a script gives itself in a comment at its end. V8 reads it without lb's help. */
export function sourceUrlOf(source: string): string | undefined {
  if (engine.isHostFile) return undefined;
  const offset = Math.max(0, source.length - 2000);
  const end = source.slice(offset);
  SOURCE_URL.lastIndex = end.lastIndexOf(' sourceURL=') - '//#'.length;
  return SOURCE_URL.lastIndex >= 0 ? SOURCE_URL.exec(end)?.[1] : undefined;
}
