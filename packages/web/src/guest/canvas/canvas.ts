// A canvas keeps its state, measures text and accepts drawing, which goes nowhere. Reading pixels is an error.
import { Impl } from '../bindings/impl.js';
import { DOMMatrixImpl } from '../geometry/matrix.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import { domException } from '../webidl/dom-exception.js';

function refusePixels(method: string): never {
  const message = `${method}() reads a canvas's pixels, and lb does not paint`;
  host.warn('UNSUPPORTED', message);
  throw domException('NotSupportedError', message);
}

/** Drawing leaves nothing that can be observed without pixels. */
const draw = (): void => undefined;

export class HTMLCanvasElementImpl extends HTMLElementImpl {
  getContext(kind: string): CanvasRenderingContext2DImpl | null {
    if (kind === '2d') return this.sameObject(kind, () => new CanvasRenderingContext2DImpl(this));
    host.warn('UNSUPPORTED', `the page asked for a ${kind} canvas, which lb lacks`);
    return null;
  }

  toDataURL(): never {
    return refusePixels('toDataURL');
  }

  toBlob(): never {
    return refusePixels('toBlob');
  }
}

export class CanvasGradientImpl extends Impl {
  readonly addColorStop = draw;
}

export class CanvasPatternImpl extends Impl {
  readonly setTransform = draw;
}

export class TextMetricsImpl extends Impl {
  readonly actualBoundingBoxLeft = 0;
  readonly actualBoundingBoxRight: number;
  readonly actualBoundingBoxAscent: number;
  readonly actualBoundingBoxDescent: number;

  constructor(
    readonly width: number,
    readonly fontBoundingBoxAscent: number,
    readonly fontBoundingBoxDescent: number,
  ) {
    super();
    this.actualBoundingBoxRight = width;
    this.actualBoundingBoxAscent = fontBoundingBoxAscent;
    this.actualBoundingBoxDescent = fontBoundingBoxDescent;
  }
}

export class ImageDataImpl extends Impl {
  readonly colorSpace = 'srgb';

  constructor(
    readonly data: Uint8ClampedArray,
    readonly width: number,
    readonly height: number,
  ) {
    super();
  }

  static construct(first: Uint8ClampedArray | number, second: number): ImageDataImpl {
    const [width, height] = typeof first === 'number' ? [first, second] : [second, first.length / 4 / second];
    if (!(width > 0 && height > 0 && Number.isInteger(height)))
      throw domException('IndexSizeError', 'The size is not valid.');
    return new ImageDataImpl(
      typeof first === 'number' ? new Uint8ClampedArray(4 * width * height) : first,
      width,
      height,
    );
  }
}

class CanvasPath extends Impl {
  readonly closePath = draw;
  readonly moveTo = draw;
  readonly lineTo = draw;
  readonly quadraticCurveTo = draw;
  readonly bezierCurveTo = draw;
  readonly arcTo = draw;
  readonly rect = draw;
  readonly roundRect = draw;
  readonly arc = draw;
  readonly ellipse = draw;
}

export class Path2DImpl extends CanvasPath {
  readonly addPath = draw;
}

/** What `save` and `restore` cover. */
class DrawingState extends CanvasPath {
  fillStyle: unknown = '#000000';
  strokeStyle: unknown = '#000000';
  globalAlpha = 1;
  globalCompositeOperation = 'source-over';
  imageSmoothingEnabled = true;
  imageSmoothingQuality = 'low';
  filter = 'none';
  shadowOffsetX = 0;
  shadowOffsetY = 0;
  shadowBlur = 0;
  shadowColor = 'rgba(0, 0, 0, 0)';
  lineWidth = 1;
  lineCap = 'butt';
  lineJoin = 'miter';
  miterLimit = 10;
  lineDashOffset = 0;
  font = '10px sans-serif';
  textAlign = 'start';
  textBaseline = 'alphabetic';
  direction = 'ltr';
  protected dashes: number[] = [];
  protected matrix = new DOMMatrixImpl();
}

const STATE_KEYS = Object.keys(new DrawingState()) as (keyof DrawingState)[];

export class CanvasRenderingContext2DImpl extends DrawingState {
  readonly beginPath = draw;
  readonly fill = draw;
  readonly stroke = draw;
  readonly clip = draw;
  readonly clearRect = draw;
  readonly fillRect = draw;
  readonly strokeRect = draw;
  readonly fillText = draw;
  readonly strokeText = draw;
  readonly drawImage = draw;
  readonly putImageData = draw;
  readonly drawFocusIfNeeded = draw;
  readonly createLinearGradient = () => new CanvasGradientImpl();
  readonly createRadialGradient = this.createLinearGradient;
  readonly createConicGradient = this.createLinearGradient;
  private saved: object[] = [];

  constructor(readonly canvas: HTMLCanvasElementImpl) {
    super();
  }

  save(): void {
    this.saved.push(Object.fromEntries(STATE_KEYS.map((key) => [key, this[key]])));
  }

  restore(): void {
    Object.assign(this, this.saved.pop());
  }

  reset(): void {
    Object.assign(this, new DrawingState(), { saved: [] });
  }

  scale(x: number, y: number): void {
    this.matrix = this.matrix.scale(x, y);
  }

  rotate(radians: number): void {
    this.matrix = this.matrix.rotate((radians * 180) / Math.PI);
  }

  translate(x: number, y: number): void {
    this.matrix = this.matrix.translate(x, y);
  }

  transform(...affine: number[]): void {
    this.matrix = this.matrix.multiply(new DOMMatrixImpl(affine));
  }

  getTransform(): DOMMatrixImpl {
    return this.matrix.copy();
  }

  setTransform(...args: number[] | [object]): void {
    this.matrix =
      typeof args[0] === 'object' ? DOMMatrixImpl.fromMatrix(args[0]).copy() : new DOMMatrixImpl(args as number[]);
  }

  resetTransform(): void {
    this.matrix = new DOMMatrixImpl();
  }

  setLineDash(dashes: number[]): void {
    this.dashes = dashes.length % 2 ? [...dashes, ...dashes] : dashes;
  }

  getLineDash(): number[] {
    return this.dashes;
  }

  createPattern(): CanvasPatternImpl {
    return new CanvasPatternImpl();
  }

  measureText(text: string): TextMetricsImpl {
    return new TextMetricsImpl(...(JSON.parse(host.measureText(text, this.font)) as [number, number, number]));
  }

  createImageData(first: ImageDataImpl | number, height: number): ImageDataImpl {
    if (typeof first !== 'number') return ImageDataImpl.construct(first.width, first.height);
    return ImageDataImpl.construct(Math.abs(first), Math.abs(height));
  }

  getImageData(): never {
    return refusePixels('getImageData');
  }
}
