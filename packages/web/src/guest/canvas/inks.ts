import { Impl } from '../bindings/impl.js';
import type { MatrixInit } from '../geometry/matrix-init.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { type Affine, affineOf, packed } from './path.js';
import type { Surface } from './surface.js';

export type Side = 'fillStyle' | 'strokeStyle';

/** A context, with the gradients and patterns that it was given, by how many states it had saved then. */
export interface InkUser {
  readonly surface: Surface;
  readonly inks: Record<Side, Ink[]>;
}

/** The host has it by value, and is given it again when it changes. */
export abstract class Ink extends Impl {
  private readonly users = new Set<InkUser>();

  setOn(user: InkUser, side: Side): void {
    user.inks[side][this.send(user.surface.id, side, null)] = this;
    this.users.add(user);
  }

  protected changed(): void {
    for (const { surface, inks } of this.users)
      for (const side of ['fillStyle', 'strokeStyle'] as const)
        inks[side].forEach((ink, depth) => void (ink === this && this.send(surface.id, side, depth)));
  }

  protected abstract send(canvas: number, side: Side, depth: number | null): number;
}

export class CanvasGradientImpl extends Ink {
  private readonly stops: [offset: number, color: string][] = [];

  constructor(
    private readonly kind: 'linear' | 'radial' | 'conic',
    private readonly numbers: readonly number[],
  ) {
    super();
  }

  addColorStop(offset: number, text: string): void {
    if (offset < 0 || offset > 1)
      throw domException('IndexSizeError', `The offset (${offset}) is outside the range (0.0, 1.0).`);
    const color = host.canvasColor(text);
    if (color === null)
      throw domException('SyntaxError', `The value provided ('${text}') could not be parsed as a color.`);
    this.stops.splice(this.stops.findLastIndex(([other]) => other <= offset) + 1, 0, [offset, color]);
    this.changed();
  }

  protected send(canvas: number, side: Side, depth: number | null): number {
    const { kind, numbers, stops } = this;
    const values = packed([...numbers, ...stops.map(([offset]) => offset)]);
    return host.setCanvasGradient(canvas, side, depth, kind, values, stops.map(([, color]) => color).join(';'));
  }
}

export class CanvasPatternImpl extends Ink {
  private matrix: Affine = [1, 0, 0, 1, 0, 0];

  constructor(
    private readonly image: Surface,
    private readonly repetition: string,
  ) {
    super();
  }

  setTransform(transform: MatrixInit): void {
    const matrix = affineOf(transform);
    if (matrix.every(Number.isFinite)) this.matrix = matrix;
    this.changed();
  }

  protected send(canvas: number, side: Side, depth: number | null): number {
    return host.setCanvasPattern(canvas, side, depth, this.image.id, this.repetition, ...this.matrix);
  }
}
