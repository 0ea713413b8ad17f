import { Impl } from '../bindings/impl.js';

export interface RectInit {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export class DOMRectReadOnlyImpl extends Impl {
  constructor(
    public x = 0,
    public y = 0,
    public width = 0,
    public height = 0,
  ) {
    super();
  }

  static fromRect({ x, y, width, height }: RectInit): DOMRectReadOnlyImpl {
    return new this(x, y, width, height);
  }

  static deserialize(init: RectInit): DOMRectReadOnlyImpl {
    // biome-ignore lint/complexity/noThisInStatic: the subclass inherits this
    return this.fromRect(init);
  }

  get top(): number {
    return Math.min(this.y, this.y + this.height);
  }

  get right(): number {
    return Math.max(this.x, this.x + this.width);
  }

  get bottom(): number {
    return Math.max(this.y, this.y + this.height);
  }

  get left(): number {
    return Math.min(this.x, this.x + this.width);
  }

  toJSON(): object {
    const { x, y, width, height, top, right, bottom, left } = this;
    return { x, y, width, height, top, right, bottom, left };
  }

  serialize(): object {
    return this.toJSON();
  }
}

export class DOMRectImpl extends DOMRectReadOnlyImpl {}

export class DOMRectListImpl extends Impl {
  constructor(private readonly rects: readonly DOMRectImpl[]) {
    super();
  }

  get length(): number {
    return this.rects.length;
  }

  item(index: number): DOMRectImpl | null {
    return this.rects[index] ?? null;
  }
}

export function unpackRects(buffer: ArrayBuffer): DOMRectImpl[] {
  const numbers = new Float64Array(buffer);
  const rects: DOMRectImpl[] = [];
  for (let i = 0; i < numbers.length; i += 4)
    rects.push(new DOMRectImpl(numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]));
  return rects;
}

export function unionOf(rects: readonly DOMRectImpl[]): DOMRectImpl {
  if (rects.length === 0) return new DOMRectImpl();
  const [left, top] = [Math.min(...rects.map((rect) => rect.left)), Math.min(...rects.map((rect) => rect.top))];
  const [right, bottom] = [Math.max(...rects.map((rect) => rect.right)), Math.max(...rects.map((rect) => rect.bottom))];
  return new DOMRectImpl(left, top, right - left, bottom - top);
}
