// https://svgwg.org/svg2-draft/types.html#ListInterfaces
import { converterFor } from '../bindings/convert.js';
import { Impl } from '../bindings/impl.js';
import { DOMMatrixImpl } from '../geometry/matrix.js';
import type { MatrixInit } from '../geometry/matrix-init.js';
import { DOMPointImpl } from '../geometry/point.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { type AttributeCell, type Cell, keptIn, NUMBER, written } from './cell.js';
import { SVGLengthImpl, SVGNumberImpl, SVGTransformImpl, type SvgValue } from './values.js';

interface Entry<T> {
  text: string;
  item?: T;
}

abstract class SvgList<T> extends Impl {
  private parsed: Entry<T>[] = [];
  private parsedText = '';

  constructor(private readonly cell: AttributeCell) {
    super();
  }

  get length(): number {
    return this.entries.length;
  }

  get numberOfItems(): number {
    return this.length;
  }

  item(index: number): T | undefined {
    const entry = this.entries[index];
    if (entry) entry.item ??= this.itemIn(this.cellOf(entry));
    return entry?.item;
  }

  getItem(index: number): T {
    if (index >= this.length) throw domException('IndexSizeError', `The list has no item ${index}.`);
    return this.item(index) as T;
  }

  clear(): void {
    this.entries.length = 0;
    this.commit();
  }

  initialize(item: T): T {
    return this.put(item, 0, this.length);
  }

  insertItemBefore(item: T, index: number): T {
    return this.put(item, Math.min(index, this.length), 0);
  }

  appendItem(item: T): T {
    return this.put(item, this.length, 0);
  }

  replaceItem(item: T, index: number): T {
    this.getItem(index);
    return this.put(item, index, 1);
  }

  removeItem(index: number): T {
    const item = this.getItem(index);
    this.parsed.splice(index, 1);
    this.commit();
    return item;
  }

  setIndexed(index: number, item: unknown): void {
    this.replaceItem(converterFor(this.itemType)(item) as T, index);
  }

  protected abstract get itemType(): string;
  protected abstract split(text: string): string[];
  protected abstract textOf(item: T): string;
  /** Makes an item that lives in a cell. It is `given`, unless that has a place already. */
  protected abstract itemIn(cell: Cell, given?: T): T;

  protected get text(): string {
    return this.cell.text;
  }

  private get entries(): Entry<T>[] {
    const { text } = this.cell;
    if (text !== this.parsedText) this.parsed = this.split(text).map((each) => ({ text: each }));
    this.parsedText = text;
    return this.parsed;
  }

  private put(given: T, index: number, removed: number): T {
    const entry: Entry<T> = { text: this.textOf(given) };
    entry.item = this.itemIn(this.cellOf(entry), given);
    this.entries.splice(index, removed, entry);
    this.commit();
    return entry.item;
  }

  private commit(): void {
    this.parsedText = this.parsed.map(({ text }) => text).join(' ');
    this.cell.text = this.parsedText;
  }

  private cellOf(entry: Entry<T>): Cell {
    const list = this;
    return {
      get attribute() {
        return list.entries.includes(entry) ? list.cell : undefined;
      },
      get text() {
        return entry.text;
      },
      set text(text) {
        entry.text = text;
        if (this.attribute) list.commit();
      },
    };
  }
}

abstract class ValueList<T extends SvgValue> extends SvgList<T> {
  protected abstract create(): T;

  protected split(text: string): string[] {
    return text.match(/[^\s,]+/g) ?? [];
  }

  protected textOf({ cell }: T): string {
    return cell.text || '0';
  }

  protected itemIn(cell: Cell, given?: T): T {
    return Object.assign(given && !given.cell.attribute ? given : this.create(), { cell });
  }

  protected get itemType(): string {
    return this.create().definition.name;
  }
}

export class SVGLengthListImpl extends ValueList<SVGLengthImpl> {
  protected create(): SVGLengthImpl {
    return new SVGLengthImpl();
  }
}

export class SVGNumberListImpl extends ValueList<SVGNumberImpl> {
  protected create(): SVGNumberImpl {
    return new SVGNumberImpl();
  }
}

export function transformOf(matrix: MatrixInit): SVGTransformImpl {
  const transform = new SVGTransformImpl();
  transform.setMatrix(matrix);
  return transform;
}

export class SVGTransformListImpl extends ValueList<SVGTransformImpl> {
  createSVGTransformFromMatrix(matrix: MatrixInit): SVGTransformImpl {
    return transformOf(matrix);
  }

  consolidate(): SVGTransformImpl | null {
    return this.length > 0
      ? this.initialize(transformOf(new DOMMatrixImpl(JSON.parse(host.svgTransform(this.text)))))
      : null;
  }

  protected create(): SVGTransformImpl {
    return new SVGTransformImpl();
  }

  protected override split(text: string): string[] {
    return text.match(/(matrix|translate|scale|rotate|skew[XY])\s*\([^()]*\)/g) ?? [];
  }

  protected override textOf({ cell }: SVGTransformImpl): string {
    return cell.text || 'matrix(1 0 0 1 0 0)';
  }
}

const placed = new WeakSet<DOMPointImpl>();

export class SVGPointListImpl extends SvgList<DOMPointImpl> {
  protected get itemType(): string {
    return 'DOMPoint';
  }

  protected split(text: string): string[] {
    const numbers = text.match(NUMBER) ?? [];
    return Array.from({ length: numbers.length >> 1 }, (_, index) => numbers.slice(2 * index, 2 * index + 2).join(' '));
  }

  protected textOf({ x, y }: DOMPointImpl): string {
    return `${written(x)} ${written(y)}`;
  }

  protected itemIn(cell: Cell, given?: DOMPointImpl): DOMPointImpl {
    const point = given && !placed.has(given) ? given : new DOMPointImpl();
    placed.add(point);
    return keptIn({ cell }, point, ['x', 'y']);
  }
}

export class SVGStringListImpl extends SvgList<string> {
  protected get itemType(): string {
    return 'DOMString';
  }

  protected split(text: string): string[] {
    return text.match(/[^\s,]+/g) ?? [];
  }

  protected textOf(item: string): string {
    return item;
  }

  protected itemIn({ text }: Cell): string {
    return text;
  }
}
