// The host keeps a context's state. The points of the current path wait here until that state changes or is used.
import { SETTINGS, Verb } from '../../bridge/canvas.js';
import { DOMMatrixImpl } from '../geometry/matrix.js';
import type { MatrixInit } from '../geometry/matrix-init.js';
import { host } from '../host.js';
import type { Ink, InkUser, Side } from './inks.js';
import { type Affine, affineOf, CanvasPath, packed } from './path.js';
import type { Surface } from './surface.js';

export class ContextState extends CanvasPath implements InkUser {
  declare globalAlpha: number;
  declare globalCompositeOperation: string;
  declare imageSmoothingEnabled: boolean;
  declare imageSmoothingQuality: string;
  declare filter: string;
  declare shadowOffsetX: number;
  declare shadowOffsetY: number;
  declare shadowBlur: number;
  declare shadowColor: string;
  declare lineWidth: number;
  declare lineCap: string;
  declare lineJoin: string;
  declare miterLimit: number;
  declare lineDashOffset: number;
  declare font: string;
  declare textAlign: string;
  declare textBaseline: string;
  declare direction: string;
  declare letterSpacing: string;
  declare wordSpacing: string;
  declare fillStyle: string | Ink;
  declare strokeStyle: string | Ink;
  readonly inks: InkUser['inks'] = { fillStyle: [], strokeStyle: [] };

  constructor(readonly surface: Surface) {
    super();
  }

  beginPath(): void {
    this.calls = [Verb.Begin];
  }

  save(): void {
    host.saveCanvasState(this.surface.id);
  }

  restore(): void {
    host.restoreCanvasState(this.flush());
  }

  scale(x: number, y: number): void {
    host.transformCanvas(this.flush(), false, x, 0, 0, y, 0, 0);
  }

  rotate(angle: number): void {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    host.transformCanvas(this.flush(), false, cos, sin, -sin, cos, 0, 0);
  }

  translate(x: number, y: number): void {
    host.transformCanvas(this.flush(), false, 1, 0, 0, 1, x, y);
  }

  transform(...matrix: Affine): void {
    host.transformCanvas(this.flush(), false, ...matrix);
  }

  getTransform(): DOMMatrixImpl {
    return new DOMMatrixImpl(JSON.parse(host.canvasMatrix(this.surface.id)));
  }

  setTransform(...given: Affine | [MatrixInit]): void {
    host.transformCanvas(this.flush(), true, ...(given.length === 1 ? affineOf(given[0]) : given));
  }

  resetTransform(): void {
    this.setTransform(1, 0, 0, 1, 0, 0);
  }

  setLineDash(dashes: number[]): void {
    host.setCanvasDashes(this.surface.id, packed(dashes));
  }

  getLineDash(): number[] {
    return JSON.parse(host.canvasDashes(this.surface.id));
  }

  /** Gives the canvas's id, once the host has all of the current path. */
  protected flush(): number {
    const { id } = this.surface;
    if (this.calls.length > 0) {
      host.extendCanvasPath(id, packed(this.calls));
      this.calls = [];
    }
    return id;
  }
}

for (const name of [...SETTINGS, 'fillStyle', 'strokeStyle']) {
  Object.defineProperty(ContextState.prototype, name, {
    get(this: ContextState) {
      const value = host.canvasSetting(this.surface.id, name);
      return typeof value === 'number' && name in this.inks ? this.inks[name as Side][value] : value;
    },
    set(this: ContextState, value: string | number | boolean | Ink) {
      if (typeof value === 'object') value.setOn(this, name as Side);
      else host.setCanvasSetting(this.surface.id, name, value);
    },
  });
}
