// Where a drawing meets the boxes round it, and those inside it.
import type { Styles } from '@lb/css';
import type { NodeId } from '@lb/dom';
import type { Box } from '../boxes/box.js';
import { type Matrix, multiply } from '../geometry/rects.js';
import type { SvgViewport } from '../layout.js';
import { SvgGeometry } from './geometry.js';

/** Its matrix leads to the border box. */
export function viewportOf({ width, height, edges, style }: Box): SvgViewport {
  const { zoom } = style.source;
  return {
    width: (width - edges.horizontal) / zoom,
    height: (height - edges.vertical) / zoom,
    matrix: [zoom, 0, 0, zoom, edges.left, edges.top],
  };
}

export const geometryIn = (styles: Styles, svg: Box): SvgGeometry =>
  new SvgGeometry(svg.environment.dom, styles, () => viewportOf(svg));

export function foreignTransform(styles: Styles, svg: Box, foreignObject: NodeId): () => Matrix {
  return () => {
    const geometry = geometryIn(styles, svg);
    const { x, y } = geometry.rectOf(foreignObject);
    // Its content has been zoomed already.
    const scale = 1 / svg.style.source.zoom;
    const inside = multiply(geometry.matrixOf(foreignObject, 'outermost'), [scale, 0, 0, scale, x, y]);
    return multiply(viewportOf(svg).matrix, inside);
  };
}
