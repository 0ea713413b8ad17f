import type { Options } from 'tsup';

/** How every package is built. `tsc` emits the types, which is several times faster than tsup's `--dts`. */
export const library: Options = {
  entry: ['src/index.ts'],
  format: 'esm',
  target: 'node20',
  clean: true,
  silent: true,
  removeNodeProtocol: false,
};
