import { types } from 'node:util';
import vm from 'node:vm';
import { compileScript } from './compiled.js';
import { type ContextKit, prelude } from './prelude.js';

/** What a nested script is made to throw at its end. */
const FINISHED = 'lb: the script has finished';
const QUIETLY = { displayErrors: false };

let scripts: { prelude: vm.Script; empty: vm.Script } | undefined;

/** Whether the host's own code made an error. It asks nothing that a page's proxy could answer. */
export function isHostError(error: unknown): error is Error {
  for (
    let each = error;
    typeof each === 'object' && each !== null && !types.isProxy(each);
    each = Object.getPrototypeOf(each)
  ) {
    if (each === Error.prototype) return true;
  }
  return false;
}

/** An ordinary global object with a microtask queue of its own, which Node empties after every script that ends well. */
export class V8Context {
  readonly global: vm.Context;
  readonly kit: ContextKit;

  /** The host rewrites every `import()` but those in code made from strings, which come to `importModuleDynamically`. */
  constructor(
    private readonly id: number,
    now: () => number,
    ownFile: string,
    readonly importModuleDynamically: (specifier: string) => Promise<vm.Module>,
  ) {
    scripts ??= {
      prelude: new vm.Script(`'use strict'; (${prelude})`, { filename: ownFile }),
      empty: new vm.Script(''),
    };
    const ordinary = Reflect.get(vm.constants, 'DONT_CONTEXTIFY');
    this.global = vm.createContext(ordinary, {
      microtaskMode: 'afterEvaluate',
      importModuleDynamically,
    } as vm.CreateContextOptions);
    this.kit = scripts.prelude.runInContext(this.global)(now);
  }

  runMicrotasks(): void {
    scripts?.empty.runInContext(this.global, QUIETLY);
  }

  run(source: string, filename: string): unknown {
    const importModuleDynamically = this.importModuleDynamically as never;
    return compileScript(this.id, source, { filename, importModuleDynamically }).runInContext(this.global, QUIETLY);
  }

  /** A script inside another must leave the microtasks alone, so it is made to end by throwing. */
  runNested(source: string, filename: string): void {
    compileScript(this.id, source, { filename, importModuleDynamically: this.importModuleDynamically as never });
    try {
      this.run(`${source}\n;throw '${FINISHED}'`, filename);
    } catch (error) {
      if (error !== FINISHED) throw error;
    }
  }

  /** Gives what was thrown in a form that this context's scripts may have. */
  own(error: unknown): unknown {
    if (!isHostError(error)) return error;
    const { name, message } = error;
    return this.kit.error(name === 'SyntaxError' || name === 'RangeError' ? name : 'TypeError', message);
  }
}
