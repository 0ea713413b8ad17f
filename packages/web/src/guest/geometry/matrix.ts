// https://drafts.fxtf.org/geometry/, in two dimensions, which is all that layout keeps of a transform.
import { Impl } from '../bindings/impl.js';
import { domException } from '../webidl/dom-exception.js';

export type Affine = [a: number, b: number, c: number, d: number, e: number, f: number];
type MatrixInit = Partial<
  Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f' | 'm11' | 'm12' | 'm21' | 'm22' | 'm41' | 'm42', number>
>;
type PointInit = { x: number; y: number; z?: number; w?: number };

export function affineOf(init: MatrixInit): Affine {
  const {
    a = init.m11 ?? 1,
    b = init.m12 ?? 0,
    c = init.m21 ?? 0,
    d = init.m22 ?? 1,
    e = init.m41 ?? 0,
    f = init.m42 ?? 0,
  } = init;
  return [a, b, c, d, e, f];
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

  static fromPoint({ x, y, z, w }: PointInit): DOMPointImpl {
    return new DOMPointImpl(x, y, z, w);
  }

  matrixTransform(matrix: MatrixInit): DOMPointImpl {
    const [a, b, c, d, e, f] = affineOf(matrix);
    const { x, y, z, w } = this;
    return new DOMPointImpl(a * x + c * y + e * w, b * x + d * y + f * w, z, w);
  }

  toJSON(): object {
    const { x, y, z, w } = this;
    return { x, y, z, w };
  }
}

export class DOMPointImpl extends DOMPointReadOnlyImpl {}

/** Takes the forms in which a computed `transform` is written. */
function parse(text: string): number[] {
  if (/^\s*(none)?\s*$/.test(text)) return affineOf({});
  const list = /^\s*matrix(?:3d)?\(([^)]*)\)\s*$/.exec(text)?.[1];
  if (list === undefined)
    throw domException('NotSupportedError', "lb reads only 'matrix()' and 'matrix3d()' into a DOMMatrix.");
  return list.split(',').map(Number);
}

export class DOMMatrixReadOnlyImpl extends Impl {
  declare a: number;
  declare b: number;
  declare c: number;
  declare d: number;
  declare e: number;
  declare f: number;
  readonly is2D = true;

  constructor(init: string | readonly number[] = '') {
    super();
    const numbers = typeof init === 'string' ? parse(init) : init;
    if (numbers.length !== 6 && numbers.length !== 16) throw new TypeError('A matrix has 6 or 16 numbers.');
    [this.a, this.b, this.c, this.d, this.e, this.f] =
      numbers.length === 6 ? numbers : [0, 1, 4, 5, 12, 13].map((i) => numbers[i]);
  }

  static fromMatrix(init: MatrixInit): DOMMatrixImpl {
    return new DOMMatrixImpl(affineOf(init));
  }

  get m11(): number {
    return this.a;
  }

  set m11(value: number) {
    this.a = value;
  }

  get m12(): number {
    return this.b;
  }

  set m12(value: number) {
    this.b = value;
  }

  get m21(): number {
    return this.c;
  }

  set m21(value: number) {
    this.c = value;
  }

  get m22(): number {
    return this.d;
  }

  set m22(value: number) {
    this.d = value;
  }

  get m41(): number {
    return this.e;
  }

  set m41(value: number) {
    this.e = value;
  }

  get m42(): number {
    return this.f;
  }

  set m42(value: number) {
    this.f = value;
  }

  get isIdentity(): boolean {
    return `${affineOf(this)}` === `${affineOf({})}`;
  }

  multiply(other: MatrixInit): DOMMatrixImpl {
    const [a, b, c, d, e, f] = affineOf(other);
    const column = (x: number, y: number, w: number) => [
      this.a * x + this.c * y + this.e * w,
      this.b * x + this.d * y + this.f * w,
    ];
    return new DOMMatrixImpl([...column(a, b, 0), ...column(c, d, 0), ...column(e, f, 1)]);
  }

  translate(x: number, y: number): DOMMatrixImpl {
    return this.multiply({ e: x, f: y });
  }

  scale(x: number, y = x): DOMMatrixImpl {
    return this.multiply({ a: x, d: y });
  }

  rotate(degrees: number): DOMMatrixImpl {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
    return this.multiply({ a: cos, b: sin, c: -sin, d: cos });
  }

  inverse(): DOMMatrixImpl {
    const { a, b, c, d, e, f } = this;
    return new DOMMatrixImpl([d, -b, -c, a, c * f - d * e, b * e - a * f].map((each) => each / (a * d - b * c) + 0));
  }

  transformPoint(point: PointInit): DOMPointImpl {
    return DOMPointImpl.fromPoint(point).matrixTransform(this);
  }

  override toString(): string {
    return `matrix(${affineOf(this).join(', ')})`;
  }
}

export class DOMMatrixImpl extends DOMMatrixReadOnlyImpl {}
