// The calls that build a path are only noted here. The host follows them when the path is used.
import { Verb } from '../../bridge/canvas.js';
import { Impl } from '../bindings/impl.js';
import { type MatrixInit, valuesOf } from '../geometry/matrix-init.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';

type Radius = number | { readonly x: number; readonly y: number };
export type Affine = [number, number, number, number, number, number];

/** Which radius each corner takes, by how many were given. */
const CORNERS = ['0000', '0101', '0121', '0123'];

export const packed = (numbers: readonly number[]) => new Float64Array(numbers).buffer;

export function affineOf(init: MatrixInit): Affine {
  const { values } = valuesOf(init);
  return [values[0], values[1], values[4], values[5], values[12], values[13]];
}

export function checkRadius(radius: number): number {
  if (radius < 0 && radius > -Infinity)
    throw domException('IndexSizeError', `The radius provided (${radius}) is negative.`);
  return radius;
}

export class CanvasPath extends Impl {
  calls: number[] = [];

  closePath(): void {
    this.calls.push(Verb.Close);
  }

  moveTo(x: number, y: number): void {
    this.calls.push(Verb.Move, x, y);
  }

  lineTo(x: number, y: number): void {
    this.calls.push(Verb.Line, x, y);
  }

  quadraticCurveTo(x1: number, y1: number, x: number, y: number): void {
    this.calls.push(Verb.Quadratic, x1, y1, x, y);
  }

  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    this.calls.push(Verb.Bezier, x1, y1, x2, y2, x, y);
  }

  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    this.calls.push(Verb.ArcTo, x1, y1, x2, y2, checkRadius(radius));
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.calls.push(Verb.Rect, x, y, width, height);
  }

  roundRect(x: number, y: number, width: number, height: number, given: Radius | Radius[]): void {
    const radii = [given].flat().map((each) => (typeof each === 'number' ? [each, each] : [each.x, each.y]));
    const corners = CORNERS[radii.length - 1];
    if (!corners) throw new RangeError('Between one and four radii are necessary.');
    if (radii.flat().some((radius) => radius < 0 && radius > -Infinity)) throw new RangeError('A radius is negative.');
    this.calls.push(Verb.RoundRect, x, y, width, height, ...[...corners].flatMap((index) => radii[+index]));
  }

  arc(x: number, y: number, radius: number, from: number, to: number, isBackwards: boolean): void {
    this.calls.push(Verb.Ellipse, x, y, checkRadius(radius), radius, 0, from, to, +isBackwards);
  }

  ellipse(
    x: number,
    y: number,
    across: number,
    down: number,
    rotation: number,
    from: number,
    to: number,
    isBackwards: boolean,
  ): void {
    this.calls.push(Verb.Ellipse, x, y, checkRadius(across), checkRadius(down), rotation, from, to, +isBackwards);
  }
}

export class Path2DImpl extends CanvasPath {
  constructor(from?: Path2DImpl | string) {
    super();
    if (from) this.calls = [...(typeof from === 'string' ? new Float64Array(host.callsOfPathData(from)) : from.calls)];
  }

  addPath({ calls }: Path2DImpl, transform: MatrixInit): void {
    const matrix = affineOf(transform);
    if (matrix.every(Number.isFinite)) this.calls = this.calls.concat(Verb.Enter, matrix, calls, Verb.Leave);
  }
}
