import { GUEST_FILE } from '../../bridge/names.js';
import type { World } from '../bindings/world.js';
import { engine } from '../host.js';
import { functionOf } from './call-sites.js';
import { currentSites, sourceUrlOf } from './stacks.js';

/** https://github.com/claudepache/es-legacy-function-reflection, where QuickJS gives undefined for every caller. */
export function defineCaller(world: World): void {
  if (engine.isHostFile) return;
  const { prototype } = world.builtIns.Function;
  // This throws for any function but a plain one in sloppy code.
  const { get: check, set } = Object.getOwnPropertyDescriptor(prototype, 'caller') ?? {};
  if (!check) return;
  const mayBeShown = (called: unknown) => {
    try {
      Reflect.apply(check, called, []);
      return Object.prototype.isPrototypeOf.call(prototype, called as object);
    } catch {
      return false;
    }
  };
  const get = world.method('get caller', 0, (self) => {
    Reflect.apply(check, self, []);
    const calls = currentSites().map(functionOf);
    const at = calls.indexOf(self);
    const { call, apply } = prototype;
    const caller = at < 0 ? undefined : calls.slice(at + 1).find((each) => each !== call && each !== apply);
    return caller && mayBeShown(caller) ? caller : null;
  });
  Object.defineProperty(prototype, 'caller', { get, set, configurable: true });
}

/** The prototypes of async functions and of both kinds of generator. */
export function kinOfFunction({ context }: World): object[] {
  const samples = engine.evaluate(context, '[async function(){}, function*(){}, async function*(){}]', GUEST_FILE);
  return Array.from(samples as object[], Object.getPrototypeOf);
}

/** Has `Function` take what scripts may have: syntax that the engine lacks, and a `sourceURL`. */
export function widenFunctionConstructor(world: World): void {
  const { rewriteFunction } = engine;
  if (!rewriteFunction) return;
  const { Function: Native, SyntaxError: Refusal } = world.builtIns;
  const sourceOf = (texts: string[]) => `(function anonymous(${texts.slice(0, -1).join()}\n) {\n${texts.at(-1)}\n})`;
  const compile = (source: string, name = '<anonymous>') => engine.evaluate(world.context, source, name) as object;
  const create = (texts: string[], newTarget: typeof Native) => {
    const name = sourceUrlOf(texts.at(-1) ?? '');
    let made: object;
    try {
      made = Reflect.construct(Native, texts, newTarget);
    } catch (error) {
      const rewritten = error instanceof Refusal && rewriteFunction(sourceOf(texts));
      if (!rewritten) throw error;
      return Object.setPrototypeOf(compile(rewritten, name), newTarget.prototype);
    }
    return name ? Object.setPrototypeOf(compile(sourceOf(texts), name), Object.getPrototypeOf(made)) : made;
  };
  function PageFunction(...args: unknown[]) {
    try {
      const texts = args.map((each) => `${each}`);
      return create(texts, (new.target ?? Native) as typeof Native);
    } catch (error) {
      throw world.expose(error);
    }
  }
  Object.defineProperty(PageFunction, 'prototype', { value: Native.prototype, writable: false });
  world.define(Native.prototype, 'constructor', world.adopt(PageFunction, 'Function', 1));
  world.define(world.global, 'Function', PageFunction);
  for (const kin of kinOfFunction(world)) Object.setPrototypeOf(kin.constructor, PageFunction);
}
