import type { NodeId } from '@lb/dom';
import { GUEST_FILE, IMPORT_HELPER } from '../../bridge/names.js';
import type { World } from '../bindings/world.js';
import { nodeOf } from '../dom/node-table.js';
import { engine, host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { sourceUrlOf } from '../language/stacks.js';
import { addRegExpStaticsFor } from './built-ins.js';
import { keepOnce } from './callbacks.js';
import { describeThrown, reportException } from './errors.js';
import { whenSettled } from './promises.js';
import { isNested, runPageCode } from './stack.js';

const importers = new WeakMap<World, (name: string) => Promise<unknown>>();

/** Evaluates a fetched module graph, and gives a promise of the page's context for its namespace. */
export const importFetched = (world: World, name: string) => importers.get(world)?.(name) as Promise<unknown>;

/** Defines what the host rewrites `import()` and `import.meta` into. */
export function defineImportHelper(world: World): void {
  const dynamicImport = world.method('import', 1, (_self, base, specifier) => {
    return new world.builtIns.Promise((resolve, reject) => {
      const fetched = (name: string) => (isReady: boolean) => {
        if (isReady) whenSettled(world, importFetched(world, name), resolve, reject);
        else reject(world.expose(new TypeError(`Failed to fetch dynamically imported module: ${name}`)));
      };
      try {
        const name = host.resolveModule(world.scope.id, `${specifier}`, `${base}`);
        host.fetchModuleGraph(world.scope.id, name, keepOnce(fetched(name)));
      } catch (error) {
        reject(world.expose(error));
      }
    });
  });
  const meta = world.method('meta', 2, (_self, target, url) => {
    const resolve = world.method('resolve', 1, (_meta, name) =>
      host.resolveModule(world.scope.id, `${name}`, `${url}`),
    );
    Object.assign(target as object, { url, resolve });
  });
  world.define(world.global, 'helper', Object.assign(dynamicImport, { meta }));
  const source = `const ${IMPORT_HELPER} = helper; delete globalThis.helper; (name) => import(name)`;
  const byImport = engine.evaluate(world.context, source, GUEST_FILE, 'script') as () => Promise<unknown>;
  const byEngine = (name: string) =>
    new world.builtIns.Promise((resolve, reject) =>
      engine.importModule?.(world.context, name, (isOk, value) => (isOk ? resolve : reject)(value)),
    );
  importers.set(world, engine.importModule ? byEngine : byImport);
}

/** https://html.spec.whatwg.org/#run-a-classic-script, which throws what the script throws. */
export function evaluateScript(scope: GlobalScope, source: string, url: string): unknown {
  addRegExpStaticsFor(scope.world, source);
  return engine.evaluate(scope.world.context, source, sourceUrlOf(source) ?? url, isNested() ? 'nested' : 'script');
}

/** The script element that each window is running. */
const currentScripts = new Map<GlobalScope, NodeId>();

export function runScript(scope: GlobalScope, element: NodeId, source: string, url: string, muted: boolean): unknown {
  const outer = currentScripts.get(scope);
  currentScripts.set(scope, element);
  const value = runPageCode(scope, () => {
    try {
      return evaluateScript(scope, source, url);
    } catch (error) {
      return void reportException(scope, error, muted);
    }
  });
  if (outer === undefined) currentScripts.delete(scope);
  else currentScripts.set(scope, outer);
  return value;
}

export function currentScriptOf(scope: GlobalScope): unknown {
  const element = currentScripts.get(scope);
  return element && !host.shadowHost(host.root(element)) ? nodeOf(element) : null;
}

export function runModule(scope: GlobalScope, name: string): void {
  runPageCode(scope, () =>
    whenSettled(scope.world, importFetched(scope.world, name), undefined, (error) => reportException(scope, error)),
  );
}

/** Old libraries give every array, or every object, a `toJSON` of their own, which is not what the user asks for. */
function jsonOf({ builtIns }: World, value: unknown): string | undefined {
  const holders = [builtIns.Array.prototype, builtIns.Object.prototype];
  const added = holders.map((holder) => Object.getOwnPropertyDescriptor(holder, 'toJSON'));
  for (const holder of holders) Reflect.deleteProperty(holder, 'toJSON');
  try {
    return JSON.stringify(value);
  } finally {
    for (const [at, descriptor] of added.entries())
      if (descriptor) Reflect.defineProperty(holders[at], 'toJSON', descriptor);
  }
}

/** Runs the user's script, awaits its value and sends that to the host as JSON. */
export function evaluateForUser(scope: GlobalScope, id: number, source: string): void {
  const { world } = scope;
  const fail = (error: unknown) => host.endEvaluation(id, false, describeThrown(world.expose(error)).message);
  const succeed = (value: unknown) => {
    try {
      host.endEvaluation(id, true, jsonOf(world, value) ?? null);
    } catch (error) {
      fail(error);
    }
  };
  try {
    const value = runPageCode(scope, () => evaluateScript(scope, source, 'evaluate'));
    whenSettled(world, value, succeed, fail);
  } catch (error) {
    fail(error);
  }
}
