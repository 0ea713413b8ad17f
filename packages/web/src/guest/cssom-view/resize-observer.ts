import { type Callback, Impl } from '../bindings/impl.js';
import type { ElementImpl } from '../dom/element.js';
import { DOMRectReadOnlyImpl } from '../geometry/rect.js';
import { host } from '../host.js';
import { GeometryObserver } from './geometry-observer.js';

export class ResizeObserverSizeImpl extends Impl {
  constructor(
    readonly inlineSize: number,
    readonly blockSize: number,
  ) {
    super();
  }
}

export class ResizeObserverEntryImpl extends Impl {
  readonly contentRect: DOMRectReadOnlyImpl;
  readonly contentBoxSize: readonly ResizeObserverSizeImpl[];
  readonly borderBoxSize: readonly ResizeObserverSizeImpl[];
  readonly devicePixelContentBoxSize: readonly ResizeObserverSizeImpl[];

  constructor(readonly target: ElementImpl) {
    super();
    const { nodeId } = target;
    const style = (name: string) => host.resolvedValue(nodeId, name, null);
    const [top, right, bottom, left] = ['top', 'right', 'bottom', 'left'].map(
      (side) => Number.parseFloat(style(`padding-${side}`)) || 0,
    );
    const width = Math.max(0, host.clientMetric(nodeId, 'width') - left - right);
    const height = Math.max(0, host.clientMetric(nodeId, 'height') - top - bottom);
    const sizes = (inline: number, block: number) => Object.freeze([new ResizeObserverSizeImpl(inline, block)]);
    this.contentRect = new DOMRectReadOnlyImpl(left, top, width, height);
    this.contentBoxSize = sizes(width, height);
    this.borderBoxSize = sizes(host.offsetMetric(nodeId, 'width'), host.offsetMetric(nodeId, 'height'));
    this.devicePixelContentBoxSize = sizes(Math.round(width), Math.round(height));
  }
}

export class ResizeObserverImpl extends GeometryObserver<{ box: string; reported: string }> {
  readonly order = 1;

  constructor(private readonly callback: Callback) {
    super();
  }

  observe(target: ElementImpl, { box }: { box: string }): void {
    if (this.targets.get(target)?.box !== box) this.watch(target, { box, reported: '' });
  }

  protected look(): void {
    const entries = [...this.targets].flatMap(([target, state]) => {
      const entry = new ResizeObserverEntryImpl(target);
      const [{ inlineSize, blockSize }] = state.box === 'border-box' ? entry.borderBoxSize : entry.contentBoxSize;
      const before = state.reported;
      state.reported = `${inlineSize} ${blockSize}`;
      return before === state.reported ? [] : entry;
    });
    if (entries.length > 0) this.window.invoke(this.callback, this, entries, this);
  }
}
