import { Impl } from '../bindings/impl.js';
import type { ElementImpl } from '../dom/element.js';
import type { NodeWatcher } from '../dom/node.js';
import { host } from '../host.js';
import { addRenderingStep, type RenderingStep, renderingOf } from '../html/rendering.js';
import { currentWindow } from '../script/scopes.js';

/** Looks at its targets in each rendering step. */
export abstract class GeometryObserver<State> extends Impl implements RenderingStep, NodeWatcher {
  abstract readonly order: number;
  protected readonly window = currentWindow();
  protected readonly targets = new Map<ElementImpl, State>();
  /** How many targets are below the viewport and have never been in it. */
  unseen = 0;

  unobserve(target: ElementImpl): void {
    this.targets.delete(target);
    target.watchers?.delete(this);
  }

  disconnect(): void {
    for (const target of this.targets.keys()) this.unobserve(target);
  }

  suspend(target: ElementImpl): () => void {
    const state = this.targets.get(target) as State;
    const { steps } = renderingOf(this.window);
    this.targets.delete(target);
    if (this.targets.size === 0) steps.delete(this);
    return () => {
      this.targets.set(target, state);
      steps.add(this);
    };
  }

  update(): void {
    // An animation asks for no frames, so an observer must be told at once where it will end.
    host.holdAnimations(true);
    if (host.hasGeometry(this.window.document.nodeId)) this.look();
    else host.warn('UNSUPPORTED', 'the page observes geometry, which is not available because layout is turned off');
    host.holdAnimations(false);
    if (this.targets.size === 0) renderingOf(this.window).steps.delete(this);
  }

  protected abstract look(): void;

  protected watch(target: ElementImpl, state: State): void {
    this.targets.set(target, state);
    target.watchedBy(this);
    addRenderingStep(this.window, this);
  }
}
