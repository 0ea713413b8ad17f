// node compile-wasm.mjs FILE.wasm…: saves each module's optimised machine code beside it, for loader.cjs.
// It runs in a process of its own, since it sets V8's flags. V8 has no public way to do this.
import fs from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInThisContext } from 'node:vm';

const LAZINESS = ['liftoff', 'wasm-lazy-compilation', 'wasm-dynamic-tiering'];

setFlagsFromString('--allow-natives-syntax');
const serialize = runInThisContext('(function (module) { return %SerializeWasmModule(module); })');
setFlagsFromString('--no-allow-natives-syntax');

for (const file of process.argv.slice(2)) {
  for (const flag of LAZINESS) setFlagsFromString(`--no-${flag}`);
  const module = new WebAssembly.Module(fs.readFileSync(file));
  // The saved code names the flags that it is for, which must be those of a normal run.
  for (const flag of LAZINESS) setFlagsFromString(`--${flag}`);
  fs.writeFileSync(`${file}.${process.versions.v8}.code`, Buffer.from(serialize(module)));
}
