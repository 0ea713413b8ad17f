// QuickJS refuses a regular expression of more than 254 groups, as pages build for grammars such as that of CSS.
import { isObject } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';
import { engine, host } from '../host.js';

type Span = [start: number, end: number];
/** A group that took no part is null. */
type Found = [spans: (Span | null)[], named: Record<string, Span | null> | null];

/** The list that `exec` gives, or its `indices`. */
function groupsOf(world: World, [spans, named]: Found, read: (span: Span) => unknown): object {
  const value = (span: Span | null) => (span ? world.expose(read(span)) : undefined);
  const list = world.expose(spans.map(value)) as object;
  const entries = Object.entries(named ?? {}).map(([name, span]) => [name, value(span)]);
  world.define(list, 'groups', named ? Object.setPrototypeOf(Object.fromEntries(entries), null) : undefined, true);
  return list;
}

/** Has the host do the matching of an empty expression. Every method of `RegExp` goes through `exec`. */
function matchOnHost(world: World, shell: RegExp, source: string): void {
  const { flags, global, sticky, hasIndices } = shell;
  host.matchRegExp(source, flags, '', 1);
  const exec = world.method('exec', 1, (_self, given) => {
    const input = `${given}`;
    const found: Found | null = JSON.parse(
      host.matchRegExp(source, flags, input, global || sticky ? +shell.lastIndex || 0 : 0),
    );
    const [start, end] = found?.[0][0] ?? [0, 0];
    if (global || sticky) shell.lastIndex = end;
    if (!found) return null;
    const match = groupsOf(world, found, (span) => input.slice(...span));
    world.define(match, 'index', start, true);
    world.define(match, 'input', input, true);
    if (hasIndices)
      world.define(
        match,
        'indices',
        groupsOf(world, found, (span) => span),
        true,
      );
    return match;
  });
  world.define(shell, 'exec', exec);
  Object.defineProperty(shell, 'source', { value: source, configurable: true });
}

export function widenRegExpConstructor(world: World): void {
  if (engine.isHostFile) return;
  const { RegExp: Native, SyntaxError: Refusal } = world.builtIns;
  const sources = new WeakMap<object, string>();
  function PageRegExp(pattern?: unknown, flags?: unknown): unknown {
    const other = isObject(pattern) ? (pattern as RegExp) : undefined;
    if (!new.target && flags === undefined && other?.[Symbol.match] && other.constructor === PageRegExp) return other;
    const target = new.target ?? Native;
    let source = other && sources.get(other);
    try {
      if (source === undefined) return Reflect.construct(Native, [pattern, flags], target);
    } catch (error) {
      if (!(error instanceof Refusal && error.message === 'too many captures')) throw error;
      source = `${pattern}`;
    }
    try {
      const shell: RegExp = Reflect.construct(Native, ['', flags ?? other?.flags], target);
      matchOnHost(world, shell, source);
      sources.set(shell, source);
      return shell;
    } catch (error) {
      throw world.expose(error);
    }
  }
  const { length: _, name: __, ...statics } = Object.getOwnPropertyDescriptors(Native);
  Object.defineProperties(PageRegExp, statics as PropertyDescriptorMap);
  world.define(Native.prototype, 'constructor', world.adopt(PageRegExp, 'RegExp', 2));
  for (const holder of [world.global, world.builtIns])
    world.define(holder, 'RegExp', PageRegExp, holder !== world.global);
}
