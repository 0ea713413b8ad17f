// The frames of a stack: which of them a page may see, and V8's interface to them (https://v8.dev/docs/stack-trace-api).
import { GUEST_FILE } from '../../bridge/names.js';
import type { World } from '../bindings/world.js';
import { engine } from '../host.js';

/** As the engine gives it. Only V8's have the optional members. */
export interface CallSite {
  getFileName(): string | null | undefined;
  getFunction(): unknown;
  getFunctionName(): string | null;
  getLineNumber(): number | null;
  getColumnNumber(): number | null;
  isConstructor(): boolean;
  getScriptNameOrSourceURL?(): string | null | undefined;
  isEval?(): boolean;
}

/** QuickJS's file for code made from a string. */
const FROM_STRING = '<input>';
/** Built-ins that V8 has no frame for. */
const UNSEEN = new Set(['call', 'apply', 'construct', 'eval']);

/** A page may change what its own call sites inherit, so they are read with the methods of the guest's. */
const methods = (() => {
  const given = Reflect.get(Error, 'prepareStackTrace');
  Reflect.set(Error, 'prepareStackTrace', (_error: unknown, sites: unknown) => sites);
  const sites: unknown = new Error().stack;
  Reflect.set(Error, 'prepareStackTrace', given);
  return (Array.isArray(sites) ? Object.getPrototypeOf(sites[0]) : {}) as CallSite;
})();
const isOfV8 = 'isEval' in methods;

const fileOf = (site: CallSite) => methods.getScriptNameOrSourceURL?.call(site) ?? methods.getFileName.call(site);
export const functionOf = (site: CallSite): unknown => methods.getFunction.call(site);

function ownerOf(site: CallSite): 'page' | 'guest' | 'host' | 'engine' {
  const file = fileOf(site);
  if (!file) return methods.isEval?.call(site) ? 'page' : 'engine';
  if (file === GUEST_FILE) return 'guest';
  return engine.isHostFile?.(file) ? 'host' : 'page';
}

/** A list of the engine's, copied without a call of anything that a page can replace. */
export const listOf = (sites: unknown): CallSite[] => [...Array.prototype.values.call(sites)];

/** The page's own frames, and those of the built-ins through which one called another. */
export function sitesOfPage(sites: readonly CallSite[]): CallSite[] {
  const owners = sites.map(ownerOf);
  const isBetween = (at: number) => owners[at - 1] === 'page' && owners[at + 1] === 'page';
  return sites.filter((site, at) =>
    owners[at] === 'engine' ? isBetween(at) && !UNSEEN.has(`${nameOf(site)}`) : owners[at] === 'page',
  );
}

/** The stack of an error of a page's own class starts where `new` was written. */
export function withoutConstructors(error: object, sites: CallSite[]): CallSite[] {
  const makesError = (site: CallSite) =>
    methods.isConstructor.call(site) &&
    Object.prototype.isPrototypeOf.call((functionOf(site) as () => void).prototype ?? {}, error);
  const first = sites.findIndex((site) => !makesError(site));
  return first > 0 ? sites.slice(first) : sites;
}

export const sitesOfGuest = (sites: readonly CallSite[]) => sites.filter((site) => ownerOf(site) === 'guest');

const isEval = (site: CallSite) => fileOf(site) === FROM_STRING;
const urlOf = (site: CallSite) => (isEval(site) ? undefined : fileOf(site)) || undefined;

function nameOf(site: CallSite): string | null {
  const name = methods.getFunctionName.call(site);
  if (name && name !== '<eval>' && name !== '<anonymous>') return name;
  return isEval(site) ? 'eval' : null;
}

export function textOf(site: CallSite): string {
  if (isOfV8) return methods.toString.call(site);
  const position = `:${methods.getLineNumber.call(site)}:${methods.getColumnNumber.call(site)}`;
  const place = `${urlOf(site) ?? '<anonymous>'}${fileOf(site) ? position : ''}`;
  const name = nameOf(site);
  if (methods.isConstructor.call(site)) return `new ${name ?? '<anonymous>'} (${place})`;
  return name ? `${name} (${place})` : place;
}

const answer = (value: unknown) => () => value;

/** QuickJS does not tell a frame's receiver, so each counts as a plain call. */
const V8_METHODS: Record<string, (site: CallSite, world: World) => unknown> = {
  getColumnNumber: (site) => (fileOf(site) ? methods.getColumnNumber.call(site) : null),
  getEvalOrigin: (site) => (isEval(site) ? 'eval at <anonymous> (unknown source)' : undefined),
  getFileName: urlOf,
  getFunction(site, { builtIns }) {
    const called = functionOf(site);
    // A frame may be that of another origin.
    return Object.prototype.isPrototypeOf.call(builtIns.Function.prototype, called as object) ? called : undefined;
  },
  getFunctionName: nameOf,
  getLineNumber: (site) => (fileOf(site) ? methods.getLineNumber.call(site) : null),
  getMethodName: answer(null),
  getPromiseIndex: answer(null),
  getScriptNameOrSourceURL: urlOf,
  getThis: answer(undefined),
  getTypeName: answer(null),
  isAsync: answer(false),
  isConstructor: (site) => methods.isConstructor.call(site),
  isEval,
  isNative: answer(false),
  isPromiseAll: answer(false),
  isToplevel: (site) => !methods.isConstructor.call(site),
  toString: textOf,
};

const originals = new WeakMap<object, CallSite>();

function createPrototype(world: World): object {
  const prototype = new world.builtIns.Object();
  for (const [name, read] of Object.entries(V8_METHODS)) {
    const method = world.method(name, 0, (self) => {
      const site = originals.get(self as object);
      if (!site) throw new TypeError(`CallSite method ${name} expects CallSite as receiver`);
      return read(site, world);
    });
    world.define(prototype, name, method);
  }
  return prototype;
}

/** What a page's `Error.prepareStackTrace` is given. */
export function exposeSites(world: World, sites: readonly CallSite[]): unknown {
  if (isOfV8) return world.expose([...sites]);
  const prototype = world.scope.sameObject(`call sites in ${world.context}`, () => createPrototype(world));
  const exposed = sites.map((site) => {
    const wrapper = Object.create(prototype);
    originals.set(wrapper, site);
    return wrapper;
  });
  return world.expose(exposed);
}
