// https://svgwg.org/svg2-draft/painting.html and https://svgwg.org/svg2-draft/pservers.html
import { resolveLength, type Token, urlOf } from '@lb/css';
import { children, type Dom, elementById, NONE, type NodeId, rootOf } from '@lb/dom';
import { parseSvgTransform, type Rect, type SvgGeometry } from '@lb/layout';
import { hrefOf, IDENTITY, type Matrix, multiply } from '@lb/layout/boxes';
import type { Gradient, Ink, Pen, Stop } from '../display-list.js';
import type { Context } from '../record/context.js';
import { BLACK, faded, type Looks } from '../record/looks.js';

const LONGEST_CHAIN = 16;

/** The element that a URL's fragment names, in the tree of another. */
export function referenced(dom: Dom, from: NodeId, url: string | undefined): NodeId {
  return url?.includes('#') ? elementById(dom, rootOf(dom, from), url.slice(url.indexOf('#') + 1)) : NONE;
}

export const unitsOfBox = ({ x, y, width, height }: Rect): Matrix => [width, 0, 0, height, x, y];

function stopsOf({ dom, styles, recording }: Context, gradient: NodeId, opacity: number): Stop[] {
  let reached = 0;
  return children(dom, gradient)
    .filter((child) => dom.isElement(child) && dom.localName(child) === 'stop')
    .map((stop) => {
      const looks = recording.looksOf(styles.computed(stop));
      const text = dom.attribute(stop, 'offset') ?? '';
      reached = Math.min(1, Math.max(reached, Number.parseFloat(text) / (text.includes('%') ? 100 : 1) || 0));
      const alpha = looks.number(looks.tokens('stop-opacity')[0]) ?? 1;
      return { offset: reached, color: faded(looks.color('stop-color'), alpha * opacity) };
    });
}

/** A gradient or pattern takes what it lacks from the one that its `href` names. */
export function templatesOf(dom: Dom, server: NodeId) {
  const chain: NodeId[] = [];
  for (let next = server; next && chain.length < LONGEST_CHAIN; next = referenced(dom, next, hrefOf(dom, next)))
    chain.push(next);
  const attribute = (name: string) => chain.map((each) => dom.attribute(each, name)).find((value) => value !== null);
  return { chain, attribute };
}

function gradientOf(
  context: Context,
  geometry: SvgGeometry,
  shape: NodeId,
  server: NodeId,
  opacity: number,
): Ink | undefined {
  const { dom } = context;
  const { chain, attribute } = templatesOf(dom, server);
  const stops = chain.map((each) => stopsOf(context, each, opacity)).find((list) => list.length > 0);
  if (!stops || stops.length === 1) return stops?.[0].color;
  const box = attribute('gradientUnits') === 'userSpaceOnUse' ? undefined : geometry.boundsOf(shape);
  const length = (name: string, fallback: string) => {
    const text = attribute(name) ?? fallback;
    return (box ? Number.parseFloat(text) / (text.includes('%') ? 100 : 1) : geometry.resolve(shape, name, text)) || 0;
  };
  const space = multiply(box ? unitsOfBox(box) : IDENTITY, parseSvgTransform(attribute('gradientTransform') ?? null));
  const method = attribute('spreadMethod');
  const spread: Gradient['spread'] = method === 'repeat' || method === 'reflect' ? method : 'pad';
  if (dom.localName(server) === 'linearGradient') {
    const [x, y] = [length('x1', '0'), length('y1', '0')];
    const [across, down] = [length('x2', '100%') - x, length('y2', '0') - y];
    if (across === 0 && down === 0) return stops[stops.length - 1].color;
    return {
      kind: 'linear',
      stops,
      spread,
      mixesPlainly: true,
      matrix: multiply(space, [across, down, -down, across, x, y]),
    };
  }
  const [x, y, radius] = ['cx', 'cy', 'r'].map((name) => length(name, '50%'));
  if (radius <= 0) return stops[stops.length - 1].color;
  const circles = [
    (length('fx', attribute('cx') ?? '50%') - x) / radius,
    (length('fy', attribute('cy') ?? '50%') - y) / radius,
    ...[length('fr', '0') / radius, 0, 0, 1],
  ];
  return {
    kind: 'radial',
    stops,
    spread,
    circles,
    mixesPlainly: true,
    matrix: multiply(space, [radius, 0, 0, radius, x, y]),
  };
}

/** Undefined where nothing is to be drawn. */
export function inkOf(
  context: Context,
  geometry: SvgGeometry,
  shape: NodeId,
  looks: Looks,
  part: 'fill' | 'stroke',
  patternOf?: (server: NodeId, opacity: number) => Ink | undefined,
): Ink | undefined {
  const { dom } = context;
  const [first, fallback] = looks.tokens(part);
  const opacity = Math.min(1, looks.number(looks.tokens(`${part}-opacity`)[0]) ?? 1);
  const url = urlOf(first);
  const server = referenced(dom, shape, url);
  if (server && dom.localName(server).endsWith('Gradient'))
    return gradientOf(context, geometry, shape, server, opacity);
  if (server && dom.localName(server) === 'pattern') return patternOf?.(server, opacity);
  const color = first?.keyword === 'context-fill' ? BLACK : looks.parseColor(url === undefined ? first : fallback);
  return color && color[3] * opacity > 0 ? faded(color, opacity) : undefined;
}

export function penOf(geometry: SvgGeometry, shape: NodeId, looks: Looks): Pen {
  const lengthOf = (token: Token) =>
    token.type === 'number'
      ? token.number
      : resolveLength(looks.length(token) ?? 0, geometry.resolve(shape, 'r', '100%') ?? 0);
  const dashes = looks
    .tokens('stroke-dasharray')
    .filter(({ type }) => type !== 'delim')
    .map(lengthOf);
  return {
    width: lengthOf(looks.tokens('stroke-width')[0]),
    cap: looks.keyword('stroke-linecap'),
    join: looks.keyword('stroke-linejoin'),
    miterLimit: looks.number(looks.tokens('stroke-miterlimit')[0]),
    dashes: dashes.some((dash) => dash > 0) ? (dashes.length % 2 ? [...dashes, ...dashes] : dashes) : undefined,
    dashOffset: lengthOf(looks.tokens('stroke-dashoffset')[0]),
  };
}
