/** V8's flags in a page process. Bytecode that is saved for one must be made under the same. */
export const V8_FLAGS = [
  '--disallow-code-generation-from-strings',
  ...('transfer' in ArrayBuffer.prototype ? [] : ['--harmony-rab-gsab-transfer']),
  ...('rawJSON' in JSON ? [] : ['--harmony-json-parse-with-source']),
  // Left alone, V8 would collect the whole heap about twice a page, and call on other threads for small jobs.
  '--heap-growing-percent=150',
  '--min-semi-space-size=8',
  '--max-semi-space-size=32',
  '--no-parallel-scavenge',
  // Optimised code goes with its page, and this V8 has no cheaper tier: it would take a third of a heavy page's CPU.
  ...(process.versions.v8.startsWith('11.')
    ? ['--interrupt-budget=400000', '--max-inlined-bytecode-size-cumulative=100']
    : []),
];
