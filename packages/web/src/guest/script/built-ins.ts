// Where the engine's own built-ins must be made to behave as a browser's do.
import { GUEST_FILE } from '../../bridge/names.js';
import { adopted, type World } from '../bindings/world.js';
import { host } from '../host.js';
import { kinOfFunction } from '../language/functions.js';
import { loadLibrary } from './libraries.js';

const fileOf = Object.getOwnPropertyDescriptor(Function.prototype, 'fileName')?.get as (this: unknown) => unknown;
const sourceOf = Function.prototype.toString;

/** QuickJS tries even an anchored pattern at each place in a text, and a function may be a whole library. */
const isNative = (source: string) =>
  source.slice(-24).includes('[native code]') && /^function [^(]*\(\) \{\s+\[native code]\s+}$/.test(source);

/** Libraries look for `[native code]` before they trust a function, and must not see the guest's source. */
export function hideGuestSource(world: World): void {
  const { prototype } = world.builtIns.Function;
  for (const name of ['fileName', 'lineNumber', 'columnNumber']) Reflect.deleteProperty(prototype, name);
  const stringify = (self: unknown) => {
    const source = sourceOf.call(self);
    const isOurs = adopted ? adopted.has(self as object) : fileOf.call(self) === GUEST_FILE;
    if (!isOurs && !isNative(source)) return source;
    return `function ${(self as () => void).name}() { [native code] }`;
  };
  world.sourceOf = stringify;
  world.define(prototype, 'toString', world.method('toString', 0, stringify));
}

const REGEXP_STATIC = /^RegExp(\.(\$[1-9_]|input|last(Match|Paren)|(left|right)Context)|\[)/;

/** The engine would take far longer to search a whole script with the pattern. */
function mentionsRegExpStatic(source: string): boolean {
  for (let at = source.indexOf('RegExp'); at >= 0; at = source.indexOf('RegExp', at + 1)) {
    if (REGEXP_STATIC.test(source.slice(at, at + 20))) return true;
  }
  return false;
}

/** `RegExp.$1` and its kin slow down every match, so a page gets them only once a script mentions one. */
export function addRegExpStaticsFor(world: World, source: string): void {
  if ('$1' in world.builtIns.RegExp || !mentionsRegExpStatic(source)) return;
  loadLibrary('regExpStatics', world.context, world.builtIns);
}

/** Above 0 while an inspector's script runs, which a page's policy does not bind. */
export const evalPolicy = { exemptions: 0 };

/** Makes `eval` and the function constructors throw, for a Content Security Policy without `'unsafe-eval'`. */
export function restrictEval(world: World): void {
  const refuse = (allowed: (...args: never[]) => unknown, args: unknown) => {
    if (evalPolicy.exemptions > 0) return Reflect.apply(allowed, undefined, args as unknown[]);
    host.allowsEval(world.scope.id);
    throw new EvalError("The Content Security Policy does not allow 'unsafe-eval'.");
  };
  world.define(
    world.global,
    'eval',
    world.method('eval', 1, (_self, code) => (typeof code === 'string' ? refuse(world.builtIns.eval, [code]) : code)),
  );
  for (const prototype of [world.builtIns.Function.prototype, ...kinOfFunction(world)]) {
    const refusing = world.method('refuse', 0, (_handler, type, ...rest) =>
      refuse(type as () => unknown, rest.find(Array.isArray)),
    );
    const guarded = new Proxy(prototype.constructor, { apply: refusing, construct: refusing as () => object });
    Object.defineProperty(prototype, 'constructor', { value: guarded });
    if (prototype === world.builtIns.Function.prototype) world.define(world.global, 'Function', guarded);
  }
}

/** Should one of the guest's own objects ever reach a page, it must not lead to a way of changing the guest. */
export function lockOwnBuiltIns(): void {
  for (const sample of [
    lockOwnBuiltIns,
    async () => undefined,
    function* () {
      yield;
    },
  ]) {
    Reflect.deleteProperty(Object.getPrototypeOf(sample), 'constructor');
  }
  for (const type of [Object, Function, Array, Map, Set, WeakMap, Promise, String]) {
    Object.freeze(type);
    Object.freeze(type.prototype);
  }
}
