import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { watchEmulation } from '../html/emulation.js';
import type { GlobalScope } from '../html/global-scope.js';
import { addRenderingStep } from '../html/rendering.js';
import { WindowImpl } from '../html/window.js';
import { currentScope } from '../script/scopes.js';
import { type ScrollArguments, scrollNode } from './element-geometry.js';

export class ScreenImpl extends Impl {
  readonly colorDepth = 24;
  readonly pixelDepth = 24;
  readonly orientation = new ScreenOrientationImpl();

  get width(): number {
    return host.screenSize('width');
  }

  get height(): number {
    return host.screenSize('height');
  }

  get availWidth(): number {
    return this.width;
  }

  get availHeight(): number {
    return this.height;
  }
}

export class ScreenOrientationImpl extends EventTargetImpl {
  private readonly scope = currentScope();
  private stopWatching: (() => void) | undefined;

  get angle(): number {
    return JSON.parse(host.orientation()).angle;
  }

  get type(): string {
    return JSON.parse(host.orientation()).type;
  }

  protected override listenersChanged(): void {
    this.stopWatching ??= watchEmulation(this.scope, host.orientation, () => this.fire('change'));
  }
}

/** A frame's viewport changes with the box of its element, and any with the tab's options. */
export function watchViewport(window: GlobalScope): void {
  if (!(window instanceof WindowImpl)) return;
  const sizeNow = () => `${host.viewportSize(window.id, 'width')} ${host.viewportSize(window.id, 'height')}`;
  let size = sizeNow();
  const update = () => {
    const isResized = size !== sizeNow();
    size = sizeNow();
    if (isResized) window.fire('resize');
    const lists = window.sameObject('media lists', () => new Map<MediaQueryListImpl, boolean>());
    for (const [list, matched] of lists) {
      const { matches, media } = list;
      lists.set(list, matches);
      if (matches !== matched) list.fire('change', { matches, media }, 'MediaQueryListEvent');
    }
  };
  window.sameObject('viewport', () => {
    watchEmulation(window, host.medium, update);
    if (window.parent?.frameId !== window.frameId) addRenderingStep(window, { order: -1, update });
  });
}

/** There is no pinch zoom, so this is the layout viewport. */
export class VisualViewportImpl extends EventTargetImpl {
  readonly offsetLeft = 0;
  readonly offsetTop = 0;
  readonly scale = 1;

  constructor(private readonly window: WindowView) {
    super();
  }

  get pageLeft(): number {
    return this.window.scrollX;
  }

  get pageTop(): number {
    return this.window.scrollY;
  }

  get width(): number {
    return this.window.innerWidth;
  }

  get height(): number {
    return this.window.innerHeight;
  }
}

export class MediaQueryListImpl extends EventTargetImpl {
  constructor(
    private readonly window: WindowImpl,
    private readonly query: string,
  ) {
    super();
  }

  get media(): string {
    return host.serializeMedia(this.query);
  }

  get matches(): boolean {
    return host.matchesMedia(this.window.id, this.query);
  }

  protected override listenersChanged(): void {
    this.window.sameObject('media lists', () => new Map<MediaQueryListImpl, boolean>()).set(this, this.matches);
    watchViewport(this.window);
  }

  addListener(callback: object | null): void {
    this.addEventListener('change', callback, false);
  }

  removeListener(callback: object | null): void {
    this.removeEventListener('change', callback, false);
  }
}

const refuseToMove = () => host.warn('UNSUPPORTED', 'the page tried to move or resize its window, which a tab ignores');

/** @idl Window */
export class WindowView extends WindowImpl {
  get screen(): ScreenImpl {
    return this.sameObject('screen', () => new ScreenImpl());
  }

  get visualViewport(): VisualViewportImpl {
    return this.sameObject('visualViewport', () => new VisualViewportImpl(this));
  }

  get innerWidth(): number {
    return host.viewportSize(this.id, 'width');
  }

  get innerHeight(): number {
    return host.viewportSize(this.id, 'height');
  }

  get outerWidth(): number {
    return this.screen.width;
  }

  get outerHeight(): number {
    return this.screen.height;
  }

  get screenX(): number {
    return 0;
  }

  get screenY(): number {
    return 0;
  }

  get screenLeft(): number {
    return this.screenX;
  }

  get screenTop(): number {
    return this.screenY;
  }

  get devicePixelRatio(): number {
    return host.devicePixelRatio();
  }

  get scrollX(): number {
    return host.scrollMetric(this.document.nodeId, 'left');
  }

  get scrollY(): number {
    return host.scrollMetric(this.document.nodeId, 'top');
  }

  get pageXOffset(): number {
    return this.scrollX;
  }

  get pageYOffset(): number {
    return this.scrollY;
  }

  moveTo(): void {
    refuseToMove();
  }

  moveBy(): void {
    refuseToMove();
  }

  resizeTo(): void {
    refuseToMove();
  }

  resizeBy(): void {
    refuseToMove();
  }

  matchMedia(query: string): MediaQueryListImpl {
    return new MediaQueryListImpl(this, query);
  }

  scroll(...args: ScrollArguments): void {
    scrollNode(this.document.nodeId, args, false);
  }

  scrollTo(...args: ScrollArguments): void {
    scrollNode(this.document.nodeId, args, false);
  }

  scrollBy(...args: ScrollArguments): void {
    scrollNode(this.document.nodeId, args, true);
  }
}
