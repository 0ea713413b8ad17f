// Drawings that a shape repeats: its patterns, and the markers at its vertices.
import { urlOf } from '@lb/css';
import { firstElementChild, type NodeId } from '@lb/dom';
import { parseSvgTransform, type SvgGeometry } from '@lb/layout';
import { IDENTITY, type Matrix } from '@lb/layout/boxes';
import { group, type Item, type Pattern } from '../display-list.js';
import type { Context } from '../record/context.js';
import type { Looks } from '../record/looks.js';
import { penOf, referenced, templatesOf } from './inks.js';
import { angleAt, verticesOf } from './vertices.js';

type Content = (parent: NodeId) => Item[];

/** https://svgwg.org/svg2-draft/pservers.html#Patterns */
export function patternOf(
  { dom }: Context,
  geometry: SvgGeometry,
  shape: NodeId,
  server: NodeId,
  opacity: number,
  content: Content,
): Pattern | undefined {
  const { chain, attribute } = templatesOf(dom, server);
  const box = geometry.boundsOf(shape);
  const holder = chain.find((each) => firstElementChild(dom, each));
  if (!box || !holder) return undefined;
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name, index) => {
    const text = attribute(name) ?? '0';
    if (attribute('patternUnits') === 'userSpaceOnUse') return geometry.resolve(shape, name, text) ?? 0;
    const share = Number.parseFloat(text) / (text.includes('%') ? 100 : 1) || 0;
    return share * (index % 2 ? box.height : box.width) + ([box.x, box.y][index] ?? 0);
  });
  if (!(width > 0 && height > 0)) return undefined;
  const framed = chain.find((each) => dom.hasAttribute(each, 'viewBox'));
  const units: Matrix =
    attribute('patternContentUnits') === 'objectBoundingBox' ? [box.width, 0, 0, box.height, 0, 0] : IDENTITY;
  const inner = group({ matrix: framed ? geometry.fit(framed, { width, height }) : units }, content(holder));
  return {
    kind: 'pattern',
    tile: { x, y, width, height },
    items: [group({ matrix: [1, 0, 0, 1, x, y], opacity }, [inner])],
    matrix: parseSvgTransform(attribute('patternTransform') ?? null),
    isSmooth: true,
  };
}

/** https://svgwg.org/svg2-draft/painting.html#Markers */
export function recordVertexMarkers(
  { dom }: Context,
  geometry: SvgGeometry,
  shape: NodeId,
  looks: Looks,
  path: string,
  content: Content,
): Item[] {
  if (!/^(path|line|poly\w+)$/.test(dom.localName(shape))) return [];
  const markers = ['start', 'mid', 'end'].map((part) =>
    referenced(dom, shape, urlOf(looks.tokens(`marker-${part}`)[0])),
  );
  const vertices = markers.some(Boolean) ? verticesOf(path) : [];
  return vertices.flatMap((vertex, index) => {
    const marker = markers[index === 0 ? 0 : index < vertices.length - 1 ? 1 : 2];
    if (!marker) return [];
    const number = (name: string, fallback = 0) => Number.parseFloat(dom.attribute(marker, name) ?? `${fallback}`) || 0;
    const port = { x: 0, y: 0, width: number('markerWidth', 3), height: number('markerHeight', 3) };
    const orient = dom.attribute(marker, 'orient') ?? '';
    const turn = orient === 'auto-start-reverse' && index === 0 ? Math.PI : 0;
    const angle = orient.startsWith('auto') ? angleAt(vertex) + turn : (number('orient') * Math.PI) / 180;
    const scale = dom.attribute(marker, 'markerUnits') === 'userSpaceOnUse' ? 1 : penOf(geometry, shape, looks).width;
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    const fit = geometry.fit(marker, port);
    const matrix: Matrix = [1, 0, 0, 1, -fit[0] * number('refX') - fit[4], -fit[3] * number('refY') - fit[5]];
    const clip = dom.attribute(marker, 'overflow') === 'visible' ? undefined : port;
    const drawn = group({ matrix, clip }, [group({ matrix: fit }, content(marker))]);
    return group({ matrix: [cos, sin, -sin, cos, vertex.x, vertex.y] }, [drawn]);
  });
}
