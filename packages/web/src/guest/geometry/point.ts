// https://drafts.fxtf.org/geometry/#DOMPoint and #DOMQuad
import { product } from '@lb/css/matrix';
import { Impl } from '../bindings/impl.js';
import { type MatrixInit, valuesOf } from './matrix-init.js';
import { DOMRectImpl, type RectInit } from './rect.js';

export interface PointInit {
  readonly x?: number;
  readonly y?: number;
  readonly z?: number;
  readonly w?: number;
}

export class DOMPointReadOnlyImpl extends Impl {
  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
    public w = 1,
  ) {
    super();
  }

  static fromPoint({ x, y, z, w }: PointInit = {}): DOMPointReadOnlyImpl {
    return new this(x, y, z, w);
  }

  static deserialize(init: PointInit): DOMPointReadOnlyImpl {
    // biome-ignore lint/complexity/noThisInStatic: the subclass inherits this
    return this.fromPoint(init);
  }

  matrixTransform(matrix: MatrixInit): DOMPointImpl {
    return new DOMPointImpl(...product(valuesOf(matrix).values, [this.x, this.y, this.z, this.w]));
  }

  toJSON(): object {
    const { x, y, z, w } = this;
    return { x, y, z, w };
  }

  serialize(): object {
    return this.toJSON();
  }
}

export class DOMPointImpl extends DOMPointReadOnlyImpl {}

type QuadInit = Partial<Record<'p1' | 'p2' | 'p3' | 'p4', PointInit>>;

export class DOMQuadImpl extends Impl {
  declare readonly p1: DOMPointImpl;
  declare readonly p2: DOMPointImpl;
  declare readonly p3: DOMPointImpl;
  declare readonly p4: DOMPointImpl;

  constructor(...corners: (PointInit | undefined)[]) {
    super();
    [this.p1, this.p2, this.p3, this.p4] = corners.map((corner) => DOMPointImpl.fromPoint(corner));
  }

  static fromRect({ x, y, width, height }: RectInit): DOMQuadImpl {
    return new DOMQuadImpl({ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height });
  }

  static fromQuad({ p1, p2, p3, p4 }: QuadInit): DOMQuadImpl {
    return new DOMQuadImpl(p1, p2, p3, p4);
  }

  static deserialize(init: QuadInit): DOMQuadImpl {
    return DOMQuadImpl.fromQuad(init);
  }

  getBounds(): DOMRectImpl {
    const [xs, ys] = (['x', 'y'] as const).map((axis) =>
      [this.p1, this.p2, this.p3, this.p4].map((point) => point[axis]),
    );
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return new DOMRectImpl(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
  }

  toJSON(): object {
    const { p1, p2, p3, p4 } = this;
    return { p1, p2, p3, p4 };
  }

  serialize(): object {
    return Object.fromEntries(Object.entries(this.toJSON()).map(([name, point]) => [name, point.toJSON()]));
  }
}
