import { Impl } from '../bindings/impl.js';
import type { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import { type RenderingStep, renderingOf } from '../html/rendering.js';
import { currentWindow } from '../script/scopes.js';

/** Looks at its targets in each rendering step, which the host schedules after every change for as long as it has any. */
export abstract class GeometryObserver<State> extends Impl implements RenderingStep {
  abstract readonly order: number;
  protected readonly window = currentWindow();
  protected readonly targets = new Map<ElementImpl, State>();
  /** How many targets are below the viewport and have never been in it. */
  protected unseen = 0;

  unobserve(target: ElementImpl): void {
    this.targets.delete(target);
  }

  disconnect(): void {
    this.targets.clear();
  }

  update(): void {
    const { steps } = renderingOf(this.window);
    if (host.hasGeometry(this.window.document.nodeId)) this.look();
    else host.warn('UNSUPPORTED', 'the page observes geometry, which is not available because layout is turned off');
    if (this.targets.size === 0) steps.delete(this);
    const observers = [...steps].filter((step) => step instanceof GeometryObserver);
    host.watchGeometry(
      this.window.id,
      steps.size > 0,
      observers.reduce((sum, { unseen }) => sum + unseen, 0),
    );
  }

  protected abstract look(): void;

  protected watch(target: ElementImpl, state: State): void {
    this.targets.set(target, state);
    renderingOf(this.window).steps.add(this);
    host.requestRendering(this.window.id);
  }
}
