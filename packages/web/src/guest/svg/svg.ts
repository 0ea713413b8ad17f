import { ElementImpl } from '../dom/element.js';
import { nodeOrNull } from '../dom/node-table.js';
import { DOMMatrixImpl } from '../geometry/matrix.js';
import type { MatrixInit } from '../geometry/matrix-init.js';
import { DOMPointImpl } from '../geometry/point.js';
import { DOMRectImpl } from '../geometry/rect.js';
import { host } from '../host.js';
import { transformOf } from './lists.js';
import { SVGAngleImpl, SVGLengthImpl, SVGNumberImpl, SVGTransformImpl } from './values.js';

export class SVGElementImpl extends ElementImpl {
  get ownerSVGElement(): SVGElementImpl | null {
    const parent = this.parentElement;
    if (!(parent instanceof SVGElementImpl) || parent.localName === 'foreignObject') return null;
    return parent.localName === 'svg' ? parent : parent.ownerSVGElement;
  }

  get viewportElement(): SVGElementImpl | null {
    return this.ownerSVGElement;
  }
}

/** @idl SVGSVGElement */
export class SvgRoot extends SVGElementImpl {
  createSVGNumber(): SVGNumberImpl {
    return new SVGNumberImpl();
  }

  createSVGLength(): SVGLengthImpl {
    return new SVGLengthImpl();
  }

  createSVGAngle(): SVGAngleImpl {
    return new SVGAngleImpl();
  }

  createSVGPoint(): DOMPointImpl {
    return new DOMPointImpl();
  }

  createSVGMatrix(): DOMMatrixImpl {
    return new DOMMatrixImpl();
  }

  createSVGRect(): DOMRectImpl {
    return new DOMRectImpl();
  }

  createSVGTransform(): SVGTransformImpl {
    return new SVGTransformImpl();
  }

  createSVGTransformFromMatrix(matrix: MatrixInit): SVGTransformImpl {
    return transformOf(matrix);
  }

  getElementById(id: string): unknown {
    const found = nodeOrNull(host.elementById(this.nodeId, id));
    return found !== this && this.contains(found) ? found : null;
  }
}
