import { numbersIn } from './attributes.js';

/** Reads an element's attributes. A length is in user units, and undefined if it is absent. */
export interface ShapeSource {
  attribute(name: string): string | null;
  length(name: string): number | undefined;
}

/** A radius that is left out equals the other. */
function radii({ length }: ShapeSource): number[] {
  const [rx, ry] = [length('rx'), length('ry')];
  return [rx ?? ry ?? 0, ry ?? rx ?? 0].map((radius) => Math.max(0, radius));
}

/** https://svgwg.org/svg2-draft/shapes.html: a basic shape's equivalent path. Undefined for any other element. */
export function pathDataOf(name: string, source: ShapeSource): string | undefined {
  const lengths = (...names: string[]) => names.map((each) => source.length(each) ?? 0);
  switch (name) {
    case 'path':
      return source.attribute('d') ?? '';
    case 'line':
      return `M${lengths('x1', 'y1', 'x2', 'y2')}`;
    case 'polygon':
    case 'polyline': {
      const numbers = numbersIn(source.attribute('points'));
      return `M${numbers.slice(0, numbers.length & ~1)}${name === 'polygon' ? 'Z' : ''}`;
    }
    case 'circle':
    case 'ellipse': {
      const [[x, y], [rx, ry]] = [lengths('cx', 'cy'), name === 'circle' ? lengths('r', 'r') : radii(source)];
      return `M${x + rx},${y}A${rx},${ry} 0 0 1 ${x - rx},${y}A${rx},${ry} 0 0 1 ${x + rx},${y}Z`;
    }
    case 'rect': {
      const [x, y, width, height] = lengths('x', 'y', 'width', 'height');
      const [rx, ry] = radii(source).map((radius, axis) => Math.min(radius, (axis ? height : width) / 2));
      const corner = (across: number, down: number) => `a${rx},${ry} 0 0 1 ${across * rx},${down * ry}`;
      const [right, bottom] = [x + width, y + height];
      return `M${x + rx},${y}H${right - rx}${corner(1, 1)}V${bottom - ry}${corner(-1, 1)}H${x + rx}${corner(-1, -1)}V${y + ry}${corner(1, -1)}Z`;
    }
    default:
      return undefined;
  }
}
