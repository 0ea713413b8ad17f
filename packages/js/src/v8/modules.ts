import vm from 'node:vm';
import { compileWithUsing } from '../language/using.js';
import type { RealmHost } from '../realm.js';
import { compileModule } from './compiled.js';
import type { V8Context } from './context.js';

type Outcome = readonly [isOk: boolean, value: unknown];

/** A graph's way in: a module that imports its root, and hands the namespace over once that has been evaluated. */
interface Entry {
  module?: vm.SourceTextModule;
  isLinked: boolean;
  outcome?: Outcome;
  waiting: ((...outcome: Outcome) => void)[];
}

/** What the modules of a context need from their realm. */
export interface ModuleRealm {
  readonly host: RealmHost;
  /** How many graphs are being linked. */
  links: number;
  lend(call: (value: never) => void): unknown;
  /** Does work in the realm's next call, and has the host make one. */
  later(work: () => void): void;
}

/** Node links modules only by way of promises, so a graph is linked between tasks, before the host counts it as ready. */
export class Modules {
  private readonly modules = new Map<string, vm.SourceTextModule>();
  private readonly entries = new Map<string, Entry>();
  /** Graphs that share a module cannot be linked at the same time. */
  private linking = Promise.resolve();

  constructor(
    private readonly realm: ModuleRealm,
    private readonly id: number,
    private readonly context: V8Context,
  ) {}

  link(name: string): boolean {
    const known = this.entries.get(name);
    if (known) return known.isLinked;
    const entry: Entry = { isLinked: false, waiting: [] };
    this.entries.set(name, entry);
    this.realm.links++;
    this.linking = this.linking.then(async () => {
      try {
        const done = this.realm.lend((namespace) => settle(entry, [true, namespace]));
        const source = `import * as namespace from ${JSON.stringify(name)}; import.meta.done(namespace);`;
        const module = compileModule(source, {
          context: this.context.global,
          initializeImportMeta: (meta) => Object.assign(meta, { done }),
        });
        await linkGraph(module, (specifier, referrer) =>
          this.moduleNamed(
            referrer === module ? name : this.realm.host.resolveModule(this.id, referrer.identifier, specifier),
          ),
        );
        entry.module = module;
      } catch (error) {
        entry.outcome = [false, this.context.own(error)];
      }
      entry.isLinked = true;
      this.realm.links--;
      this.realm.later(() => undefined);
    });
    return false;
  }

  /** An `import()` that went to Node, whose graph may not have been fetched. */
  importForNode(specifier: string): Promise<vm.Module> {
    return new Promise<vm.Module>((resolve, reject) => {
      const name = this.realm.host.resolveModule(this.id, '', specifier);
      const hear = (isOk: boolean, value: unknown) => (isOk ? resolve(this.moduleNamed(name)) : reject(value));
      this.realm.later(() => this.import(name, hear));
    })
      .catch((error) => Promise.reject(this.context.own(error)))
      .finally(() => this.realm.later(() => undefined));
  }

  import(name: string, hear: (...outcome: Outcome) => void): void {
    const isLinked = this.link(name);
    const entry = this.entries.get(name) as Entry;
    if (!isLinked) {
      void this.linking.then(() => this.realm.later(() => this.import(name, hear)));
      return;
    }
    const { module, outcome } = entry;
    if (outcome) hear(...outcome);
    else entry.waiting.push(hear);
    if (outcome || module?.status !== 'linked') return;
    // Only a failure after a top-level await is not known when this returns.
    module.evaluate().catch((error) => this.realm.later(() => settle(entry, [false, this.context.own(error)])));
    if ((module.status as string) === 'errored') settle(entry, [false, module.error]);
  }

  private moduleNamed(identifier: string): vm.SourceTextModule {
    const { global: context, importModuleDynamically } = this.context;
    const module =
      this.modules.get(identifier) ??
      compileWithUsing(this.realm.host.moduleSource(this.id, identifier), 'module', (text) =>
        compileModule(text, { context, identifier, importModuleDynamically }),
      );
    this.modules.set(identifier, module);
    return module;
  }
}

/**
 * Before it had `instantiate`, Node held a module's dependencies until that very module was linked by name, and with
 * them their realm for ever. Linking again changes nothing else.
 */
async function linkGraph(root: vm.Module, find: (specifier: string, referrer: vm.Module) => vm.Module): Promise<void> {
  const importers = new Set<vm.Module>();
  await root.link((specifier, referrer) => {
    importers.add(referrer);
    return find(specifier, referrer);
  });
  if ('instantiate' in vm.SourceTextModule.prototype) return;
  importers.delete(root);
  for (const module of importers) {
    Object.defineProperty(module, 'status', { value: 'unlinked', configurable: true });
    const linked = module.link(find);
    Reflect.deleteProperty(module, 'status');
    await linked;
  }
}

function settle(entry: Entry, outcome: Outcome): void {
  entry.outcome ??= outcome;
  for (const hear of entry.waiting.splice(0)) hear(...outcome);
}
