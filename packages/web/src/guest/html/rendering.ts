import { type Callback, Impl } from '../bindings/impl.js';
import type { NodeImpl } from '../dom/node.js';
import { host } from '../host.js';
import { WindowImpl } from './window.js';

/** Something that has work to do in each rendering step. They run by ascending `order`; animation frames are at 0. */
export interface RenderingStep {
  readonly order: number;
  /** How many things below the viewport it waits to see. */
  readonly unseen?: number;
  update(): void;
}

interface Rendering {
  lastId: number;
  readonly callbacks: Map<number, Callback>;
  readonly scrolled: Set<NodeImpl>;
  readonly steps: Set<RenderingStep>;
}

export function renderingOf(window: WindowImpl): Rendering {
  return window.sameObject('rendering', () => ({
    lastId: 0,
    callbacks: new Map(),
    scrolled: new Set(),
    steps: new Set(),
  }));
}

export function noteScrolled(target: NodeImpl): void {
  const window = target.nodeDocument.defaultView;
  if (window) renderingOf(window).scrolled.add(target);
}

/** https://html.spec.whatwg.org/#update-the-rendering */
export function updateRendering(window: WindowImpl): void {
  const { callbacks, scrolled, steps } = renderingOf(window);
  const time = window.now();
  const targets = [...scrolled];
  scrolled.clear();
  for (const type of ['scroll', 'scrollend']) {
    for (const target of targets) target.fire(type, { bubbles: target.nodeType === 9 });
  }
  const runFrameCallbacks = () => {
    for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) window.invoke(callback, undefined, time);
  };
  const all = [...steps, { order: 0, update: runFrameCallbacks }];
  for (const step of all.sort((a, b) => a.order - b.order)) step.update();
  const unseen = [...steps].reduce((sum, step) => sum + (step.unseen ?? 0), 0);
  host.watchGeometry(window.id, steps.size > 0, unseen);
}

/** For as long as a window has any step, the host schedules a rendering after every change to the tree. */
export function addRenderingStep(window: WindowImpl, step: RenderingStep): void {
  renderingOf(window).steps.add(step);
  host.requestRendering(window.id);
}

const IDLE_PERIOD_MS = 50;

export class IdleDeadlineImpl extends Impl {
  readonly didTimeout = false;
  private readonly end = host.now() + IDLE_PERIOD_MS;

  timeRemaining(): number {
    return Math.max(0, this.end - host.now());
  }
}

const idleCallbacksOf = (window: WindowImpl) => window.sameObject('idle', () => new Map<number, () => void>());

/** @idl Window */
export class WindowScheduling extends WindowImpl {
  requestAnimationFrame(callback: Callback): number {
    const rendering = renderingOf(this);
    rendering.callbacks.set(++rendering.lastId, callback);
    host.requestRendering(this.id);
    return rendering.lastId;
  }

  cancelAnimationFrame(id: number): void {
    renderingOf(this).callbacks.delete(id);
  }

  requestIdleCallback(callback: Callback): number {
    const id = ++renderingOf(this).lastId;
    const run = () => idleCallbacksOf(this).delete(id) && this.invoke(callback, undefined, new IdleDeadlineImpl());
    idleCallbacksOf(this).set(id, this.runAfter(IDLE_PERIOD_MS / 5, run));
    return id;
  }

  cancelIdleCallback(id: number): void {
    idleCallbacksOf(this).get(id)?.();
    idleCallbacksOf(this).delete(id);
  }
}
