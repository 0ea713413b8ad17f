// The objects of SVG's attributes. SMIL does not run, so an animated value is always the base value.
import { Impl } from '../bindings/impl.js';
import { DOMRectImpl } from '../geometry/rect.js';
import { type AttributeCell, keptIn, written } from './cell.js';
import { SVGLengthListImpl, SVGNumberListImpl, SVGTransformListImpl } from './lists.js';
import { SVGAngleImpl, SVGLengthImpl, SVGPreserveAspectRatioImpl } from './values.js';

abstract class Animated<T> extends Impl {
  abstract readonly baseVal: T;

  constructor(readonly cell: AttributeCell) {
    super();
  }

  get animVal(): T {
    return this.baseVal;
  }
}

export class SVGAnimatedStringImpl extends Animated<string> {
  get baseVal(): string {
    return this.cell.text;
  }

  set baseVal(text: string) {
    this.cell.text = text;
  }
}

export class SVGAnimatedBooleanImpl extends Animated<boolean> {
  get baseVal(): boolean {
    return this.cell.text === 'true';
  }

  set baseVal(value: boolean) {
    this.cell.text = `${value}`;
  }
}

abstract class AnimatedNumeric extends Animated<number> {
  get baseVal(): number {
    const { text } = this.cell;
    return Math.fround((Number.parseFloat(text) || 0) / (text.endsWith('%') ? 100 : 1));
  }

  set baseVal(value: number) {
    this.cell.text = written(value);
  }
}

export class SVGAnimatedNumberImpl extends AnimatedNumeric {}
export class SVGAnimatedIntegerImpl extends AnimatedNumeric {}

export class SVGAnimatedEnumerationImpl extends Animated<number> {
  get baseVal(): number {
    const { words = [], initial = '' } = this.cell.reflection.svg ?? {};
    return words.indexOf(this.cell.text) + 1 || words.indexOf(initial) + 1;
  }

  set baseVal(value: number) {
    const word = this.cell.reflection.svg?.words?.[value - 1];
    if (!word) throw new TypeError(`${value} is not one of the constants.`);
    this.cell.text = word;
  }
}

export class SVGAnimatedRectImpl extends Animated<DOMRectImpl> {
  readonly baseVal = keptIn(this, new DOMRectImpl(), ['x', 'y', 'width', 'height']);
}

export class SVGAnimatedLengthImpl extends Animated<SVGLengthImpl> {
  readonly baseVal = new SVGLengthImpl(this.cell);
}

export class SVGAnimatedAngleImpl extends Animated<SVGAngleImpl> {
  readonly baseVal = new SVGAngleImpl(this.cell);
}

export class SVGAnimatedPreserveAspectRatioImpl extends Animated<SVGPreserveAspectRatioImpl> {
  readonly baseVal = new SVGPreserveAspectRatioImpl(this.cell);
}

export class SVGAnimatedLengthListImpl extends Animated<SVGLengthListImpl> {
  readonly baseVal = new SVGLengthListImpl(this.cell);
}

export class SVGAnimatedNumberListImpl extends Animated<SVGNumberListImpl> {
  readonly baseVal = new SVGNumberListImpl(this.cell);
}

export class SVGAnimatedTransformListImpl extends Animated<SVGTransformListImpl> {
  readonly baseVal = new SVGTransformListImpl(this.cell);
}
