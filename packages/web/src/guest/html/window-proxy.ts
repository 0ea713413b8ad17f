// https://html.spec.whatwg.org/#cross-origin-objects. A script of the same origin gets a frame's real global object.
// Any other gets a proxy of its own context, which offers the few members that cross origins and leads to nothing else.
import { converterFor } from '../bindings/convert.js';
import { Impl, isObject } from '../bindings/impl.js';
import { indexOfKey } from '../bindings/legacy-object.js';
import { Slot } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import { host } from '../host.js';
import { windowById } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import type { GlobalScope } from './global-scope.js';
import { fireMessage, serializeMessage } from './messaging.js';

export type MessageTarget = string | { targetOrigin: string; transfer: object[] };

const HARMLESS: (string | symbol)[] = ['then', Symbol.toStringTag, Symbol.hasInstance, Symbol.isConcatSpreadable];

/** Whatever window a frame shows, as each world is allowed to see it. */
export class FrameReference extends Impl {
  constructor(readonly frameId: number) {
    super();
  }

  /** A frame on its way to another origin is given as a proxy already, while its blank window can still be used. */
  override standsFor(world: World): Impl | undefined {
    return host.canAccessFrame(world.scope.id, this.frameId, false)
      ? windowById(host.windowOfFrame(this.frameId))
      : undefined;
  }

  override wrapIn(world: World): object {
    if (host.canAccessFrame(world.scope.id, this.frameId, true))
      return world.beside(windowById(host.windowOfFrame(this.frameId))).global;
    return world.scope.sameObject(
      `frame ${this.frameId} in ${world.context}`,
      () => new Slot(crossOriginWindow(world, this.frameId), this),
    );
  }
}

export const frameOrNull = (frameId: number): FrameReference | null => (frameId ? new FrameReference(frameId) : null);

export function childFrame(frameId: number, key: string): FrameReference | undefined {
  const index = indexOfKey(key);
  const id = JSON.parse(host.childFrames(frameId, index < 0 ? key : null))[Math.max(index, 0)];
  return id && new FrameReference(id);
}

export const frameCount = (frameId: number): number => JSON.parse(host.childFrames(frameId, null)).length;

export function navigateFrame(
  source: GlobalScope,
  frameId: number,
  written: string,
  history: 'push' | 'replace' | 'reload',
): void {
  const url = host.parseUrl(written, host.scopeBaseUrl(source.id));
  if (url === null) throw domException('SyntaxError', `'${written}' is not a valid URL.`);
  host.navigate(source.id, frameId, url, history, null, null, null);
}

/** https://html.spec.whatwg.org/#window-post-message-steps */
export function postToFrame(
  source: GlobalScope,
  frameId: number,
  value: unknown,
  target: MessageTarget,
  transfer: object[] = [],
) {
  const { targetOrigin, ...options } = typeof target === 'string' ? { targetOrigin: target, transfer } : target;
  const url = targetOrigin === '*' || targetOrigin === '/' ? '' : host.parseUrl(targetOrigin, null);
  if (url === null) throw domException('SyntaxError', `'${targetOrigin}' is not a valid origin.`);
  const message = serializeMessage(value, options);
  const init = { origin: host.origin(source.id), source: frameOrNull(host.frameOfWindow(source.id)) };
  const id = host.windowOfFrame(frameId);
  if (!id) return;
  const window = windowById(id);
  window.queueTask(() => {
    const isMeant = url
      ? host.urlPart(url, 'origin') === host.origin(id)
      : targetOrigin === '*' || host.isSameOrigin(source.id, id);
    if (isMeant) fireMessage(window, window, message, init);
  });
}

interface Restricted {
  /** The real object, for as long as the observer may have it. */
  real(): object | undefined;
  read(key: string): { value: unknown } | undefined;
  write(key: string, value: unknown): boolean;
}

function restrictedProxy(world: World, { real, read, write }: Restricted): object {
  const deny = (key: string | symbol) => {
    throw domException('SecurityError', `Blocked access to '${String(key)}' of a cross-origin frame.`);
  };
  const lookUp = (key: string | symbol) => {
    const found = typeof key === 'string' ? read(key) : undefined;
    return found ? world.expose(found.value) : HARMLESS.includes(key) ? undefined : deny(key);
  };
  const restricted: Required<Omit<ProxyHandler<object>, 'apply' | 'construct' | 'isExtensible'>> = {
    get: (_, key) => lookUp(key),
    has: (_, key) => lookUp(key) !== deny,
    set: (_, key, value) => (typeof key === 'string' && write(key, value)) || deny(key),
    getOwnPropertyDescriptor: (_, key) => ({ value: lookUp(key), configurable: true }),
    defineProperty: (_, key) => deny(key),
    deleteProperty: (_, key) => deny(key),
    ownKeys: () => [],
    getPrototypeOf: () => null,
    setPrototypeOf: () => false,
    preventExtensions: () => false,
  };
  const traps = Object.entries(restricted).map(([name, trap]) => {
    const guarded = (target: object, key: unknown, value: unknown) => {
      try {
        const object = name === 'preventExtensions' ? undefined : real();
        if (!object) return Reflect.apply(trap, undefined, [target, key, value]);
        const result = Reflect.apply(
          Reflect[name as 'get'],
          undefined,
          name === 'get' ? [object, key] : [object, key, value],
        );
        return name === 'getOwnPropertyDescriptor' && result ? { ...result, configurable: true } : result;
      } catch (error) {
        throw world.expose(error);
      }
    };
    return [name, guarded];
  });
  return new Proxy(Object.create(null), Object.fromEntries(traps));
}

function crossOriginWindow(world: World, frameId: number): object {
  const { scope } = world;
  const real = () =>
    host.canAccessFrame(scope.id, frameId, false)
      ? world.beside(windowById(host.windowOfFrame(frameId))).global
      : undefined;
  const go = (url: unknown, history: 'push' | 'replace') => navigateFrame(scope, frameId, `${url}`, history) ?? true;
  const replace = world.method('replace', 1, (_, url) => void go(url, 'replace'));
  const location = restrictedProxy(world, {
    real: () => real()?.location as object | undefined,
    read: (key) => (key === 'replace' ? { value: replace } : undefined),
    write: (key, url) => key === 'href' && go(url, 'push'),
  });
  const postMessage = world.method('postMessage', 1, (_, value, target, transfer = []) => {
    const given =
      target === undefined || isObject(target) ? converterFor('WindowPostMessageOptions')(target) : `${target}`;
    postToFrame(
      scope,
      frameId,
      value,
      given as MessageTarget,
      converterFor(['sequence', 'object'])(transfer) as object[],
    );
  });
  const methods = {
    postMessage,
    close: world.method('close', 0, () => host.closeFrame(frameId)),
    // No window is ever in front of another here.
    focus: world.method('focus', 0, () => undefined),
    blur: world.method('blur', 0, () => undefined),
  };
  const proxy: object = restrictedProxy(world, {
    real,
    read(key) {
      if (key === 'window' || key === 'self' || key === 'frames') return { value: proxy };
      if (key === 'top' || key === 'parent' || key === 'opener')
        return { value: frameOrNull(host.relatedFrame(frameId, key)) };
      if (key === 'location' || Object.hasOwn(methods, key)) return { value: { location, ...methods }[key] };
      if (key === 'closed' || key === 'length')
        return { value: key === 'closed' ? !host.windowOfFrame(frameId) : frameCount(frameId) };
      const child = childFrame(frameId, key);
      return child && { value: child };
    },
    write: (key, url) => key === 'location' && go(url, 'push'),
  });
  return proxy;
}
