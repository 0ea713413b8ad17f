// https://html.spec.whatwg.org/#building-paths
import { curvesOf, IDENTITY, invert, type Matrix, multiply } from '@lb/layout/boxes';
import { Segment } from '@lb/paint';
import { ARGUMENTS, Verb } from '../../bridge/canvas.js';

/** In the canvas's pixels. Its numbers are those of a `Trace`, and are only ever added to. */
export interface Path {
  numbers: number[];
  /** Where the last subpath starts and ends, if there is one. */
  start: readonly number[] | null;
  end: readonly number[];
}

const TURN = 2 * Math.PI;

export const emptyPath = (): Path => ({ numbers: [], start: null, end: [] });

function sweepOf(from: number, to: number, isBackwards: boolean): number {
  const sweep = isBackwards ? from - to : to - from;
  const within = sweep >= TURN ? TURN : sweep < 0 ? TURN + (sweep % TURN) : sweep;
  return isBackwards ? -within : within;
}

/** Adds to a path, from coordinates that a matrix leads out of. */
class Tracer {
  private readonly outer: Matrix[] = [];

  constructor(
    private readonly path: Path,
    private matrix: Matrix,
  ) {}

  follow(verb: Verb, values: number[]): void {
    const { path } = this;
    const [x, y, width, height] = values;
    if (verb === Verb.Begin) Object.assign(path, emptyPath());
    else if (verb === Verb.Close) this.close();
    else if (verb === Verb.Move) this.add(Segment.Move, x, y);
    else if (verb === Verb.Line) this.lineTo(x, y);
    else if (verb === Verb.ArcTo) this.arcTo(values);
    else if (verb === Verb.Ellipse) this.ellipse(values, sweepOf(values[5], values[6], values[7] !== 0));
    else if (verb === Verb.RoundRect) this.roundRect(values);
    else if (verb === Verb.Leave) this.matrix = this.outer.pop() ?? this.matrix;
    else if (verb === Verb.Enter) {
      this.outer.push(this.matrix);
      this.matrix = multiply(this.matrix, values as unknown as Matrix);
      path.start = null;
    } else if (verb === Verb.Rect) {
      this.add(Segment.Move, x, y);
      this.add(Segment.Line, x + width, y);
      this.add(Segment.Line, x + width, y + height);
      this.add(Segment.Line, x, y + height);
      this.close();
    } else {
      if (!path.start) this.add(Segment.Move, x, y);
      this.add(verb === Verb.Quadratic ? Segment.Quadratic : Segment.Cubic, ...values);
    }
  }

  private add(segment: Segment, ...points: number[]): void {
    const { path, matrix } = this;
    const { numbers, end } = path;
    const before = numbers.length;
    let [x, y] = [0, 0];
    let isStill = segment !== Segment.Move;
    numbers.push(segment);
    for (let i = 0; i < points.length; i += 2) {
      x = matrix[0] * points[i] + matrix[2] * points[i + 1] + matrix[4];
      y = matrix[1] * points[i] + matrix[3] * points[i + 1] + matrix[5];
      isStill &&= x === end[0] && y === end[1];
      numbers.push(x, y);
    }
    // It would have caps.
    if (isStill) numbers.length = before;
    else path.end = [x, y];
    if (segment === Segment.Move) path.start = path.end;
  }

  private close(): void {
    const { path } = this;
    if (!path.start || path.end === path.start) return;
    path.numbers.push(Segment.Close);
    path.end = path.start;
  }

  private lineTo(x: number, y: number): void {
    this.add(this.path.start ? Segment.Line : Segment.Move, x, y);
  }

