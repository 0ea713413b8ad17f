// https://html.spec.whatwg.org/#canvasrenderingcontext2d
import type { Impl } from '../bindings/impl.js';
import type { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { ContextState } from './context-state.js';
import { ImageDataImpl, partOf } from './image-data.js';
import { CanvasGradientImpl, CanvasPatternImpl } from './inks.js';
import { checkRadius, Path2DImpl, packed } from './path.js';
import { type ImageSource, idOf, type Surface, surfaceOf } from './surface.js';
import { TextMetricsImpl } from './text-metrics.js';

export interface ContextSettings {
  readonly alpha: boolean;
  readonly desynchronized: boolean;
  readonly willReadFrequently: boolean;
}

const callsOf = (first: unknown) => (first instanceof Path2DImpl ? packed(first.calls) : null);

class Context2D extends ContextState {
  constructor(
    readonly canvas: Impl,
    surface: Surface,
    private readonly settings: ContextSettings,
  ) {
    super(surface);
    if (!settings.alpha) this.reset();
  }

  getContextAttributes(): ContextSettings & { colorSpace: string } {
    return { ...this.settings, colorSpace: 'srgb' };
  }

  isContextLost(): boolean {
    return false;
  }

  reset(): void {
    const { id } = this.surface;
    this.calls = [];
    host.resetCanvas(id, host.canvasSize(id, 'width'), host.canvasSize(id, 'height'), !this.settings.alpha);
  }

  createLinearGradient(...numbers: number[]): CanvasGradientImpl {
    return new CanvasGradientImpl('linear', numbers);
  }

  createRadialGradient(...numbers: number[]): CanvasGradientImpl {
    checkRadius(Math.min(numbers[2], numbers[5]));
    return new CanvasGradientImpl('radial', numbers);
  }

  createConicGradient(...numbers: number[]): CanvasGradientImpl {
    return new CanvasGradientImpl('conic', numbers);
  }

  createPattern(image: ImageSource, repetition: string): CanvasPatternImpl | null {
    if (!/^(repeat(-[xy])?|no-repeat|)$/.test(repetition))
      throw domException('SyntaxError', `'${repetition}' is not a kind of repetition.`);
    const id = host.copyToCanvas(idOf(image));
    return id ? new CanvasPatternImpl(surfaceOf(id), repetition || 'repeat') : null;
  }

  clearRect(x: number, y: number, width: number, height: number): void {
    host.drawCanvasRect(this.surface.id, 'clear', x, y, width, height);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    host.drawCanvasRect(this.surface.id, 'fill', x, y, width, height);
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    host.drawCanvasRect(this.surface.id, 'stroke', x, y, width, height);
  }

  fill(first: Path2DImpl | string, rule = first): void {
    host.useCanvasPath(this.flush(), 'fill', callsOf(first), rule === 'evenodd');
  }

  stroke(path?: Path2DImpl): void {
    host.useCanvasPath(this.flush(), 'stroke', callsOf(path), false);
  }

  clip(first: Path2DImpl | string, rule = first): void {
    host.useCanvasPath(this.flush(), 'clip', callsOf(first), rule === 'evenodd');
  }

  isPointInPath(...given: unknown[]): boolean {
    const calls = callsOf(given[0]);
    const [x, y, rule] = given.slice(calls ? 1 : 0) as [number, number, string];
    return host.isInCanvasPath(this.flush(), calls, x, y, rule);
  }

  isPointInStroke(...given: unknown[]): boolean {
    return this.isPointInPath(...given, 'stroke');
  }

  fillText(text: string, x: number, y: number, maxWidth = Infinity): void {
    host.drawCanvasText(this.surface.id, 'fillText', text, x, y, maxWidth);
  }

  strokeText(text: string, x: number, y: number, maxWidth = Infinity): void {
    host.drawCanvasText(this.surface.id, 'strokeText', text, x, y, maxWidth);
  }

  measureText(text: string): TextMetricsImpl {
    return new TextMetricsImpl(this.surface.id, text);
  }

  drawImage(image: ImageSource, ...given: number[]): void {
    const [left, top, across, down] = given.length > 4 ? given : [0, 0, null, null];
    const [x, y, width = null, height = null] = given.length > 4 ? given.slice(4) : given;
    host.drawCanvasImage(this.surface.id, idOf(image), left, top, across, down, x, y, width, height);
  }

  createImageData(first: ImageDataImpl | number, height: number): ImageDataImpl {
    if (typeof first !== 'number') return ImageDataImpl.construct(first.width, first.height);
    return ImageDataImpl.construct(Math.abs(first), Math.abs(height));
  }

  getImageData(x: number, y: number, across: number, down: number): ImageDataImpl {
    if (across === 0 || down === 0) throw domException('IndexSizeError', 'The width or height is zero.');
    const [width, height] = [Math.abs(across), Math.abs(down)];
    const bytes = host.getImageData(this.surface.id, Math.min(x, x + across), Math.min(y, y + down), width, height);
    return ImageDataImpl.of(bytes, width, height);
  }

  putImageData(
    image: ImageDataImpl,
    x: number,
    y: number,
    left = 0,
    top = 0,
    across = image.width,
    down = image.height,
  ): void {
    const span = (from: number, length: number, whole: number) => {
      const start = Math.max(0, Math.min(from, from + length));
      return [start, Math.min(whole, Math.max(from, from + length)) - start];
    };
    const [[fromX, width], [fromY, height]] = [span(left, across, image.width), span(top, down, image.height)];
    if (width > 0 && height > 0)
      host.putImageData(this.surface.id, partOf(image, fromX, fromY, width, height), x + fromX, y + fromY, width);
  }
}

export class CanvasRenderingContext2DImpl extends Context2D {
  drawFocusIfNeeded(first: Path2DImpl | ElementImpl, element = first as ElementImpl): void {
    if (!element.matches(':focus')) return;
    this.save();
    Object.assign(this, { strokeStyle: '#101010', lineWidth: 2, globalAlpha: 1, shadowColor: 'transparent' });
    host.useCanvasPath(this.flush(), 'stroke', callsOf(first), false);
    this.restore();
  }
}

export class OffscreenCanvasRenderingContext2DImpl extends Context2D {}
