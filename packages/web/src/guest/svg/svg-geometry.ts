import { DOMMatrixImpl } from '../geometry/matrix.js';
import { DOMPointImpl, type PointInit } from '../geometry/point.js';
import { DOMRectImpl, unpackRects } from '../geometry/rect.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { SVGElementImpl } from './svg.js';

/** @idl SVGGraphicsElement */
export class SvgGraphics extends SVGElementImpl {
  getBBox(): DOMRectImpl {
    return unpackRects(host.svgBounds(this.nodeId))[0] ?? new DOMRectImpl();
  }

  getCTM(): DOMMatrixImpl {
    return new DOMMatrixImpl(JSON.parse(host.svgMatrix(this.nodeId, 'viewport')));
  }

  getScreenCTM(): DOMMatrixImpl {
    return new DOMMatrixImpl(JSON.parse(host.svgMatrix(this.nodeId, 'screen')));
  }
}

/** @idl SVGGeometryElement */
export class SvgShape extends SVGElementImpl {
  getTotalLength(): number {
    return Math.fround(host.svgPathLength(this.nodeId));
  }

  getPointAtLength(distance: number): DOMPointImpl {
    return new DOMPointImpl(...JSON.parse(host.svgPointAt(this.nodeId, distance)).map(Math.fround));
  }

  isPointInFill({ x = 0, y = 0 }: PointInit): boolean {
    return host.svgContains(this.nodeId, 'fill', x, y);
  }

  isPointInStroke({ x = 0, y = 0 }: PointInit): boolean {
    return host.svgContains(this.nodeId, 'stroke', x, y);
  }
}

type Character = [x: number, y: number, width: number, height: number, baseline: number];

const charactersOf = ({ nodeId }: SVGElementImpl): Character[] => JSON.parse(host.svgCharacters(nodeId));
const lengthOf = (characters: readonly Character[]) => characters.reduce((sum, [, , width]) => sum + width, 0);

function charactersFrom(element: SVGElementImpl, index: number): Character[] {
  const rest = charactersOf(element).slice(index);
  if (rest.length === 0) throw domException('IndexSizeError', `The text has no character ${index}.`);
  return rest;
}

/** @idl SVGTextContentElement */
export class SvgText extends SVGElementImpl {
  getNumberOfChars(): number {
    return charactersOf(this).length;
  }

  getComputedTextLength(): number {
    return lengthOf(charactersOf(this));
  }

  getSubStringLength(index: number, count: number): number {
    return lengthOf(charactersFrom(this, index).slice(0, count));
  }

  getStartPositionOfChar(index: number): DOMPointImpl {
    const [[x, , , , baseline]] = charactersFrom(this, index);
    return new DOMPointImpl(x, baseline);
  }

  getEndPositionOfChar(index: number): DOMPointImpl {
    const [[x, , width, , baseline]] = charactersFrom(this, index);
    return new DOMPointImpl(x + width, baseline);
  }

  getExtentOfChar(index: number): DOMRectImpl {
    const [[x, y, width, height]] = charactersFrom(this, index);
    return new DOMRectImpl(x, y, width, height);
  }

  getCharNumAtPosition({ x = 0, y = 0 }: PointInit): number {
    return charactersOf(this).findLastIndex(
      ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height,
    );
  }
}
