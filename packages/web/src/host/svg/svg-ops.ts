import { lengthIn } from '@lb/css';
import { fromAffine, product, toAffine } from '@lb/css/matrix';
import { NONE, type NodeId } from '@lb/dom';
import { parseSvgTransform, SvgGeometry } from '@lb/layout';
import { element, nodeOrNone, number, oneOf, op, string } from '../bridge/op.js';
import { layoutOfNode, packRects } from '../cssom/geometry-ops.js';
import type { Page } from '../page.js';

function layoutWithBoxes(page: Page, id: NodeId) {
  const layout = layoutOfNode(page, id);
  return layout?.hasGeometry ? layout : undefined;
}

/** An element outside any window has a geometry too, in initial styles. */
function geometryOf(page: Page, id: NodeId): SvgGeometry {
  const styles = layoutOfNode(page, id)?.styles ?? page.stylesOf(page.top);
  return new SvgGeometry(
    page.dom,
    styles,
    (svg) => layoutWithBoxes(page, svg)?.svgViewport?.(svg) ?? { width: 0, height: 0 },
  );
}

export const svgOps = {
  svgTransform: op([string], (_page, text) => JSON.stringify(parseSvgTransform(text))),
  /** `name` is that of the attribute that the length is in. */
  svgLength: op([nodeOrNone, string, string], (page, id, name, text) =>
    page.dom.isElement(id)
      ? (geometryOf(page, id).resolve(id, name, text) ?? 0)
      : Number(lengthIn(text, page.stylesOf(page.top).computed(NONE))) || 0,
  ),
  svgBounds: op([element], (page, id) => packRects(layoutOfNode(page, id) ? [geometryOf(page, id).boundsOf(id)] : [])),
  svgMatrix: op([element, oneOf('viewport', 'screen')], (page, id, to) => {
    const geometry = geometryOf(page, id);
    const inside = geometry.matrixOf(id, to === 'screen' ? 'outermost' : 'nearest');
    let root = id;
    while (geometry.viewportOf(root)) root = geometry.viewportOf(root);
    const outside = to === 'screen' && layoutWithBoxes(page, root)?.svgViewport?.(root)?.matrix;
    return JSON.stringify(outside ? toAffine(product(fromAffine(outside), fromAffine(inside))) : inside);
  }),
  svgPathLength: op([element], (page, id) => geometryOf(page, id).outlineOf(id)?.length ?? 0),
  svgPointAt: op([element, number], (page, id, distance) => {
    const { x = 0, y = 0 } = geometryOf(page, id).outlineOf(id)?.pointAt(distance) ?? {};
    return JSON.stringify([x, y]);
  }),
  svgContains: op([element, oneOf('fill', 'stroke'), number, number], (page, id, part, x, y) =>
    geometryOf(page, id)[part === 'fill' ? 'isInFill' : 'isInStroke'](id, { x, y }),
  ),
  svgCharacters: op([element], (page, id) => {
    const characters = layoutOfNode(page, id) ? geometryOf(page, id).charactersOf(id) : [];
    return JSON.stringify(characters.map(({ x, y, width, height, baseline }) => [x, y, width, height, baseline]));
  }),
};
