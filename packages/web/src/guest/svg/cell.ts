// An object of the SVG DOM keeps no value. It reads and writes the text of an attribute, or of an item in one.
import type { Reflection } from '../bindings/spec.js';
import type { ElementImpl } from '../dom/element.js';

const XLINK_NS = 'http://www.w3.org/1999/xlink';

export interface Cell {
  text: string;
  /** The attribute that it is, or is a part of. */
  readonly attribute?: AttributeCell;
}

export class AttributeCell implements Cell {
  readonly attribute = this;

  constructor(
    readonly element: ElementImpl,
    readonly reflection: Reflection,
  ) {}

  get text(): string {
    const { name, svg } = this.reflection;
    return this.element.attribute(name) ?? this.legacyLink ?? svg?.initial ?? '';
  }

  set text(text: string) {
    const { element, reflection } = this;
    if (element.attribute(reflection.name) === null && this.legacyLink !== null)
      element.setAttributeNS(XLINK_NS, 'xlink:href', text);
    else element.setOrRemove(reflection.name, text);
  }

  private get legacyLink(): string | null {
    return this.reflection.name === 'href' ? this.element.getAttributeNS(XLINK_NS, 'href') : null;
  }
}

export const NUMBER = /[-+]?(?:\d*\.\d+|\d+)(?:e[-+]?\d+)?/gi;

export const numbersIn = (text: string): number[] => text.match(NUMBER)?.map(Number) ?? [];

/** SVG keeps numbers as floats, and writes six digits of them. */
export const written = (value: number): string => `${Number(value.toPrecision(6))}`;

/** Makes the fields of a point or a rectangle the numbers of a cell. */
export function keptIn<T extends object>(holder: { readonly cell: Cell }, value: T, fields: readonly string[]): T {
  const read = () => fields.map((_, index) => Math.fround(numbersIn(holder.cell.text)[index] ?? 0));
  fields.forEach((field, index) => {
    Object.defineProperty(value, field, {
      get: () => read()[index],
      set(number: number) {
        holder.cell.text = read().with(index, number).map(written).join(' ');
      },
    });
  });
  return value;
}
