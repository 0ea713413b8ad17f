// https://drafts.fxtf.org/geometry/#DOMMatrix
import {
  type Affine,
  fromAffine,
  inverse,
  isAffine,
  type Matrix3d,
  product,
  rotation,
  scaling,
  skewing,
  toAffine,
  translation,
} from '@lb/css/matrix';
import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { ALIASES, type MatrixInit, MEMBERS, valuesOf } from './matrix-init.js';
import { DOMPointImpl, type PointInit } from './point.js';

export class DOMMatrixReadOnlyImpl extends Impl {
  declare a: number;
  declare b: number;
  declare c: number;
  declare d: number;
  declare e: number;
  declare f: number;
  declare m11: number;
  declare m12: number;
  declare m13: number;
  declare m14: number;
  declare m21: number;
  declare m22: number;
  declare m23: number;
  declare m24: number;
  declare m31: number;
  declare m32: number;
  declare m33: number;
  declare m34: number;
  declare m41: number;
  declare m42: number;
  declare m43: number;
  declare m44: number;
  values: Matrix3d = [];
  is2D = true;
  /** Set by an object of SVG that the matrix is a part of. */
  declare onChange?: () => void;

  constructor(init: string | readonly number[] = [1, 0, 0, 1, 0, 0]) {
    super();
    if (typeof init === 'string') this.parse(init);
    else if (init.length === 6) this.values = fromAffine(init as Affine);
    else if (init.length === 16) this.assign([...init], false);
    else throw new TypeError('A matrix has 6 or 16 numbers.');
  }

  static fromMatrix(init: MatrixInit): DOMMatrixReadOnlyImpl {
    const { values, is2D } = valuesOf(init);
    return new this(is2D ? toAffine(values) : values);
  }

  static fromFloat32Array(values: Float32Array): DOMMatrixReadOnlyImpl {
    return new this([...values]);
  }

  static fromFloat64Array(values: Float64Array): DOMMatrixReadOnlyImpl {
    return new this([...values]);
  }

  static deserialize(values: readonly number[]): DOMMatrixReadOnlyImpl {
    return new this(values);
  }

  get isIdentity(): boolean {
    return this.values.every((value, index) => value === Number(index % 5 === 0));
  }

  translate(x: number, y: number, z = 0): DOMMatrixImpl {
    return this.copy().translateSelf(x, y, z);
  }

  scale(...factors: Parameters<DOMMatrixImpl['scaleSelf']>): DOMMatrixImpl {
    return this.copy().scaleSelf(...factors);
  }

  scaleNonUniform(x: number, y: number): DOMMatrixImpl {
    return this.scale(x, y);
  }

  scale3d(factor: number, ...origin: number[]): DOMMatrixImpl {
    return this.copy().scale3dSelf(factor, ...origin);
  }

  rotate(x: number, y?: number, z?: number): DOMMatrixImpl {
    return this.copy().rotateSelf(x, y, z);
  }

  rotateFromVector(x: number, y: number): DOMMatrixImpl {
    return this.copy().rotateFromVectorSelf(x, y);
  }

  rotateAxisAngle(x: number, y: number, z: number, angle: number): DOMMatrixImpl {
    return this.copy().rotateAxisAngleSelf(x, y, z, angle);
  }

  skewX(angle: number): DOMMatrixImpl {
    return this.copy().skewXSelf(angle);
  }

  skewY(angle: number): DOMMatrixImpl {
    return this.copy().skewYSelf(angle);
  }

  multiply(other: MatrixInit): DOMMatrixImpl {
    return this.copy().multiplySelf(other);
  }

  flipX(): DOMMatrixImpl {
    return this.scale(-1, 1);
  }

  flipY(): DOMMatrixImpl {
    return this.scale(1, -1);
  }

  inverse(): DOMMatrixImpl {
    return this.copy().invertSelf();
  }

  transformPoint(point: PointInit): DOMPointImpl {
    return DOMPointImpl.fromPoint(point).matrixTransform(this);
  }

  toFloat32Array(): Float32Array {
    return new Float32Array(this.values);
  }

  toFloat64Array(): Float64Array {
    return new Float64Array(this.values);
  }

