import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';

export class TextMetricsImpl extends Impl {
  declare readonly actualBoundingBoxLeft: number;
  declare readonly actualBoundingBoxRight: number;
  declare readonly actualBoundingBoxAscent: number;
  declare readonly actualBoundingBoxDescent: number;
  declare readonly fontBoundingBoxAscent: number;
  declare readonly fontBoundingBoxDescent: number;
  declare readonly hangingBaseline: number;
  declare readonly alphabeticBaseline: number;
  declare readonly ideographicBaseline: number;
  readonly width: number;
  private readonly state: string;
  private ink: Record<string, number> | undefined;

  constructor(
    private readonly canvas: number,
    private readonly text: string,
  ) {
    super();
    this.state = host.canvasTextState(canvas);
    this.width = host.canvasTextWidth(canvas, this.state, text);
  }

  read(name: string): number {
    if (!name.startsWith('actual')) return JSON.parse(host.canvasFontMetrics(this.state))[name];
    this.ink ??= JSON.parse(host.canvasInkMetrics(this.canvas, this.state, this.text)) as Record<string, number>;
    return this.ink[name];
  }
}

const LATER = `actualBoundingBoxLeft actualBoundingBoxRight actualBoundingBoxAscent actualBoundingBoxDescent
  fontBoundingBoxAscent fontBoundingBoxDescent hangingBaseline alphabeticBaseline ideographicBaseline`;

for (const name of LATER.split(/\s+/)) {
  Object.defineProperty(TextMetricsImpl.prototype, name, {
    get(this: TextMetricsImpl) {
      return this.read(name);
    },
  });
}
