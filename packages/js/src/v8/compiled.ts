// Compiled code, kept by its text for all the realms of this thread.
import { createRequire } from 'node:module';
import { cachedDataVersionTag, setFlagsFromString } from 'node:v8';
import vm from 'node:vm';
import type { LRUCache } from 'lru-cache';
import { keyOfCode } from '../code-key.js';
import { compileWithUsing } from '../language/using.js';

const requireLazily = createRequire(import.meta.url);

/** Shorter code compiles in about the time that keeping it takes. */
const SHORTEST_KEPT = 1024;
/** In characters of source. Bytecode takes about twice as much again, of the heap that pages use. */
const MOST_KEPT = 16_000_000;

interface Kept {
  readonly source: string;
  readonly code: vm.Script | Buffer;
}

let kept: LRUCache<string, Kept> | undefined;

function cache(): LRUCache<string, Kept> {
  if (!kept) {
    const library: typeof import('lru-cache') = requireLazily('lru-cache');
    kept = new library.LRUCache({ maxSize: MOST_KEPT, sizeCalculation: ({ source }) => source.length });
  }
  return kept;
}

function keep<Code extends Kept['code']>(name: string, source: string, compile: () => Code): Code {
  if (source.length < SHORTEST_KEPT) return compile();
  const key = keyOfCode(name, source);
  const known = cache().get(key);
  if (known?.source === source) return known.code as Code;
  const code = compile();
  cache().set(key, { source, code });
  return code;
}

/**
 * A script keeps the bytecode of each function that any page has run. It also keeps the first caller's way to import,
 * so it is shared only among the contexts that have one `id` in their realms.
 */
export function compileScript(id: number, source: string, options: vm.ScriptOptions): vm.Script {
  return keep(`script ${id} ${options.filename}`, source, () =>
    compileWithUsing(source, 'script', (text) => new vm.Script(text, options)),
  );
}

/** Node gives a module's bytecode only before it has run, so this saves the parse, and its functions compile anew. */
export function compileModule(source: string, options: vm.SourceTextModuleOptions): vm.SourceTextModule {
  // V8's own cache never finds a module again, and would keep its whole realm alive.
  setFlagsFromString('--no-compilation-cache');
  try {
    if (source.length < SHORTEST_KEPT) return new vm.SourceTextModule(source, options);
    let fresh: (vm.SourceTextModule & { createCachedData(): Buffer }) | undefined;
    const cachedData = keep(`module ${cachedDataVersionTag()} ${options.identifier}`, source, () => {
      fresh = new vm.SourceTextModule(source, options) as NonNullable<typeof fresh>;
      return fresh.createCachedData();
    });
    return fresh ?? new vm.SourceTextModule(source, { ...options, cachedData });
  } finally {
    setFlagsFromString('--compilation-cache');
  }
}
