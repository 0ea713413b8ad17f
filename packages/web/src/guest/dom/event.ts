import { current, Impl } from '../bindings/impl.js';
import { definitionOf, specOf } from '../bindings/registry.js';
import type { PathEntry } from './dispatch.js';
import type { EventTargetImpl } from './event-target.js';

export class EventImpl extends Impl {
  type: string;
  bubbles = false;
  cancelable = false;
  composed = false;
  isTrusted = false;
  target: EventTargetImpl | null = null;
  currentTarget: EventTargetImpl | null = null;
  eventPhase = 0;
  defaultPrevented = false;
  readonly timeStamp = current.world.scope.now();
  isInitialized = true;
  isDispatching = false;
  isStopped = false;
  isStoppedImmediately = false;
  isInPassiveListener = false;
  /** Where dispatch has come to. */
  route: { readonly path: readonly PathEntry[]; at: PathEntry } | undefined;

  /** A subclass's attributes are simply the members of its init dictionary. */
  constructor(type: string, init?: object) {
    super();
    this.type = type;
    Object.assign(this, init);
  }

  get srcElement(): EventTargetImpl | null {
    return this.target;
  }

  get cancelBubble(): boolean {
    return this.isStopped;
  }

  set cancelBubble(value: boolean) {
    if (value) this.isStopped = true;
  }

  get returnValue(): boolean | string {
    return !this.defaultPrevented;
  }

  set returnValue(value: boolean | string) {
    if (!value) this.preventDefault();
  }

  composedPath(): EventTargetImpl[] {
    const { path = [], at } = this.route ?? {};
    return path
      .filter(({ closedRoots }) => closedRoots.every((root) => at?.closedRoots.includes(root)))
      .map(({ node }) => node);
  }

  stopPropagation(): void {
    this.isStopped = true;
  }

  stopImmediatePropagation(): void {
    this.isStopped = this.isStoppedImmediately = true;
  }

  preventDefault(): void {
    if (this.cancelable && !this.isInPassiveListener) this.defaultPrevented = true;
  }

  initEvent(type: string, bubbles: boolean, cancelable: boolean): void {
    this.reinitialize({ type, bubbles, cancelable });
  }

  /** https://dom.spec.whatwg.org/#concept-event-initialize */
  reinitialize(fields: object): void {
    if (this.isDispatching) return;
    this.isStopped = this.isStoppedImmediately = this.defaultPrevented = false;
    this.isInitialized = true;
    this.target = null;
    Object.assign(distrust(this), fields);
  }
}

export class CustomEventImpl extends EventImpl {
  initCustomEvent(type: string, bubbles: boolean, cancelable: boolean, detail: unknown): void {
    this.reinitialize({ type, bubbles, cancelable, detail });
  }
}

/** Makes a trusted event, as the browser itself fires. */
export function createEvent(interfaceName: string, type: string, init?: object): EventImpl {
  const definition = definitionOf(interfaceName);
  specOf(definition);
  const event = new (definition.behaviour as typeof EventImpl)(type, init);
  event.isTrusted = true;
  return event;
}

export function distrust(event: EventImpl): EventImpl {
  event.isTrusted = false;
  return event;
}
