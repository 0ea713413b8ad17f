import { current } from '../bindings/impl.js';
import { lateModule } from '../bindings/late.js';
import { Slot } from '../bindings/slot.js';
import type { GLOBALS } from '../bindings/spec.js';
import { World } from '../bindings/world.js';
import { engine, host } from '../host.js';
import { presentDevice } from '../html/emulation.js';
import type { GlobalScope } from '../html/global-scope.js';
import { WindowImpl } from '../html/window.js';
import { withholdFeatures } from '../html/withheld.js';
import { defineIntl } from '../intl/intl.js';
import { matchV8 } from '../language/language.js';
import { defineStreams } from '../streams/streams.js';
import { hideGuestSource } from './built-ins.js';
import { libraryOf } from './libraries.js';
import { defineImportHelper } from './run.js';
import { factories, scopeCount, scopes } from './scopes.js';

/** What nearly every page with a script touches, and so finds ready in the image. */
const COMMON_INTERFACES = `HTMLDocument DocumentFragment Text Comment NodeList HTMLCollection DOMTokenList DOMStringMap
  CSSStyleDeclaration Event CustomEvent Location Navigator HTMLHtmlElement HTMLHeadElement HTMLBodyElement
  HTMLDivElement HTMLSpanElement HTMLAnchorElement HTMLScriptElement HTMLInputElement HTMLButtonElement
  HTMLParagraphElement HTMLHeadingElement`.split(/\s+/);

export function createWorld(globalInterface: keyof typeof GLOBALS): World {
  return equip(new World(globalInterface));
}

/** Adds what a world has beyond its interfaces. */
export function equip(world: World): World {
  hideGuestSource(world);
  matchV8(world);
  defineImportHelper(world);
  defineStreams(world);
  world.defineLazily('FileSystemWritableFileStream', () =>
    lateModule('file-system/writable').fileStreamInterface(world),
  );
  defineIntl(world);
  world.defineLazily('URLPattern', () => libraryOf(world, 'urlPattern'));
  return world;
}

export function seedRandom({ world }: GlobalScope): void {
  engine.seedRandom(world.context, host.randomSeed());
}

/** Makes a world the home of a window or worker. */
export function bindScope<T extends GlobalScope>(scope: T): T {
  const { world } = scope;
  world.scope = scope;
  scope.wrapper = new Slot(world.global, scope);
  current.world ??= world;
  scopes.set(scope.id, scope);
  scopeCount.made++;
  seedRandom(scope);
  host.bindContext(scope.id, world.context);
  presentDevice(scope);
  withholdFeatures(scope);
  return scope;
}

export function prepareFirstWindow(): void {
  // Only an engine that starts from an image gains by setting up what a page may never touch.
  const isForImage = !engine.importModule;
  let spare: World | undefined = new World('Window', isForImage);
  if (isForImage) {
    equip(spare);
    for (const name of COMMON_INTERFACES) Reflect.get(spare.global, name);
    spare.isEager = false;
  }
  factories.createWindow = (id) => {
    // On the other engine, what a world is equipped with depends on the page's locale.
    const world = spare ? (isForImage ? spare : equip(spare)) : createWorld('Window');
    spare = undefined;
    return bindScope(new WindowImpl(id, world));
  };
}