  toJSON(): object {
    const names = [...Object.keys(ALIASES), ...MEMBERS, 'is2D', 'isIdentity'];
    return Object.fromEntries(names.map((name) => [name, this[name as 'a']]));
  }

  override toString(): string {
    if (!this.values.every(Number.isFinite)) throw domException('InvalidStateError', 'The matrix is not finite.');
    return `${this.is2D ? 'matrix' : 'matrix3d'}(${this.serialize().join(', ')})`;
  }

  serialize(): readonly number[] {
    return this.is2D ? toAffine(this.values) : this.values;
  }

  copy(): DOMMatrixImpl {
    return new DOMMatrixImpl(this.serialize());
  }

  assign(values: Matrix3d, is2D: boolean): this {
    this.values = values;
    this.is2D = is2D;
    this.onChange?.();
    return this;
  }

  protected parse(text: string): this {
    const { matrix, is2D } = JSON.parse(host.parseMatrix(text));
    return this.assign(matrix, is2D);
  }
}

for (const [name, index] of [...Object.entries(ALIASES), ...MEMBERS.map((each, at) => [each, at] as const)]) {
  Object.defineProperty(DOMMatrixReadOnlyImpl.prototype, name, {
    get(this: DOMMatrixReadOnlyImpl) {
      return this.values[index];
    },
    set(this: DOMMatrixReadOnlyImpl, value: number) {
      const values = this.values.with(index, value);
      this.assign(values, this.is2D && isAffine(values));
    },
  });
}

export class DOMMatrixImpl extends DOMMatrixReadOnlyImpl {
  multiplySelf(other: MatrixInit): this {
    const { values, is2D } = valuesOf(other);
    return this.apply(values, is2D);
  }

  preMultiplySelf(other: MatrixInit): this {
    const { values, is2D } = valuesOf(other);
    return this.assign(product(values, this.values), this.is2D && is2D);
  }

  translateSelf(x: number, y: number, z: number): this {
    return this.apply(translation(x, y, z), z === 0);
  }

  scaleSelf(x: number, y = x, z = 1, originX = 0, originY = 0, originZ = 0): this {
    return this.translateSelf(originX, originY, originZ)
      .apply(scaling(x, y, z), z === 1)
      .translateSelf(-originX, -originY, -originZ);
  }

  scale3dSelf(factor: number, ...origin: number[]): this {
    return this.scaleSelf(factor, factor, factor, ...origin);
  }

  rotateSelf(x: number, y?: number, z?: number): this {
    const [aboutX, aboutY = 0, aboutZ = 0] = y === undefined && z === undefined ? [0, 0, x] : [x, y, z];
    this.rotateAxisAngleSelf(0, 0, 1, aboutZ);
    if (aboutY !== 0) this.rotateAxisAngleSelf(0, 1, 0, aboutY);
    return aboutX === 0 ? this : this.rotateAxisAngleSelf(1, 0, 0, aboutX);
  }

  rotateFromVectorSelf(x: number, y: number): this {
    return this.rotateSelf(x === 0 && y === 0 ? 0 : (Math.atan2(y, x) * 180) / Math.PI);
  }

  rotateAxisAngleSelf(x: number, y: number, z: number, angle: number): this {
    return this.apply(rotation([x, y, z], angle), x === 0 && y === 0);
  }

  skewXSelf(angle: number): this {
    return this.apply(skewing(angle, 0), true);
  }

  skewYSelf(angle: number): this {
    return this.apply(skewing(0, angle), true);
  }

  invertSelf(): this {
    const values = inverse(this.values);
    if (!values) return this.assign(new Array(16).fill(Number.NaN), false);
    return this.assign(this.is2D ? fromAffine(toAffine(values)) : values, this.is2D);
  }

  setMatrixValue(text: string): this {
    return this.parse(text);
  }

  private apply(step: Matrix3d, is2D: boolean): this {
    const values = product(this.values, step);
    // Zero times infinity must not spoil the parts that a 2D matrix does not have.
    return this.is2D && is2D ? this.assign(fromAffine(toAffine(values)), true) : this.assign(values, false);
  }
}