  /** As Bézier curves of at most an eighth of a turn. */
  private ellipse([x, y, across, down, rotation, from]: number[], sweep: number): void {
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    /** The point at an angle, moved along its tangent. */
    const at = (angle: number, along = 0): [number, number] => {
      const u = across * (Math.cos(angle) - along * Math.sin(angle));
      const v = down * (Math.sin(angle) + along * Math.cos(angle));
      return [x + u * cos - v * sin, y + u * sin + v * cos];
    };
    this.lineTo(...at(from));
    const count = across || down ? Math.ceil(Math.abs(sweep) / (TURN / 8) - 1e-9) : 0;
    const step = sweep / count;
    const handle = (4 / 3) * Math.tan(step / 4);
    for (let i = 0, angle = from; i < count; i++, angle += step) {
      const first = at(angle, handle);
      const second = at(angle + step, -handle);
      const last = at(angle + step);
      this.add(Segment.Cubic, first[0], first[1], second[0], second[1], last[0], last[1]);
    }
  }

  private arcTo([x, y, toX, toY, radius]: number[]): void {
    const { start, end } = this.path;
    const [a, b, c, d, e, f] = invert(this.matrix) ?? IDENTITY;
    const [backX, backY] = [a * end[0] + c * end[1] + e - x, b * end[0] + d * end[1] + f - y];
    const [back, on] = [Math.atan2(backY, backX), Math.atan2(toY - y, toX - x)];
    const corner = ((on - back + 3 * Math.PI) % TURN) - Math.PI;
    const isStraight = Math.abs(Math.sin(corner)) < 1e-9 || Math.hypot(backX, backY) < 1e-9 || (x === toX && y === toY);
    if (!start || radius === 0 || isStraight) {
      this.lineTo(x, y);
      return;
    }
    const [distance, side] = [radius / Math.abs(Math.sin(corner / 2)), Math.sign(corner)];
    const centre = [x + distance * Math.cos(back + corner / 2), y + distance * Math.sin(back + corner / 2)];
    this.ellipse([...centre, radius, radius, 0, back - (side * Math.PI) / 2], corner - side * Math.PI);
  }

  private roundRect([x, y, width, height, ...radii]: number[]): void {
    const { matrix } = this;
    const [right, bottom] = [Math.abs(width), Math.abs(height)];
    const sides = [right / (radii[0] + radii[2]), bottom / (radii[3] + radii[5])];
    sides.push(right / (radii[4] + radii[6]), bottom / (radii[7] + radii[1]));
    const scale = Math.min(1, ...sides.filter((share) => !Number.isNaN(share)));
    this.matrix = multiply(matrix, [width < 0 ? -1 : 1, 0, 0, height < 0 ? -1 : 1, x, y]);
    this.add(Segment.Move, radii[0] * scale, 0);
    for (const corner of [1, 2, 3, 0]) {
      const [across, down] = [radii[2 * corner] * scale, radii[2 * corner + 1] * scale];
      const centre = [corner % 3 ? right - across : across, corner > 1 ? bottom - down : down];
      this.ellipse([...centre, across, down, 0, ((corner - 2) * TURN) / 4], TURN / 4);
    }
    this.close();
    this.add(Segment.Move, 0, 0);
    this.matrix = matrix;
  }
}

/** A call with an argument that is not finite is ignored. */
export function trace(path: Path, calls: ArrayLike<number>, matrix: Matrix): Path {
  const tracer = new Tracer(path, matrix);
  for (let at = 0; at < calls.length && calls[at] in ARGUMENTS; ) {
    const verb = calls[at++];
    const values: number[] = [];
    while (values.length < ARGUMENTS[verb]) values.push(calls[at++]);
    if (values.every(Number.isFinite)) tracer.follow(verb, values);
  }
  return path;
}

const VERBS: Record<string, Verb> = { M: Verb.Move, L: Verb.Line, Q: Verb.Quadratic, C: Verb.Bezier, Z: Verb.Close };

/** The calls that SVG's path data stands for. */
export function callsOf(data: string): number[] {
  const calls: number[] = [];
  curvesOf(data, (command, values) => calls.push(VERBS[command], ...values));
  return calls;
}
