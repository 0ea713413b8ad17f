import { type Callback, current, Impl, isObject } from '../bindings/impl.js';
import { runEventHandler } from '../html/event-handlers.js';
import type { GlobalScope } from '../html/global-scope.js';
import { domException } from '../webidl/dom-exception.js';
import type { AbortSignalImpl } from './abort.js';
import { dispatch } from './dispatch.js';
import { createEvent, distrust, type EventImpl } from './event.js';

export interface Listener {
  /** A page's function or object with `handleEvent`, or an event handler's record. */
  readonly callback: object;
  readonly capture: boolean;
  readonly once?: boolean;
  readonly passive?: boolean;
  readonly scope: GlobalScope;
  /** Stands in for calling `callback`. */
  readonly run?: (event: EventImpl, target: EventTargetImpl) => void;
  removed?: boolean;
}

/** By type. Each array is replaced, never changed, so dispatch can walk it without a copy. */
type Listeners = Record<string, readonly Listener[] | undefined>;

export interface Handler {
  /** A string is an attribute's text that has not been compiled yet. */
  value: object | string | null;
  readonly scope: GlobalScope;
}

interface ListenerOptions {
  capture?: boolean;
  once?: boolean;
  passive?: boolean;
  signal?: AbortSignalImpl;
}

/** Events that cost something to detect, by type, with what starts the detection once a script listens. */
export const onDemand = new Map<string, (scope: GlobalScope) => void>();

export const CLICK_TYPES = ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];
export const SCROLL_BLOCKING = new Set(['touchstart', 'touchmove', 'wheel', 'mousewheel']);

export class EventTargetImpl extends Impl {
  declare listeners: Listeners | undefined;
  declare handlers: Map<string, Handler> | undefined;

  addEventListener(type: string, callback: object | null, given: ListenerOptions | boolean): void {
    const {
      capture = false,
      once,
      signal,
      passive: asked,
    } = typeof given === 'boolean' ? ({ capture: given } as ListenerOptions) : given;
    if (!callback || signal?.aborted || (this.listeners && this.findListener(type, callback, capture))) return;
    const passive = asked ?? (SCROLL_BLOCKING.has(type) && this.scrollsPassively());
    const listener = { callback, capture, once, passive, scope: current.world.scope };
    this.attachListener(type, listener);
    signal?.whenAborted(() => this.detachListener(type, listener));
  }

  removeEventListener(type: string, callback: object | null, options: ListenerOptions | boolean): void {
    this.detachListener(
      type,
      this.findListener(type, callback, typeof options === 'boolean' ? options : !!options.capture),
    );
  }

  dispatchEvent(event: EventImpl): boolean {
    if (event.isDispatching || !event.isInitialized) {
      throw domException('InvalidStateError', 'The event is being dispatched or has not been initialized.');
    }
    return this.dispatch(distrust(event));
  }

  /** Returns false if a listener cancelled the event. */
  dispatch(event: EventImpl): boolean {
    return dispatch(event, this);
  }

  /** https://dom.spec.whatwg.org/#concept-event-fire */
  fire(type: string, init?: object, interfaceName = 'Event'): boolean {
    return this.dispatch(createEvent(interfaceName, type, init));
  }

  hasListeners(type: string): boolean {
    return this.listeners?.[type] !== undefined;
  }

  attachListener(type: string, listener: Listener): void {
    this.listeners ??= Object.create(null) as Listeners;
    const others = this.listeners[type];
    this.listeners[type] = others ? others.concat(listener) : [listener];
    if (others) return;
    this.listenersChanged(type);
    onDemand.get(type)?.(listener.scope);
  }

  detachListener(type: string, listener: Listener | undefined): void {
    if (!listener || !this.listeners) return;
    listener.removed = true;
    const rest = this.listeners[type]?.filter((other) => other !== listener) ?? [];
    this.listeners[type] = rest.length > 0 ? rest : undefined;
    if (rest.length === 0) this.listenersChanged(type);
  }

  removeAllListeners(): void {
    for (const [type, list = []] of Object.entries(this.listeners ?? {}))
      for (const listener of list) this.detachListener(type, listener);
    this.handlers = undefined;
  }

  getHandler(type: string): Callback | null {
    const handler = this.handlers?.get(type);
    if (typeof handler?.value === 'string') handler.value = this.compileHandler(type, handler.value);
    return (handler?.value as Callback | undefined) ?? null;
  }

  setHandler(type: string, value: unknown): void {
    this.storeHandler(type, isObject(value) ? value : null, current.world.scope);
  }

  /** A handler keeps its place among the listeners until it is set to null. */
  storeHandler(type: string, value: Handler['value'], scope: GlobalScope): void {
    const existing = this.handlers?.get(type);
    if (value === null) {
      this.handlers?.delete(type);
      this.detachListener(type, this.findListener(type, existing, false));
    } else if (existing) existing.value = value;
    else {
      const handler = { value, scope };
      const run = (event: EventImpl) => runEventHandler(scope, this, this.getHandler(type), event);
      this.handlers ??= new Map();
      this.handlers.set(type, handler);
      this.attachListener(type, { callback: handler, capture: false, scope, run });
    }
  }

  /** This target and those that an event goes on to from it. */
  eventTargets(_event: EventImpl): EventTargetImpl[] {
    return [this];
  }

  compileHandler(_type: string, _source: string): object | null {
    return null;
  }

  /** The first listener of a type has been added, or the last removed. */
  protected listenersChanged(_type: string): void {
    // Most targets do not care.
  }

  /** https://dom.spec.whatwg.org/#default-passive-value */
  protected scrollsPassively(): boolean {
    return false;
  }

  findListener(type: string, callback: unknown, capture: boolean): Listener | undefined {
    return this.listeners?.[type]?.find((each) => each.callback === callback && each.capture === capture);
  }
}
