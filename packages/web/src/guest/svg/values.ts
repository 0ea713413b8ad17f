// https://svgwg.org/svg2-draft/types.html#DOMInterfacesForBasicDataTypes
import { Impl } from '../bindings/impl.js';
import { DOMMatrixImpl } from '../geometry/matrix.js';
import type { MatrixInit } from '../geometry/matrix-init.js';
import { host, NO_NODE } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { type Cell, NUMBER, numbersIn, written } from './cell.js';

export class SvgValue extends Impl {
  constructor(public cell: Cell = { text: '' }) {
    super();
  }
}

export class SVGNumberImpl extends SvgValue {
  get value(): number {
    return Math.fround(numbersIn(this.cell.text)[0] ?? 0);
  }

  set value(value: number) {
    this.cell.text = written(value);
  }
}

abstract class Quantity extends SvgValue {
  get unitType(): number {
    return this.units.indexOf(this.unit) + 1;
  }

  get value(): number {
    return Math.fround(this.valueInSpecifiedUnits * this.sizeOf(this.unit));
  }

  set value(value: number) {
    this.valueInSpecifiedUnits = value / (this.sizeOf(this.unit) || 1);
  }

  get valueInSpecifiedUnits(): number {
    return Math.fround(Number.parseFloat(this.cell.text) || 0);
  }

  set valueInSpecifiedUnits(value: number) {
    this.cell.text = written(value) + this.unit;
  }

  get valueAsString(): string {
    return written(this.valueInSpecifiedUnits) + this.unit;
  }

  set valueAsString(text: string) {
    const unit = text.trim().replace(NUMBER, '');
    if (Number.isNaN(Number.parseFloat(text)) || !this.units.includes(unit))
      throw domException('SyntaxError', `The value '${text}' is not valid.`);
    this.cell.text = text.trim();
  }

  newValueSpecifiedUnits(type: number, value: number): void {
    this.cell.text = written(value) + this.unitOf(type);
  }

  convertToSpecifiedUnits(type: number): void {
    this.newValueSpecifiedUnits(type, this.value / (this.sizeOf(this.unitOf(type)) || 1));
  }

  /** In the order of their numbers, from 1. */
  protected abstract get units(): readonly string[];
  protected abstract sizeOf(unit: string): number;

  private get unit(): string {
    return /\d([a-z%]*)\s*$/i.exec(this.cell.text)?.[1] ?? '';
  }

  private unitOf(type: number): string {
    if (type < 1 || type > this.units.length) throw domException('NotSupportedError', `${type} is not a type of unit.`);
    return this.units[type - 1];
  }
}

export class SVGLengthImpl extends Quantity {
  protected get units(): readonly string[] {
    return ['', '%', 'em', 'ex', 'px', 'cm', 'mm', 'in', 'pt', 'pc'];
  }

  protected sizeOf(unit: string): number {
    const { element, reflection } = this.cell.attribute ?? {};
    if (!element && /^(%|em|ex)$/.test(unit))
      throw domException('NotSupportedError', 'The length is relative to nothing.');
    return unit ? host.svgLength(element?.nodeId ?? NO_NODE, reflection?.name ?? '', `100${unit}`) / 100 : 1;
  }
}

export class SVGAngleImpl extends Quantity {
  protected get units(): readonly string[] {
    return ['', 'deg', 'rad', 'grad'];
  }

  protected sizeOf(unit: string): number {
    return unit === 'rad' ? 180 / Math.PI : unit === 'grad' ? 0.9 : unit === 'turn' ? 360 : 1;
  }
}

const ALIGNMENTS = ['none', ...['Min', 'Mid', 'Max'].flatMap((y) => ['Min', 'Mid', 'Max'].map((x) => `x${x}Y${y}`))];

export class SVGPreserveAspectRatioImpl extends SvgValue {
  get align(): number {
    return ALIGNMENTS.findIndex((name) => this.cell.text.includes(name)) + 1 || 6;
  }

  set align(align: number) {
    this.write(align, this.meetOrSlice);
  }

  get meetOrSlice(): number {
    return this.cell.text.includes('slice') ? 2 : 1;
  }

  set meetOrSlice(meetOrSlice: number) {
    this.write(this.align, meetOrSlice);
  }

  private write(align: number, meetOrSlice: number): void {
    const words = [ALIGNMENTS[align - 1], ['meet', 'slice'][meetOrSlice - 1]];
    if (!words.every(Boolean)) throw new TypeError('The value is not one of the constants.');
    this.cell.text = words.join(' ');
  }
}

const TRANSFORMS = ['matrix', 'translate', 'scale', 'rotate', 'skewX', 'skewY'];

export class SVGTransformImpl extends SvgValue {
  private live: DOMMatrixImpl | undefined;

  get type(): number {
    return TRANSFORMS.findIndex((name) => this.cell.text.startsWith(name)) + 1 || 1;
  }

  get angle(): number {
    return this.type > 3 ? Math.fround(numbersIn(this.cell.text)[0]) : 0;
  }

  get matrix(): DOMMatrixImpl {
    if (this.live) return this.live;
    const matrix = new DOMMatrixImpl(JSON.parse(host.svgTransform(this.cell.text)));
    matrix.onChange = () => {
      this.cell.text = `matrix(${matrix.serialize().map(written).join(' ')})`;
    };
    this.live = matrix;
    return matrix;
  }

  setMatrix(init: MatrixInit): void {
    this.matrix.assign(DOMMatrixImpl.fromMatrix(init).values, true);
  }

  setTranslate(x: number, y: number): void {
    this.write('translate', x, y);
  }

  setScale(x: number, y: number): void {
    this.write('scale', x, y);
  }

  setRotate(angle: number, x: number, y: number): void {
    this.write('rotate', angle, ...(x || y ? [x, y] : []));
  }

  setSkewX(angle: number): void {
    this.write('skewX', angle);
  }

  setSkewY(angle: number): void {
    this.write('skewY', angle);
  }

  private write(name: string, ...values: number[]): void {
    this.cell.text = `${name}(${values.map(written).join(' ')})`;
    if (this.live) this.live.values = new DOMMatrixImpl(JSON.parse(host.svgTransform(this.cell.text))).values;
  }
}
