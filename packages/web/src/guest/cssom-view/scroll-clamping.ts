import type { NodeImpl } from '../dom/node.js';
import { host } from '../host.js';
import { addRenderingStep, noteScrolled, type RenderingStep, renderingOf } from '../html/rendering.js';
import type { WindowImpl } from '../html/window.js';

const AT_REST = '0 0';

const offsetOf = ({ nodeId }: NodeImpl) => `${host.scrollMetric(nodeId, 'left')} ${host.scrollMetric(nodeId, 'top')}`;

/** A box scrolls back when its content shrinks, and virtual lists rely on hearing of it. Layout is lazy, so this looks. */
class ClampWatch implements RenderingStep {
  readonly order = 4;
  readonly offsets = new Map<NodeImpl, string>();

  constructor(private readonly window: WindowImpl) {}

  update(): void {
    const { offsets, window } = this;
    for (const [scroller, old] of offsets) {
      const now = scroller.isConnected ? offsetOf(scroller) : undefined;
      if (now && now !== old) {
        noteScrolled(scroller);
        host.requestRendering(window.id);
      }
      if (!now || now === AT_REST) offsets.delete(scroller);
      else offsets.set(scroller, now);
    }
    if (offsets.size === 0) renderingOf(window).steps.delete(this);
  }
}

/** Only a box that has been scrolled, and has a listener, costs a layout for each frame. */
export function watchForClamping(scroller: NodeImpl): void {
  const window = scroller.nodeDocument.defaultView;
  const isHeard = scroller.hasListeners('scroll') || (scroller.nodeType === 9 && window?.hasListeners('scroll'));
  if (!window || !isHeard) return;
  const watch = window.sameObject('clamp watch', () => new ClampWatch(window));
  watch.offsets.set(scroller, offsetOf(scroller));
  addRenderingStep(window, watch);
}
