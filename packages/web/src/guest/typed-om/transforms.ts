// https://drafts.css-houdini.org/css-typed-om/#transformvalue-objects
import { converterFor } from '../bindings/convert.js';
import { Impl } from '../bindings/impl.js';
import { DOMMatrixImpl, type DOMMatrixReadOnlyImpl } from '../geometry/matrix.js';
import { type CSSNumericValueImpl, CSSUnitValueImpl, type Numberish, rectify } from './numeric.js';
import { CSSKeywordValueImpl, ListValue } from './values.js';

type Numeric = CSSNumericValueImpl;

function checked(given: Numberish, ...types: string[]): Numeric {
  const value = rectify(given);
  if (!types.includes(Object.keys(value.powers).join())) throw new TypeError(`'${value}' is not of the right type.`);
  return value;
}

export class CSSTransformComponentImpl extends Impl {
  is2D = true;

  toMatrix(): DOMMatrixImpl {
    try {
      return new DOMMatrixImpl(`${this}`);
    } catch {
      throw new TypeError(`'${this}' has a relative length.`);
    }
  }
}

export class CSSTranslateImpl extends CSSTransformComponentImpl {
  x: Numeric;
  y: Numeric;
  z: Numeric;

  constructor(x: Numeric, y: Numeric, z?: Numeric) {
    super();
    [this.x, this.y] = [x, y].map((each) => checked(each, 'length', 'percent'));
    this.z = checked(z ?? new CSSUnitValueImpl(0, 'px'), 'length');
    this.is2D = !z;
  }

  override toString(): string {
    return this.is2D ? `translate(${this.x}, ${this.y})` : `translate3d(${this.x}, ${this.y}, ${this.z})`;
  }
}

export class CSSRotateImpl extends CSSTransformComponentImpl {
  x: Numberish;
  y: Numberish;
  z: Numberish;
  angle: Numeric;

  constructor(...values: Numberish[]) {
    super();
    this.angle = checked(values.pop() as Numberish, 'angle');
    this.is2D = values.length === 0;
    [this.x, this.y, this.z] = (this.is2D ? [0, 0, 1] : values).map((each) => checked(each, ''));
  }

  override toString(): string {
    return this.is2D ? `rotate(${this.angle})` : `rotate3d(${this.x}, ${this.y}, ${this.z}, ${this.angle})`;
  }
}

export class CSSScaleImpl extends CSSTransformComponentImpl {
  x: Numberish;
  y: Numberish;
  z: Numberish;

  constructor(x: Numberish, y: Numberish, z?: Numberish) {
    super();
    [this.x, this.y, this.z] = [x, y, z ?? 1].map((each) => checked(each, ''));
    this.is2D = z === undefined;
  }

  override toString(): string {
    return this.is2D ? `scale(${this.x}, ${this.y})` : `scale3d(${this.x}, ${this.y}, ${this.z})`;
  }
}

export class CSSSkewImpl extends CSSTransformComponentImpl {
  ax: Numeric;
  ay: Numeric;

  constructor(ax: Numeric, ay: Numeric) {
    super();
    [this.ax, this.ay] = [ax, ay].map((each) => checked(each, 'angle'));
  }

  override toString(): string {
    return `skew(${this.ax}, ${this.ay})`;
  }
}

export class CSSSkewXImpl extends CSSTransformComponentImpl {
  constructor(public ax: Numeric) {
    super();
    checked(ax, 'angle');
  }

  override toString(): string {
    return `skewX(${this.ax})`;
  }
}

export class CSSSkewYImpl extends CSSTransformComponentImpl {
  constructor(public ay: Numeric) {
    super();
    checked(ay, 'angle');
  }

  override toString(): string {
    return `skewY(${this.ay})`;
  }
}

export class CSSPerspectiveImpl extends CSSTransformComponentImpl {
  length: Numeric | CSSKeywordValueImpl;
  override is2D = false;

  constructor(length: Numeric | CSSKeywordValueImpl | string) {
    super();
    this.length = `${length}` === 'none' ? new CSSKeywordValueImpl('none') : checked(length as Numeric, 'length');
  }

  override toString(): string {
    return `perspective(${this.length})`;
  }
}

export class CSSMatrixComponentImpl extends CSSTransformComponentImpl {
  matrix: DOMMatrixImpl;

  constructor(matrix: DOMMatrixReadOnlyImpl, { is2D = matrix.is2D }: { is2D?: boolean } = {}) {
    super();
    this.matrix = matrix.copy();
    this.is2D = is2D;
  }

  override toString(): string {
    return `${this.matrix.copy().assign(this.matrix.values, this.is2D)}`;
  }
}

export class CSSTransformValueImpl extends ListValue<CSSTransformComponentImpl> {
  constructor(components: CSSTransformComponentImpl[]) {
    super(components);
    if (components.length === 0) throw new TypeError('A transform needs a component.');
  }

  get is2D(): boolean {
    return this.items.every(({ is2D }) => is2D);
  }

  toMatrix(): DOMMatrixImpl {
    return this.items.reduce((matrix, each) => matrix.multiplySelf(each.toMatrix()), new DOMMatrixImpl());
  }

  setIndexed(index: number, component: unknown): void {
    this.put(index, converterFor('CSSTransformComponent')(component));
  }

  override toString(): string {
    return this.items.join(' ');
  }
}
