import { Impl } from '../bindings/impl.js';
import { ElementImpl } from '../dom/element.js';
import { SVG_NS } from '../dom/element-interfaces.js';
import { nodeOrNull } from '../dom/node-table.js';
import { DOMMatrixImpl, DOMPointImpl } from '../geometry/matrix.js';
import { DOMRectImpl } from '../geometry/rect.js';
import { host } from '../host.js';

const XLINK_NS = 'http://www.w3.org/1999/xlink';

export class SVGAnimatedStringImpl extends Impl {
  constructor(
    private readonly element: ElementImpl,
    private readonly name: string,
  ) {
    super();
  }

  get baseVal(): string {
    return this.element.attribute(this.name) ?? this.element.getAttributeNS(XLINK_NS, this.name) ?? '';
  }

  set baseVal(value: string) {
    this.element.setOrRemove(this.name, value);
  }

  get animVal(): string {
    return this.baseVal;
  }
}

/** A length attribute in user units. Percentages are of the nearest viewport. */
export function lengthOf(element: ElementImpl, name: string): number {
  const isSize = name === 'width' || name === 'height';
  const text = element.attribute(name) ?? (isSize && element.localName === 'svg' ? '100%' : '0');
  const value = Number.parseFloat(text) || 0;
  if (!text.trimEnd().endsWith('%')) return value;
  const side = /y|height/.test(name) ? 'height' : 'width';
  const viewport = (element as SVGElementImpl).ownerSVGElement;
  return viewport
    ? (value / 100) * (viewBoxOf(viewport)[side] || lengthOf(viewport, side))
    : host.clientMetric(element.nodeId, side);
}

export const numbersIn = (text: string | null): number[] =>
  (text?.match(/[-+]?(\d*\.\d+|\d+)(e[-+]?\d+)?/gi) ?? []).map(Number);

export const viewBoxOf = (element: ElementImpl): DOMRectImpl =>
  new DOMRectImpl(...numbersIn(element.attribute('viewBox')));

export class SVGLengthImpl extends Impl {
  constructor(
    private readonly element: ElementImpl,
    private readonly name: string,
  ) {
    super();
  }

  get value(): number {
    return lengthOf(this.element, this.name);
  }

  set value(value: number) {
    this.valueAsString = `${value}`;
  }

  get valueAsString(): string {
    return this.element.attribute(this.name) ?? '0';
  }

  set valueAsString(text: string) {
    this.element.setOrRemove(this.name, text);
  }
}

export class SVGAngleImpl extends Impl {
  /** In degrees. */
  value = 0;
}

class Unanimated<T> extends Impl {
  constructor(private readonly read: () => T) {
    super();
  }

  get baseVal(): T {
    return this.read();
  }

  get animVal(): T {
    return this.read();
  }
}

export class SVGAnimatedLengthImpl extends Unanimated<SVGLengthImpl> {}
export class SVGAnimatedRectImpl extends Unanimated<DOMRectImpl> {}

export class SVGElementImpl extends ElementImpl {
  get className(): SVGAnimatedStringImpl {
    return this.sameObject('className', () => new SVGAnimatedStringImpl(this, 'class'));
  }

  get ownerSVGElement(): SVGElementImpl | null {
    const parent = this.parentElement;
    if (!(parent instanceof SVGElementImpl) || parent.localName === 'foreignObject') return null;
    return parent.localName === 'svg' ? parent : parent.ownerSVGElement;
  }

  get viewportElement(): SVGElementImpl | null {
    return this.ownerSVGElement;
  }
}

/** @idl SVGAElement SVGUseElement SVGImageElement SVGScriptElement SVGGradientElement SVGPatternElement SVGTextPathElement */
export class SvgUriReference extends SVGElementImpl {
  get href(): SVGAnimatedStringImpl {
    return this.sameObject('href', () => new SVGAnimatedStringImpl(this, 'href'));
  }
}

const animatedLength = (element: ElementImpl, name: string) =>
  element.sameObject(name, () => new SVGAnimatedLengthImpl(() => new SVGLengthImpl(element, name)));

/** @idl SVGSVGElement SVGRectElement SVGImageElement SVGUseElement SVGForeignObjectElement SVGCircleElement SVGEllipseElement */
export class SvgLengths extends SVGElementImpl {
  get x(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'x');
  }

  get y(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'y');
  }

  get width(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'width');
  }

  get height(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'height');
  }

  get cx(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'cx');
  }

  get cy(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'cy');
  }

  get r(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'r');
  }

  get rx(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'rx');
  }

  get ry(): SVGAnimatedLengthImpl {
    return animatedLength(this, 'ry');
  }
}

/** @idl SVGSVGElement */
export class SvgRoot extends SVGElementImpl {
  get viewBox(): SVGAnimatedRectImpl {
    return this.sameObject('viewBox', () => new SVGAnimatedRectImpl(() => viewBoxOf(this)));
  }

  createSVGPoint(): DOMPointImpl {
    return new DOMPointImpl();
  }

  createSVGAngle(): SVGAngleImpl {
    return new SVGAngleImpl();
  }

  createSVGRect(): DOMRectImpl {
    return new DOMRectImpl();
  }

  createSVGMatrix(): DOMMatrixImpl {
    return new DOMMatrixImpl();
  }

  createSVGLength(): SVGLengthImpl {
    return new SVGLengthImpl(this.nodeDocument.createElementNS(SVG_NS, 'rect'), 'x');
  }

  getElementById(id: string): unknown {
    const found = nodeOrNull(host.elementById(this.nodeId, id));
    return found !== this && this.contains(found) ? found : null;
  }
}
