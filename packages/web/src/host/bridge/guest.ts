import { DOCUMENT_NODE, DomLimitError, type NodeId } from '@lb/dom';
import {
  DECLINED,
  GuestError,
  GuestFault,
  type Handle,
  type Realm,
  type RealmHost,
  RealmStopped,
  type Value,
} from '@lb/js';
import { NoGeometryError } from '@lb/layout';
import { ENTRY_NAMES, type GuestEntries } from '../../bridge/entries.js';
import { NODE_BITS } from '../../bridge/handles.js';
import { itemOf, lengthOf } from '../dom/native-lists.js';
import { utcOffsetIn } from '../emulation/emulation.js';
import { advanceSoon } from '../loading/document-loader.js';
import { moduleSource, resolveModuleName } from '../loading/modules.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';
import { guestSource } from './guest-source.js';
import { nodeInterfaces } from './native-bindings.js';
import type { Operation } from './op.js';
import { operations } from './operations.js';

/** In the order of their names, by which the image was built. */
let operationList: readonly Operation[] = [];

/** A page's realm, made on the first call, and the host's side of every call that comes back. */
export class Guest implements RealmHost {
  /** Why scripts no longer run on this page. */
  stopped: string | null = null;
  /** Calls into the guest that have not returned. */
  depth = 0;
  private realm: Realm | null = null;

  constructor(private readonly page: Page) {}

  get isRunning(): boolean {
    return this.realm !== null;
  }

  /** Does nothing once scripts have been stopped. */
  call<Name extends keyof GuestEntries>(
    name: Name,
    ...args: Parameters<GuestEntries[Name]>
  ): ReturnType<GuestEntries[Name]> | undefined {
    if (this.stopped !== null) return undefined;
    const { tab } = this.page;
    const started = this.depth++ === 0 ? performance.now() : 0;
    try {
      this.realm ??= this.createRealm();
      return this.realm.call(ENTRY_NAMES.indexOf(name), args) as ReturnType<GuestEntries[Name]>;
    } catch (error) {
      if (!(error instanceof GuestFault)) throw error;
      tab.warn('INTERNAL_ERROR', `lb failed in ${name}: ${error.message}`);
      return undefined;
    } finally {
      if (--this.depth === 0) {
        tab.timings.script += performance.now() - started;
        const url = name === 'runScript' ? args[3] : name === 'runModule' ? args[1] : name;
        tab.embedder.span?.(`script: ${url}`, started);
      }
    }
  }

  heap(): { used: number; total: number } {
    return this.realm?.heap?.() ?? { used: 0, total: 0 };
  }

  /** The memory of the realm, if there is one. */
  save(): Uint8Array | null {
    if (this.realm && !this.realm.save)
      throw Object.assign(new Error("this page's script engine cannot copy its heap"), { code: 'UNSUPPORTED' });
    return this.realm?.save?.() ?? null;
  }

  restore(image: Uint8Array): void {
    this.realm = this.createRealm(image);
  }

  stop(reason: string): void {
    this.stopped = reason;
    this.realm?.dispose();
    this.realm = null;
    this.depth = 0;
  }

  dispose(): void {
    this.stop('the page has been closed');
  }

  operate(index: number, args: Value[]): Value {
    const { page } = this;
    const { parameters, run } = operationList[index];
    try {
      const checked = args as never[];
      // One too many would reach, unchecked, an optional parameter of the function that does the work.
      if (checked.length > parameters.length) checked.length = parameters.length;
      for (let i = 0; i < parameters.length; i++) checked[i] = parameters[i](args[i], page) as never;
      const result = run(page, ...checked) as Value;
      if (page.isDirty) page.flush();
      return result;
    } catch (error) {
      throw this.translate(error);
    }
  }

  callMember(index: number, self: number, args: (Value | Handle)[]): Value | Handle | typeof DECLINED {
    const { page } = this;
    let result: Value | Handle | typeof DECLINED = DECLINED;
    try {
      result = nodeInterfaces().call(page, index, self, args) as typeof result;
      if (page.isDirty) page.flush();
    } catch (error) {
      // The guest's own member meets the same error, and throws it as the page must see it.
      if (!(this.translate(error) instanceof GuestError)) throw error;
    }
    return result;
  }

  homeOf(handle: number, asking: number): number {
    const { page } = this;
    const { dom } = page;
    const id = (handle & NODE_BITS) as NodeId;
    if (handle !== id) return asking;
    if (!dom.has(id) || dom.type(id) === DOCUMENT_NODE || dom.shadowHost(id)) return 0;
    if (dom.tag(id) === 'img') page.images.expose(id);
    return page.windowOf(id)?.context ?? asking;
  }

  kindOf(handle: number): number {
    return nodeInterfaces().kindOf(this.page.dom, handle);
  }

  lengthOf(list: number): number {
    return lengthOf(this.page.dom, list);
  }

  itemOf(list: number, index: number): Value | Handle {
    return itemOf(this.page.dom, list, index);
  }

  now(): number {
    return this.page.tab.loop.readDate();
  }

  utcOffset(time: number): number | undefined {
    const { timeZone } = this.page.tab.options;
    return timeZone ? utcOffsetIn(timeZone, time) : undefined;
  }

  timeZone(): string | undefined {
    return this.page.tab.options.timeZone;
  }

  wake(): void {
    for (const scope of this.page.scopes.values()) advanceSoon(this.page, scope);
    this.page.tab.loop.queue({ kind: 'callback', scope: this.page.top.id, callback: 0 });
  }

  get owesTurn(): Realm['owesTurn'] {
    return this.realm?.owesTurn;
  }

  /** Whether the engine is ready to evaluate a module whose whole graph has been fetched. */
  hasLinked(scope: Scope, name: string): boolean {
    if (!this.page.tab.embedder.scriptEngine.linksModules || (scope.kind === 'worker' && !scope.context)) return true;
    if (!scope.context) this.call('prepareScope', scope.id);
    return this.realm?.linkModule?.(scope.context, name) ?? true;
  }

  shouldStop(): boolean {
    const { deadline, embedder } = this.page.tab;
    return performance.now() > deadline || embedder.shouldStop?.() === true;
  }

  resolveModule(context: number, referrer: string, specifier: string): string {
    return resolveModuleName(this.page, this.scopeOf(context), referrer, specifier);
  }

  moduleSource(context: number, name: string): string {
    return moduleSource(this.page, this.scopeOf(context), name);
  }

  private createRealm(image?: Uint8Array): Realm {
    const { embedder, options } = this.page.tab;
    if (operationList.length === 0) operationList = Object.values(operations());
    return embedder.scriptEngine.createRealm(this, { heapMb: options.heapMb, image, program: guestSource });
  }

  private scopeOf(context: number) {
    for (const scope of this.page.scopes.values()) if (scope.context === context) return scope;
    throw new GuestError('TypeError', 'The document is no longer active.');
  }

  /** A limit ends the realm. A fault of ours fails only the one call, and is reported. */
  private translate(error: unknown): unknown {
    if (error instanceof GuestError || error instanceof RealmStopped || error instanceof DomLimitError) return error;
    const { message } = error as Error;
    if (error instanceof NoGeometryError) this.page.tab.warn(error.code, `a script asked for a box, but ${message}`);
    else this.page.tab.warn('INTERNAL_ERROR', `lb failed in a call from a script: ${(error as Error).stack}`);
    return new GuestError('NotSupportedError', message);
  }

  /** What a copy holds for a field's value. */
  inCopy(value: object): unknown {
    return value === this.realm ? null : value;
  }
}
